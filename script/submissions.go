package script

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/corebook/corebook/mars/arena/contest"
)

// submissions reads the files of a folder or a glob. Each is named from that
// folder, so that a gradebook does not depend on where it is kept.
func (h *Host) submissions(folderOrGlob string) ([]contest.Submission, error) {
	folder, submissions, err := h.findSubmissions(folderOrGlob)
	for i := range submissions {
		s := &submissions[i]
		whole := path.Join(folder, s.File)
		if s.Err == nil {
			s.Source, s.Err = h.readSource(whole)
		}
		if s.Source.File = s.File; s.Err != nil {
			s.Err = errors.New(strings.Replace(s.Err.Error(), whole, s.File, 1))
		}
	}
	return submissions, err
}

// findSubmissions takes all of a folder, with its subfolders, as course systems
// make one for each student.
func (h *Host) findSubmissions(folderOrGlob string) (folder string, found []contest.Submission, err error) {
	folder, pattern := filepath.ToSlash(folderOrGlob), "**"
	switch info, err := os.Stat(h.path(folderOrGlob)); {
	case err != nil && !isGlob(folderOrGlob):
		return "", nil, h.fileError(folderOrGlob, err)
	case err != nil:
		folder, pattern = doublestar.SplitPattern(folder)
	case !info.IsDir():
		return path.Dir(folder), []contest.Submission{{File: path.Base(folder)}}, nil
	}
	if found, err = h.matchingSubmissions(folder, pattern); err != nil {
		return "", nil, h.fileError(folder, err)
	} else if len(found) == 0 {
		return "", nil, fmt.Errorf("there are no files in %s", folderOrGlob)
	}
	slices.SortFunc(found, func(a, b contest.Submission) int { return strings.Compare(a.File, b.File) })
	return folder, found, nil
}

// matchingSubmissions follows no link to a folder, and makes a folder that cannot
// be opened a submission with an error, so that neither stops anybody else.
func (h *Host) matchingSubmissions(folder, pattern string) (found []contest.Submission, err error) {
	err = fs.WalkDir(os.DirFS(h.path(folder)), ".", func(file string, entry fs.DirEntry, err error) error {
		if file == "." {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".")
		tooDeep := !strings.Contains(pattern, "**") && strings.Count(file, "/") >= strings.Count(pattern, "/")
		switch {
		case entry.IsDir() && (hidden || tooDeep):
			return fs.SkipDir
		case err != nil:
			found = append(found, contest.Submission{File: file, Err: h.fileError(path.Join(folder, file), err)})
		case !entry.IsDir() && !hidden && doublestar.MatchUnvalidated(pattern, file):
			found = append(found, contest.Submission{File: file})
		}
		return nil
	})
	return found, err
}
