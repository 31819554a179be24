package site

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/corebook/corebook/internal/disk"
)

// manifestFile lists the files of a site, one to a line. Only those are ever replaced or removed,
// so what a user has added, such as .git or a CNAME, stays.
const manifestFile = "corebook-site.txt"

// earlierFiles returns the files of the site in a folder. It refuses a folder that has something else instead.
func earlierFiles(out string) ([]string, error) {
	manifest, err := os.ReadFile(filepath.Join(out, manifestFile))
	if err == nil {
		return strings.FieldsFunc(string(manifest), func(r rune) bool { return r == '\n' || r == '\r' }), nil
	}
	entries, err := os.ReadDir(out)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			return nil, fmt.Errorf("%s is not a site that Corebook wrote, and holds %s; name a new or empty folder",
				out, entry.Name())
		}
	}
	return nil, nil
}

// replace copies a built site over the earlier one, and removes what is left of that.
func replace(out string, earlier []string, built string) error {
	// Without this file, GitHub Pages would make web pages of the Markdown files, and drop names that start with _.
	if err := os.WriteFile(filepath.Join(built, ".nojekyll"), nil, 0o666); err != nil {
		return err
	}
	files, err := listFiles(built)
	if err != nil {
		return err
	}
	// If the copy is cut short, the next one still knows every file for its own.
	if err := writeManifest(out, slices.Concat(earlier, files)); err != nil {
		return err
	}
	root, err := os.OpenRoot(out) // No line of a manifest can lead outside it.
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range earlier {
		if err := remove(root, name); err != nil {
			return err
		}
	}
	for _, name := range files {
		if err := copyInto(root, built, name); err != nil {
			return err
		}
	}
	return writeManifest(out, files)
}

func listFiles(folder string) (files []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, name)
		}
		return err
	})
	return files, err
}

func writeManifest(out string, files []string) error {
	return disk.Write(filepath.Join(out, manifestFile), []byte(strings.Join(files, "\n")+"\n"), 0o666)
}

// remove removes a file, and the folders that this leaves empty.
func remove(root *os.Root, name string) error {
	if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		wasEmpty := root.Remove(folder) == nil
		if !wasEmpty {
			break
		}
	}
	return nil
}

func copyInto(root *os.Root, from, name string) error {
	data, err := os.ReadFile(filepath.Join(from, name))
	if err != nil {
		return err
	}
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	return root.WriteFile(name, data, 0o666)
}
