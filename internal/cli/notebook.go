package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/install"
	"github.com/corebook/corebook/internal/about"
	"github.com/corebook/corebook/internal/papermill"
	"github.com/corebook/corebook/kernel/ipynb"
	"github.com/corebook/corebook/script"
)

// notebooks runs each notebook in an interpreter of its own. One that fails does
// not keep the others from running.
func (r *run) notebooks(ctx context.Context, paths []string) error {
	for _, path := range paths {
		if !isNotebook(path) {
			return fmt.Errorf("%s is neither a notebook nor a flag of run", path)
		}
	}
	if r.out != "" {
		if err := r.prepareOut(paths); err != nil {
			return err
		}
	}
	var outcome error
	for _, path := range paths {
		err := r.notebook(ctx, path)
		if _, told := errors.AsType[exitCode](err); err != nil && !told {
			r.PrintErrln("corebook:", err)
		}
		if ctx.Err() != nil {
			return exitInterrupted
		}
		if err != nil {
			outcome = exitFailure
		}
	}
	return outcome
}

func (r *run) notebook(ctx context.Context, path string) error {
	stored, err := r.readNotebook(path)
	if err != nil {
		return err
	}
	options := script.Options{Dir: filepath.Dir(path)}
	if r.check {
		options.Scratch, err = os.MkdirTemp("", "corebook-check-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(options.Scratch)
	}
	host, done := newHost(r.nats, options)
	defer done()
	runner := ipynb.Runner{
		Interpreter: papermill.Wrap(host),
		Kernel:      ipynb.KernelSpec{Name: install.KernelName, DisplayName: install.DisplayName, Language: install.Language},
		Language:    about.Kernel().Language,
		Replay:      r.check,
	}
	terminal := &display.Terminal{Out: r.OutOrStdout(), Err: r.ErrOrStderr()}
	if !r.check {
		runner.Echo = terminal
	}
	watcher := &cellWatcher{terminal: terminal, path: path, cells: len(stored.Cells), remind: r.check}
	runner.Watch = watcher.watch
	fresh, failure := runner.Run(ctx, stored)
	watcher.stop()
	lost := terminal.Finish()
	if failed, ok := errors.AsType[*ipynb.CellError](failure); ok {
		r.PrintErrf("%s stopped at cell %d:\n", path, failed.Cell)
	}
	outcome := r.report(ctx, failure)
	if r.check && ctx.Err() == nil {
		for _, difference := range ipynb.Compare(stored, fresh) {
			r.Printf("%s: %s\n", path, difference)
			outcome = exitFailure
		}
		if outcome == nil {
			r.Printf("%s: every result is the stored one\n", path)
		}
	}
	if r.out != "" {
		return cmp.Or(r.export(fresh, path), lost, outcome)
	}
	return cmp.Or(lost, outcome)
}

func (r *run) readNotebook(path string) (*ipynb.Notebook, error) {
	text, err := r.read(path)
	if err != nil {
		return nil, err
	}
	nb, err := ipynb.Parse([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	k := nb.Kernel
	if k.Name != install.KernelName && k.Language != "" && !strings.EqualFold(k.Language, install.Language) {
		return nil, fmt.Errorf("%s is a %s notebook, for the kernel %q: choose the Corebook kernel in Jupyter and save it", path, k.Language, k.Name)
	}
	return nb, nil
}
