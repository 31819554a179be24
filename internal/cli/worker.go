package cli

import (
	"errors"
	"log/slog"
	"os"

	"github.com/corebook/corebook/mars/cluster"
	"github.com/spf13/cobra"
)

func workerCommand() *cobra.Command {
	var options cluster.WorkerOptions
	command := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Play rounds for a cluster",
		Long: "Play rounds for a cluster, until interrupted. The server is \"nats-server -js\".\n" +
			"\"corebook run --nats URL\", or a kernel with COREBOOK_NATS set, sends work to it.\n\n" +
			"A login is read from COREBOOK_NATS_USER and COREBOOK_NATS_PASSWORD, or COREBOOK_NATS_TOKEN.",
		// cobra.NoArgs would repeat the argument, which may hold a password.
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return errors.New("worker takes no arguments: give the server as --nats URL")
			}
			return nil
		},
	}
	settings := clusterSettings(command)
	command.Flags().IntVar(&options.Cores, "cores", 0, "how many cores to use (default all)")
	command.Flags().StringVar(&options.Name, "name", "", "the name that cluster() shows (default the host's)")
	command.RunE = func(command *cobra.Command, _ []string) (err error) {
		if settings.URL == "" {
			return errors.New("name the server with --nats URL or COREBOOK_NATS")
		}
		if options.Name == "" {
			options.Name, err = os.Hostname()
			if err != nil {
				return err
			}
		}
		options.Log = slog.New(slog.NewTextHandler(command.ErrOrStderr(), nil))
		ctx, stop := untilStopped(command)
		defer stop()
		return cluster.Serve(ctx, *settings, options)
	}
	return command
}
