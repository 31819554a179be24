package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/cluster"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"
)

// A script that waits for a line of input cannot be told to stop, so after
// Ctrl-C it gets this long.
const interruptGrace = time.Second

// A run is one use of the run command.
type run struct {
	*cobra.Command
	nats  *cluster.Settings
	out   string
	check bool
}

func runCommand() *cobra.Command {
	r := &run{Command: &cobra.Command{
		Use:   "run SCRIPT [ARG...] | NOTEBOOK...",
		Short: "Run a script or notebooks, with no Jupyter",
		Long: `Run a JavaScript file, standard input (-), or notebooks (.ipynb).

A script finds its arguments in args. Flags that run does not know, and
everything after --, go to the script. A notebook runs in its own folder, as
under Jupyter, and is never changed.`,
		Example: `  corebook run experiment.js gnom.red --rounds 500
  corebook run lesson.ipynb --out results
  corebook run --check *.ipynb`,
		Args: needs("a script, a notebook, or - for standard input"),
	}}
	r.nats = clusterSettings(r.Command)
	r.Flags().StringVar(&r.out, "out", "", "keep pictures in `DIR`; for a notebook, also a copy with outputs and an HTML page")
	r.Flags().BoolVar(&r.check, "check", false, "fail if a notebook's results are not the stored ones")
	r.Flags().SetInterspersed(false)
	r.RunE = func(cmd *cobra.Command, args []string) error {
		rest := args[1:]
		if cmd.ArgsLenAtDash() < 0 {
			var err error
			rest, err = takeFlags(r.Flags(), rest)
			if err != nil {
				return err
			}
		}
		ctx, stop := untilStopped(cmd)
		defer stop()
		if isNotebook(args[0]) {
			return r.notebooks(ctx, expandPatterns(append(args[:1:1], rest...)))
		}
		return r.script(ctx, args[0], rest)
	}
	return r.Command
}

func isNotebook(path string) bool { return strings.EqualFold(filepath.Ext(path), ".ipynb") }

// takeFlags sets the flags that it knows from args, and returns the rest in order.
func takeFlags(flags *pflag.FlagSet, args []string) (rest []string, err error) {
	for len(args) > 0 {
		if args[0] == "--" {
			return append(rest, args[1:]...), nil
		}
		name, _, hasValue := strings.Cut(args[0], "=")
		name, long := strings.CutPrefix(name, "--")
		n := 1
		if flag := flags.Lookup(name); !long || flag == nil || name == "help" {
			rest = append(rest, args[0])
		} else {
			if !hasValue && flag.NoOptDefVal == "" {
				n = min(2, len(args))
			}
			if err := flags.Parse(args[:n]); err != nil {
				return nil, err
			}
		}
		args = args[n:]
	}
	return rest, nil
}

func (r *run) script(ctx context.Context, path string, args []string) error {
	if r.check {
		return fmt.Errorf("--check is for notebooks, and %s is a script (to pass it on, put -- before it)", path)
	}
	defer context.AfterFunc(ctx, func() {
		time.Sleep(interruptGrace)
		os.Exit(int(exitInterrupted))
	})()
	source, err := r.read(path)
	if err != nil {
		return err
	}
	// input() and readFile(0) share one buffer. A terminal needs none, as it hands
	// over a line at a time, and must stay itself to hide a password.
	stdin := r.InOrStdin()
	if file, ok := stdin.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		stdin = bufio.NewReader(stdin)
	}
	host, done := newHost(r.nats, script.Options{Args: args, Stdin: stdin})
	defer done()
	terminal := &display.Terminal{In: stdin, Out: r.OutOrStdout(), Err: r.ErrOrStderr(), Pictures: r.out}
	if path == "-" {
		path = "stdin"
	}
	value, failure := host.RunScript(ctx, path, source, terminal)
	if value != nil {
		terminal.Display("", *value)
	}
	if err := terminal.Finish(); err != nil {
		return err
	}
	if code, ok := errors.AsType[script.Exit](failure); ok {
		return exitCode(code)
	}
	return r.report(ctx, failure)
}

// read returns the text of a file, or of standard input for "-".
func (r *run) read(path string) (string, error) {
	var data []byte
	var err error
	if path == "-" {
		data, err = io.ReadAll(r.InOrStdin())
	} else {
		data, err = os.ReadFile(path)
	}
	return redcode.Decode(data), err
}

// report shows the failure of a script or cell, if there is one, as an exit code.
func (r *run) report(ctx context.Context, failure error) error {
	shown, ok := errors.AsType[*display.Error](failure)
	if ok {
		r.PrintErrln(shown.Report())
	}
	switch {
	case ctx.Err() != nil:
		return exitInterrupted
	case ok:
		return exitFailure
	}
	return failure
}
