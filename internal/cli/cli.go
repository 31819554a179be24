// Package cli is the corebook command, which wires the parts together.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/corebook/corebook/internal/about"
	"github.com/corebook/corebook/internal/pmars"
	"github.com/spf13/cobra"
)

// An exitCode ends a command that has already said what it had to say.
type exitCode int

const (
	exitFailure     exitCode = 1
	exitUsage       exitCode = 2
	exitInterrupted exitCode = 130 // as shells report Ctrl-C
)

func (c exitCode) Error() string { return fmt.Sprint("exit code ", int(c)) }

// Main runs a command line, whose first word is the program, and returns the
// exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	// Hills and evolvers start pmars once a match, so it skips all set-up.
	if strings.TrimSuffix(strings.ToLower(filepath.Base(args[0])), ".exe") == "pmars" {
		return pmars.Main(args[1:], stdin, stdout, stderr)
	}
	if len(args) > 1 && args[1] == "pmars" {
		return pmars.Main(args[2:], stdin, stdout, stderr)
	}

	if len(args) > 1 {
		// Cobra ends a program that Windows Explorer started. That suits a double click, but not a shortcut to lab.
		cobra.MousetrapHelpText = ""
	}
	root := rootCommand()
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SetArgs(implyRun(root, args[1:]))
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	_, _ = fmt.Fprintln(stderr, "corebook:", strings.TrimSpace(err.Error()))
	if !started {
		_, _ = fmt.Fprintf(stderr, "See '%s --help'.\n", cmd.CommandPath())
		return int(exitUsage)
	}
	return int(exitFailure)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "corebook",
		Short:         "Core War in Jupyter notebooks and in scripts",
		Long:          "Corebook plays Core War in Jupyter notebooks and in scripts.\nTo begin with the course, run: corebook lab",
		Version:       about.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		labCommand(), siteCommand(), runCommand(), replCommand(), installCommand(), uninstallCommand(),
		kernelCommand(), workerCommand(),
		// Main runs pmars. This entry is for help and completion.
		&cobra.Command{
			Use:                "pmars FLAGS FILES",
			Short:              "Play warriors, with the command line and output of pMARS",
			Long:               "Play warriors, with the command line and output of pMARS.\nFor its flags, run: corebook pmars",
			DisableFlagParsing: true,
			Run:                func(*cobra.Command, []string) {},
		},
		&cobra.Command{
			Use:   "version",
			Short: "Print the version",
			Args:  cobra.NoArgs,
			Run: func(cmd *cobra.Command, _ []string) {
				cmd.Printf("corebook %s (%s, %s/%s)\n", about.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
			},
		},
	)
	return root
}

// implyRun reads "corebook FILE" as "corebook run FILE", which is how the system
// starts a script that begins "#!/usr/bin/env corebook".
func implyRun(root *cobra.Command, args []string) []string {
	if _, _, err := root.Find(args); err != nil && args[0] != "help" && args[0] != "completion" {
		if info, err := os.Stat(args[0]); err == nil && !info.IsDir() {
			return append([]string{"run"}, args...)
		}
	}
	return args
}

// needs checks that a command has a first argument, and says what is missing.
func needs(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("%s needs %s", cmd.Name(), what)
		}
		return nil
	}
}

// untilStopped returns a context that ends at Ctrl-C, or at a request to terminate.
func untilStopped(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
}
