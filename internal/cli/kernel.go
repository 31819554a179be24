package cli

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/corebook/corebook/internal/about"
	"github.com/corebook/corebook/internal/papermill"
	"github.com/corebook/corebook/kernel"
	"github.com/corebook/corebook/script"
	"github.com/spf13/cobra"
)

func kernelCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "kernel CONNECTION-FILE",
		Short: "Serve a notebook; this is what Jupyter starts",
		// Front ends may add arguments of their own, meant for other kernels.
		Args:               needs("a connection file"),
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
	}
	nats := clusterSettings(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		interrupts := make(chan os.Signal, 1)
		signal.Notify(interrupts, os.Interrupt)
		ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGTERM)
		defer stop()

		connection, err := kernel.ReadConnection(args[0])
		if err != nil {
			return err
		}
		// nbgrader sets this variable while it grades or validates a notebook.
		host, done := newHost(nats, script.Options{Graded: os.Getenv("NBGRADER_EXECUTION") != ""})
		defer done()
		k, err := kernel.Listen(connection, papermill.Wrap(host), about.Kernel())
		if err != nil {
			return err
		}
		go func() {
			for range interrupts {
				k.Interrupt()
			}
		}()
		k.Serve(ctx)
		return nil
	}
	return cmd
}
