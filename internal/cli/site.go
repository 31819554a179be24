package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"

	"github.com/corebook/corebook/install/site"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/notebooks"
	"github.com/spf13/cobra"
)

type siteFlags struct {
	out              string
	serve, solutions bool
	port             uint16
}

func siteCommand() *cobra.Command {
	var flags siteFlags
	cmd := &cobra.Command{
		Use:   "site [FOLDER] --out DIR",
		Short: "Write a web site that runs the course, or a folder's notebooks, in a browser",
		Long: `Write static files that run the course, or the notebooks of FOLDER, in a browser
with nothing installed. They work on any web host, under any path. Hidden files
are not published, and solutions only if asked for. DIR must be new, empty, or
a site that this command wrote.`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 {
				return fmt.Errorf("site publishes one folder, but got %q", args)
			}
			if flags.out == "" && !flags.serve {
				return errors.New("site needs --out DIR, or --serve")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := untilStopped(cmd)
			defer stop()
			err := flags.run(ctx, cmd, args)
			if err != nil && ctx.Err() != nil {
				return exitInterrupted
			}
			return err
		},
	}
	cmd.Flags().StringVarP(&flags.out, "out", "o", "", "write the site into `DIR`")
	cmd.Flags().BoolVar(&flags.solutions, "solutions", false, "publish the solutions too")
	cmd.Flags().BoolVar(&flags.serve, "serve", false, "then show the site to this machine, until Ctrl-C")
	// A browser keeps edits by address, so the port must not change from one run to the next.
	cmd.Flags().Uint16Var(&flags.port, "port", 8000, "the port for --serve")
	return cmd
}

func (f siteFlags) run(ctx context.Context, cmd *cobra.Command, args []string) error {
	content, err := f.gather(args)
	if err != nil {
		return err
	}
	if len(content.Solutions) > 0 {
		cmd.Println("Left out, unless you add --solutions:", text.Printable(strings.Join(content.Solutions, ", ")))
	}
	if len(content.Links) > 0 {
		cmd.Println("Left out, as links are not followed:", text.Printable(strings.Join(content.Links, ", ")))
	}
	if f.serve {
		return f.writeAndServe(ctx, cmd, content)
	}
	return f.write(ctx, cmd, content)
}

func (f siteFlags) gather(args []string) (site.Content, error) {
	if len(args) == 0 {
		return site.Gather(notebooks.Course, f.solutions)
	}
	folder := args[0]
	info, err := os.Stat(folder)
	switch {
	case err != nil:
		return site.Content{}, err
	case !info.IsDir():
		return site.Content{}, fmt.Errorf("%s is a file; name the folder that holds it", folder)
	case isWithin(folder, f.out):
		return site.Content{}, fmt.Errorf("the site in %s would replace %s itself; name another folder", f.out, folder)
	}
	content, err := site.Gather(os.DirFS(folder), f.solutions)
	if err != nil {
		return content, fmt.Errorf("%s: %w", folder, err)
	}
	return content, nil
}

func (f siteFlags) write(ctx context.Context, cmd *cobra.Command, content site.Content) error {
	if err := site.Write(ctx, content, f.out, cmd.ErrOrStderr()); err != nil {
		return err
	}
	cmd.Printf("The site is in %s, with %s to open.\n", f.out, text.Plural(len(content.Files), "file"))
	return nil
}

func (f siteFlags) writeAndServe(ctx context.Context, cmd *cobra.Command, content site.Content) error {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(f.port))))
	if err != nil {
		return fmt.Errorf("%w; choose another with --port", err)
	}
	defer listener.Close()
	if f.out == "" {
		f.out, err = os.MkdirTemp("", "corebook-site-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(f.out)
	}
	if err := f.write(ctx, cmd, content); err != nil {
		return err
	}
	cmd.Printf("Open http://%s/ in a browser. Ctrl-C ends this.\n", listener.Addr())
	files := http.FileServer(http.Dir(f.out))
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache") // The next run may show another site at this address.
		files.ServeHTTP(w, r)
	})}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
