package site

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/corebook/corebook/install"
)

// maxContent is far above a course, and about what a free host takes.
const maxContent = 1 << 30

// Content is what a site's file panel starts with.
type Content struct {
	Files     install.Files
	Solutions []string // the paths that were left out for holding solutions
	Links     []string // those left out for being links, which may lead anywhere, or devices
}

// Gather reads the files of a folder that are fit to publish. It passes over hidden
// files and earlier sites and, unless they are asked for, solutions.
func Gather(folder fs.FS, withSolutions bool) (Content, error) {
	c, size := Content{Files: install.Files{}}, int64(0)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case strings.HasPrefix(entry.Name(), "."), entry.IsDir() && isSite(folder, name):
			return skip(entry)
		case !withSolutions && namesSolutions(entry.Name()):
			c.Solutions = append(c.Solutions, name)
			return skip(entry)
		case err != nil || entry.IsDir():
			return err
		case !entry.Type().IsRegular():
			c.Links = append(c.Links, name)
			return nil
		case strings.ContainsAny(name, `%#?\`) || !utf8.ValidString(name):
			return fmt.Errorf("JupyterLite cannot open %q: rename it in UTF-8, and without %%, #, ? or \\", name)
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		size += info.Size()
		if size > maxContent {
			return fmt.Errorf("there is more than %d GB to publish; name a folder with just the notebooks and their files",
				maxContent>>30)
		}
		data, err := fs.ReadFile(folder, name)
		if !withSolutions && holdsSolutions(name, data) {
			c.Solutions = append(c.Solutions, name)
		} else {
			c.Files[name] = data
		}
		return err
	})
	if err == nil && len(c.Files) == 0 {
		err = errors.New("there are no files to publish")
		if len(c.Solutions) > 0 {
			err = errors.New("there are no files to publish but solutions, which --solutions includes")
		}
	}
	return c, err
}

func skip(entry fs.DirEntry) error {
	if entry.IsDir() {
		return fs.SkipDir
	}
	return nil
}

func isSite(folder fs.FS, name string) bool {
	_, err := fs.Stat(folder, path.Join(name, manifestFile))
	return err == nil
}

// namesSolutions knows a folder such as "solutions", and a file such as "solution1.md" or "TaskSolution.ipynb".
func namesSolutions(name string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.Contains(words, "solution") || slices.Contains(words, "solutions") || strings.Contains(name, "Solution")
}

// holdsSolutions knows the teacher's version of an nbgrader assignment.
func holdsSolutions(name string, data []byte) bool {
	has := func(text string) bool { return bytes.Contains(data, []byte(text)) }
	return path.Ext(name) == ".ipynb" && has(`"nbgrader"`) && (has("BEGIN SOLUTION") || has("BEGIN HIDDEN TESTS"))
}

// firstNotebook is the one at the top that comes first by name, or "".
func (c Content) firstNotebook() string {
	for _, name := range slices.Sorted(maps.Keys(c.Files)) {
		if path.Dir(name) == "." && path.Ext(name) == ".ipynb" {
			return name
		}
	}
	return ""
}
