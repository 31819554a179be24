package install

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/corebook/corebook/internal/disk"
)

// Course copies the files of a course into a folder, but for those that are
// there already: a student may have worked in them.
func Course(course fs.FS, dir string) error {
	return fs.WalkDir(course, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		target := filepath.Join(dir, filepath.FromSlash(name))
		if _, err := os.Lstat(target); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		data, err := fs.ReadFile(course, name)
		if err != nil {
			return err
		}
		return disk.Write(target, data, 0o666)
	})
}
