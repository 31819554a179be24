package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/corebook/corebook/internal/disk"
	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/js/guard"
)

// A Folder is the files as one session sees them.
type Folder struct {
	Dir string // where relative paths start; "" is the process's working folder
	// Scratch, if set, is a folder that takes all that is saved, under its whole
	// path. The session sees those files in place of the user's, which stay as they are.
	Scratch string
}

// Path returns where a user's path leads. Messages should show the user's own.
func (f Folder) Path(name string) string {
	own := f.ownPath(name)
	if f.Scratch == "" {
		return own
	}
	saved, err := os.Stat(f.SavePath(name))
	if _, missing := os.Stat(own); err == nil && (missing != nil || !saved.IsDir()) {
		return f.SavePath(name)
	}
	return own
}

// ownPath is the Path without Scratch. A leading ~ is the home folder, as in a shell.
func (f Folder) ownPath(name string) string {
	first, rest, _ := strings.Cut(filepath.ToSlash(name), "/")
	if home, err := os.UserHomeDir(); first == "~" && err == nil {
		return filepath.Join(home, rest)
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(cmp.Or(f.Dir, "."), name)
}

// SavePath returns where a file is written that the user gives this name.
func (f Folder) SavePath(name string) string {
	if f.Scratch == "" {
		return f.ownPath(name)
	}
	whole, _ := filepath.Abs(f.ownPath(name)) // Without a working folder, saves share the top of Scratch.
	return filepath.Join(f.Scratch, strings.Replace(whole, ":", "", 1))
}

// List returns the names in a folder, in order.
func (f Folder) List(folder string) (names []string, err error) {
	entries, err := os.ReadDir(f.Path(folder))
	if f.Scratch != "" {
		saved, _ := os.ReadDir(f.SavePath(folder))
		entries = append(entries, saved...)
	}
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

// Save writes a file, and the folders above it.
func (f Folder) Save(path string, data []byte) error {
	if err := disk.Write(f.SavePath(path), data, 0o666); err != nil {
		return fmt.Errorf("cannot save %w", f.fileError(path, err))
	}
	return nil
}

// ReadText returns the text of a file.
func (f Folder) ReadText(path string) (string, error) { return f.read(f.stat(path), guard.MaxString) }

// An entry is a user's path, and what is there.
type entry struct {
	path string
	info fs.FileInfo
	err  error
}

func (f Folder) stat(path string) entry {
	info, err := os.Stat(f.Path(path))
	return entry{path, info, err}
}

func (e entry) isFolder() bool { return e.err == nil && e.info.IsDir() }

func (f Folder) read(e entry, limit int) (string, error) {
	switch {
	case e.err != nil:
		return "", f.fileError(e.path, e.err)
	case !e.info.Mode().IsRegular(): // Opening a pipe would wait, beyond the reach of Stop.
		return "", fmt.Errorf("%s is not a file", legible(e.path))
	case e.info.Size() > int64(limit):
		return "", tooLarge(legible(e.path), limit)
	}
	data, err := os.ReadFile(f.Path(e.path))
	if err != nil {
		return "", f.fileError(e.path, err)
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

// A FileError is a system's error in the user's own words, without the absolute path that it may hold.
type FileError struct {
	Path, Problem string
	cause         error
}

func (e *FileError) Error() string { return e.Path + ": " + e.Problem }

// Code is what Node calls the error, or "".
func (e *FileError) Code() string {
	switch {
	case errors.Is(e.cause, fs.ErrNotExist):
		return "ENOENT"
	case errors.Is(e.cause, fs.ErrPermission), errors.Is(e.cause, disk.ErrReadOnly):
		return "EACCES"
	}
	return ""
}

func (f Folder) fileError(path string, err error) error {
	words := strings.Split(err.Error(), ": ")
	problem := words[len(words)-1]
	if errors.Is(err, fs.ErrNotExist) {
		problem = "no such file or folder"
		folder, name := filepath.Split(path)
		names, _ := f.List(folder)
		if nearest, ok := suggest.Nearest(name, names); ok && nearest != name {
			problem += fmt.Sprintf("; did you mean %q?", folder+nearest)
		}
	}
	return &FileError{legible(path), problem, err}
}
