package script

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/js/guard"
)

// path returns where a user's path leads. Messages should show the user's own.
func (h *Host) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(cmp.Or(h.options.Dir, "."), name)
}

func (h *Host) readText(path string) (string, error) { return h.readUpTo(path, guard.MaxString) }

func (h *Host) readUpTo(path string, limit int) (string, error) {
	// Checked first, since opening a pipe would wait, beyond the reach of Stop.
	info, err := os.Stat(h.path(path))
	switch {
	case err != nil:
		return "", h.fileError(path, err)
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a file", path)
	case info.Size() > int64(limit):
		return "", tooLarge(path, limit)
	}
	data, err := os.ReadFile(h.path(path))
	if err != nil {
		return "", h.fileError(path, err)
	}
	return redcode.Decode(data), nil
}

func (h *Host) readStdin() (string, error) {
	if h.options.Stdin == nil {
		return "", errors.New("only a script has standard input; in a notebook, use input()")
	}
	data, err := io.ReadAll(io.LimitReader(h.options.Stdin, guard.MaxString+1))
	if len(data) > guard.MaxString {
		return "", tooLarge("standard input", guard.MaxString)
	}
	return redcode.Decode(data), err
}

func tooLarge(name string, limit int) error {
	return fmt.Errorf("%s is larger than %d MB", name, limit>>20)
}

// fileError words a system's error without the absolute path that it may hold.
func (h *Host) fileError(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		folder, name := filepath.Split(path)
		entries, _ := os.ReadDir(h.path(folder))
		names := make([]string, len(entries))
		for i, entry := range entries {
			names[i] = entry.Name()
		}
		if nearest, ok := suggest.Nearest(name, names); ok && nearest != name {
			return fmt.Errorf("%s: no such file or folder; did you mean %q?", path, folder+nearest)
		}
		return fmt.Errorf("%s: no such file or folder", path)
	}
	words := strings.Split(err.Error(), ": ")
	return fmt.Errorf("%s: %s", path, words[len(words)-1])
}
