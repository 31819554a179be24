package files

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
)

// Found is the warriors' files that a path names.
type Found struct {
	Files  []File // sorted by path
	Single bool   // the path was that of one file
}

// A File is a warrior's source, or why there is none.
type File struct {
	Name   string // its path from the folder that was asked for
	Source redcode.Source
	Err    error
}

// HasRedcodeExtension reports whether a path ends as warriors' files do.
func HasRedcodeExtension(name string) bool {
	return slices.Contains([]string{".red", ".rc", ".redcode"}, strings.ToLower(filepath.Ext(name)))
}

// Warriors reads one file, the files that match a glob, or all of a folder with
// its subfolders, as course systems make one for each student. What cannot be read
// becomes a File with an error, so that it stops no other.
func (f Folder) Warriors(c *api.Call, name string) (Found, error) {
	s := search{Folder: f, call: c, root: filepath.ToSlash(name), pattern: "**", visited: map[string]string{}}
	switch named := f.stat(s.root); {
	case named.err != nil && !strings.ContainsAny(name, "*?[{"):
		return Found{}, f.fileError(name, named.err)
	case named.err != nil:
		s.root, s.pattern = doublestar.SplitPattern(s.root)
	case !named.isFolder():
		return Found{Files: []File{f.readWarrior(named, path.Base(s.root))}, Single: true}, nil
	}
	if err := s.walk(""); err != nil {
		return Found{}, err
	}
	if len(s.hidden) > 0 {
		c.Host.Warn("Hidden files are not read: " + text.Shorten(strings.Join(s.hidden, ", "), 400))
	}
	if len(s.found) == 0 {
		return Found{}, fmt.Errorf("there are no files in %s", name)
	}
	slices.SortFunc(s.found, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	s.label()
	return Found{Files: s.found}, c.Context.Err()
}

func (f Folder) readWarrior(file entry, name string) File {
	source, err := f.read(file, redcode.MaxSourceSize)
	return File{legible(name), redcode.Source{Text: source, File: legible(file.path)}, err}
}

// A search walks the folder root for the files that match a pattern.
type search struct {
	Folder
	call          *api.Call
	root, pattern string
	visited       map[string]string // the name of each folder, by its path without links
	found         []File
	hidden        []string // warriors' files that a dot hides
}

// label tells apart the warriors that share a name, by their files.
func (s *search) label() {
	sources := make([]redcode.Source, len(s.found))
	for i, file := range s.found {
		sources[i] = file.Source
		sources[i].File = file.Name
	}
	for i, label := range redcode.Labels(sources) {
		s.found[i].Source.Label = label
	}
}

// walk reads a folder, which is named from the root.
func (s *search) walk(folder string) error {
	names, err := s.open(path.Join(s.root, folder))
	for _, name := range names {
		if s.call.Context.Err() == nil {
			s.visit(path.Join(folder, name))
		}
	}
	return err
}

var errSameFolder = errors.New("is the same folder as")

// open lists a folder only once, so that a link can neither double its files nor make a loop.
func (s *search) open(folder string) ([]string, error) {
	target, err := filepath.EvalSymlinks(s.Path(folder))
	if err == nil {
		target, err = filepath.Abs(target)
	}
	if err != nil {
		return nil, s.fileError(folder, err)
	}
	if first, seen := s.visited[target]; seen {
		return nil, fmt.Errorf("%s %w %s", legible(folder), errSameFolder, legible(first))
	}
	s.visited[target] = folder
	names, err := s.List(folder)
	if err != nil {
		return nil, s.fileError(folder, err)
	}
	return names, nil
}

func (s *search) visit(name string) {
	whole, base := path.Join(s.root, name), path.Base(name)
	file := s.stat(whole)
	matches := doublestar.MatchUnvalidated(s.pattern, name)
	tooDeep := !strings.Contains(s.pattern, "**") && strings.Count(name, "/") >= strings.Count(s.pattern, "/")
	switch hidden := strings.HasPrefix(base, "."); {
	case file.isFolder() && (hidden || tooDeep):
	case file.isFolder():
		err := s.walk(name)
		if err != nil && (matches || !errors.Is(err, errSameFolder)) {
			s.found = append(s.found, File{legible(name), redcode.Source{File: legible(whole)}, err})
		}
	case !matches:
	case !hidden:
		s.found = append(s.found, s.readWarrior(file, name))
	case HasRedcodeExtension(base) && !strings.HasPrefix(base, "._"): // macOS writes a ._ beside each file.
		s.hidden = append(s.hidden, legible(whole))
	}
}

// legible spells out the bytes of a name that are not UTF-8, as in M\x81ller. Their
// encoding is not known, and two such names must stay different.
func legible(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	return strings.Trim(strconv.Quote(name), `"`)
}
