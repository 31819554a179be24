package files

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

// A Folder is where relative paths start. "" is the process's working folder.
type Folder string

// Path returns where a user's path leads. Messages should show the user's own.
func (f Folder) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(cmp.Or(string(f), "."), name)
}

// ReadText returns the text of a file.
func (f Folder) ReadText(path string) (string, error) { return f.readUpTo(path, guard.MaxString) }

func (f Folder) readUpTo(path string, limit int) (string, error) {
	// Checked first, since opening a pipe would wait, beyond the reach of Stop.
	info, err := os.Stat(f.Path(path))
	switch {
	case err != nil:
		return "", f.fileError(path, err)
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a file", path)
	case info.Size() > int64(limit):
		return "", tooLarge(path, limit)
	}
	data, err := os.ReadFile(f.Path(path))
	if err != nil {
		return "", f.fileError(path, err)
	}
	return redcode.Decode(data), nil
}

func readStdin(stdin io.Reader) (string, error) {
	if stdin == nil {
		return "", errors.New("only a script has standard input; in a notebook, use input()")
	}
	data, err := io.ReadAll(io.LimitReader(stdin, guard.MaxString+1))
	if len(data) > guard.MaxString {
		return "", tooLarge("standard input", guard.MaxString)
	}
	return redcode.Decode(data), err
}

func tooLarge(name string, limit int) error {
	return fmt.Errorf("%s is larger than %d MB", name, limit>>20)
}

// fileError words a system's error without the absolute path that it may hold.
func (f Folder) fileError(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		folder, name := filepath.Split(path)
		entries, _ := os.ReadDir(f.Path(folder))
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
