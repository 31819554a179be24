// Package disk saves files as an editor does, so that a failure leaves the old file whole.
package disk

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// ErrReadOnly is the error for a file whose mode forbids writing. It stops root too.
var ErrReadOnly = errors.New("the file is read-only")

// Write replaces or creates a file, and the folders above it. A new file gets the
// given mode less the umask. An old one keeps its mode, its owner and its links.
func Write(path string, data []byte, mode fs.FileMode) error {
	path, err := followLinks(path)
	if err != nil {
		return err
	}
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	case err == nil:
		mode = 0o600 // Nobody may read the draft before it has the old file's owner and mode.
		err = checkWritable(path, old)
	}
	if err != nil {
		return err
	}

	if runtime.GOOS == "js" { // A browser's storage replaces a file at one stroke, when it is closed.
		return write(path, os.O_CREATE|os.O_TRUNC, data, mode)
	}

	draft := filepath.Join(filepath.Dir(path), ".corebook-"+rand.Text())
	defer os.Remove(draft)
	if err := write(draft, os.O_CREATE|os.O_EXCL, data, mode); err != nil {
		return err
	}
	if old == nil {
		return os.Rename(draft, path)
	}
	canStandIn := takeOwner(draft, old)
	if !canStandIn {
		// Only the old file itself has its owner or its other names. The draft has shown that there is room.
		_ = os.Remove(draft)
		return write(path, os.O_TRUNC, data, mode)
	}
	if err := os.Chmod(draft, old.Mode()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// followLinks returns the path that a symbolic link leads to, even if nothing is there yet.
func followLinks(path string) (string, error) {
	const mostLinks = 40 // as in Linux
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // It is no link.
		}
		if !filepath.IsAbs(target) {
			folder, err := filepath.EvalSymlinks(filepath.Dir(path))
			if err != nil {
				return "", err
			}
			target = filepath.Join(folder, target)
		}
		path = target
	}
	return "", &fs.PathError{Op: "write", Path: path, Err: errors.New("its links form a loop")}
}

// CheckMode refuses what is not a plain file that may be written.
func CheckMode(info fs.FileInfo) error {
	switch {
	case !info.Mode().IsRegular():
		return errors.New("it is a folder or a device")
	case info.Mode()&0o222 == 0:
		return ErrReadOnly
	}
	return nil
}

// checkWritable asks what renaming a draft over the file would not.
func checkWritable(path string, info fs.FileInfo) error {
	if err := CheckMode(info); err != nil {
		return &fs.PathError{Op: "write", Path: path, Err: err}
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrPermission) {
		return err
	}
	_ = file.Close() // Any other refusal, as of a program that is running, does not hinder a rename.
	return nil
}

func write(path string, flag int, data []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|flag, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return cmp.Or(err, file.Sync(), file.Close())
}
