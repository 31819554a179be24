package cli

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/corebook/corebook/install"
	"github.com/corebook/corebook/notebooks"
	"github.com/spf13/cobra"
)

const courseFolder = "corebook-course"

func labCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "lab [PATH] [-- JUPYTER-FLAG...]",
		Short: "Open the course, or a notebook or folder, in JupyterLab",
		Long: `Install the kernel and open JupyterLab. With no PATH, put the course in the
folder ` + courseFolder + ` and open its first lesson. Files that are already
there are never overwritten. If neither PATH nor Python has JupyterLab, uvx or
micromamba fetches it.`,
		Args: func(cmd *cobra.Command, args []string) error {
			if paths, _ := splitAtDash(cmd, args); len(paths) > 1 {
				return fmt.Errorf("lab opens one path, but got %q", paths)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			paths, jupyterFlags := splitAtDash(cmd, args)
			dir, target, err := labTarget(cmd, paths)
			if err != nil {
				return err
			}
			dataDir, err := install.DataDir("")
			if err != nil {
				return err
			}
			if err := installKernel(cmd, dataDir); err != nil {
				return err
			}
			words, err := install.Lab.Command(cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			words = append(words, "--ServerApp.root_dir="+dir)
			if target != dir {
				// Unlike a file argument, this also goes into the address that Lab prints.
				words = append(words, "--LabApp.default_url=/lab/tree/"+url.PathEscape(filepath.Base(target)))
			}
			lab := exec.Command(words[0], append(words[1:], jupyterFlags...)...)
			lab.Stdin, lab.Stdout, lab.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
			return runInForeground(lab)
		},
	}
}

func splitAtDash(cmd *cobra.Command, args []string) (before, after []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}

// labTarget returns the absolute paths of the folder to serve and of what to open.
func labTarget(cmd *cobra.Command, paths []string) (dir, target string, err error) {
	if len(paths) == 1 {
		info, err := os.Stat(paths[0])
		if err != nil {
			return "", "", err
		}
		target, err = filepath.Abs(paths[0])
		if info.IsDir() {
			return target, target, err
		}
		return filepath.Dir(target), target, err
	}
	dir, err = os.Getwd()
	if err != nil {
		return "", "", err
	}
	if filepath.Base(dir) != courseFolder {
		dir = filepath.Join(dir, courseFolder)
	}
	if err := install.Course(notebooks.Course, dir); err != nil {
		return "", "", err
	}
	cmd.Println("The course is in", dir)
	return dir, filepath.Join(dir, notebooks.Lessons()[0]), nil
}

// runInForeground runs a program in this one's place. Ctrl-C reaches it through the
// terminal and is its business; a request to terminate is passed on.
func runInForeground(program *exec.Cmd) error {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if err := program.Start(); err != nil {
		return err
	}
	go func() {
		for s := range signals {
			if s != os.Interrupt {
				_ = program.Process.Signal(s) // it may have ended already
			}
		}
	}()
	err := program.Wait()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return exitCode(exit.ExitCode())
	}
	return err
}
