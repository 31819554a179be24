package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/corebook/corebook/internal/disk"
	"github.com/corebook/corebook/kernel/ipynb"
)

// prepareOut refuses, before anything runs, an --out that would lose a file.
func (r *run) prepareOut(paths []string) error {
	written := map[string]string{}
	for _, path := range paths {
		name := stem(path) + ".ipynb"
		if other, taken := written[strings.ToLower(name)]; taken {
			return fmt.Errorf("%s and %s would have the same name in %s", other, path, r.out)
		}
		written[strings.ToLower(name)] = path
		target := filepath.Join(r.out, name)
		for _, input := range paths {
			if sameFile(input, target) {
				return fmt.Errorf("--out %s would replace %s itself: choose another folder", r.out, input)
			}
		}
		if !r.mayReplace(target, path) {
			return fmt.Errorf("%s was not written by run --out, or has been edited since: move it, or choose another folder", target)
		}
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

// export writes the results of the notebook at path.
func (r *run) export(fresh *ipynb.Notebook, path string) error {
	fresh.Stamp()
	for _, file := range fresh.Export(stem(path)) {
		if err := disk.Write(filepath.Join(r.out, file.Name), file.Data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
