package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/install"
	"github.com/corebook/corebook/internal/about"
	"github.com/corebook/corebook/internal/disk"
	"github.com/corebook/corebook/internal/papermill"
	"github.com/corebook/corebook/kernel/ipynb"
	"github.com/corebook/corebook/script"
)

// notebooks runs each notebook in an interpreter of its own. One that fails does
// not keep the others from running.
func (r *run) notebooks(ctx context.Context, paths []string) error {
	if err := r.checkPaths(paths); err != nil {
		return err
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

// checkPaths refuses, before anything runs, an --out that would lose a file.
func (r *run) checkPaths(paths []string) error {
	written := map[string]string{}
	for _, path := range paths {
		if !isNotebook(path) {
			return fmt.Errorf("%s is neither a notebook nor a flag of run", path)
		}
		if r.out == "" {
			continue
		}
		name := stem(path) + ".ipynb"
		if other, taken := written[strings.ToLower(name)]; taken {
			return fmt.Errorf("%s and %s would have the same name in %s", other, path, r.out)
		}
		written[strings.ToLower(name)] = path
		for _, input := range paths {
			if sameFile(input, filepath.Join(r.out, name)) {
				return fmt.Errorf("--out %s would replace %s itself: choose another folder", r.out, input)
			}
		}
		if target := filepath.Join(r.out, name); !r.mayReplace(target, path) {
			return fmt.Errorf("%s was not written by run --out, or has been edited since: move it, or choose another folder", target)
		}
	}
	if r.out == "" {
		return nil
	}
	return os.MkdirAll(r.out, 0o777)
}

// mayReplace reports whether nobody's work would be lost by writing the results of input to target.
func (r *run) mayReplace(target, input string) bool {
	if _, err := os.Stat(target); errors.Is(err, fs.ErrNotExist) {
		return true
	}
	old, err := r.readNotebook(target)
	if err != nil {
		return false
	}
	if old.Stamped() {
		return true
	}
	// Without a stamp, the same cells beside their exported page are ours too.
	_, pageErr := os.Stat(strings.TrimSuffix(target, ".ipynb") + ".html")
	source, err := r.readNotebook(input)
	return pageErr == nil && err == nil && source.Digest() == old.Digest()
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func sameFile(a, b string) bool {
	x, errA := os.Stat(a)
	y, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(x, y)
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
	host, done := r.newHost(options)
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
		differences := ipynb.Compare(stored, fresh)
		for _, difference := range differences {
			r.Printf("%s: %s\n", path, difference)
			outcome = exitFailure
		}
		if outcome == nil {
			r.Printf("%s: every result is the stored one\n", path)
		}
	}
	if r.out != "" {
		fresh.Stamp()
		for _, file := range fresh.Export(stem(path)) {
			if err := disk.Write(filepath.Join(r.out, file.Name), file.Data, 0o666); err != nil {
				return err
			}
		}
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
