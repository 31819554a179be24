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

func (h *Host) findSubmissions(folderOrGlob string) (folder string, found []contest.Submission, err error) {
	folder = filepath.ToSlash(folderOrGlob)
	info, err := os.Stat(h.path(folderOrGlob))
	switch {
	case err == nil && info.IsDir():
		found, err = h.submissionsUnder(folder)
		return folder, found, err
	case err == nil:
		return path.Dir(folder), []contest.Submission{{File: path.Base(folder)}}, nil
	}
	folder, _ = doublestar.SplitPattern(folder)
	files, err := h.findWarriors(folderOrGlob)
	for _, file := range files {
		found = append(found, contest.Submission{File: strings.TrimPrefix(file, path.Clean(folder)+"/")})
	}
	return folder, found, err
}

// submissionsUnder also looks in subfolders, as course systems make one for each
// student. One that cannot be opened is a submission with an error.
func (h *Host) submissionsUnder(folder string) (found []contest.Submission, err error) {
	err = fs.WalkDir(os.DirFS(h.path(folder)), ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case file == ".":
			return err
		case strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case err != nil:
			found = append(found, contest.Submission{File: file, Err: h.fileError(path.Join(folder, file), err)})
		case !entry.IsDir():
			found = append(found, contest.Submission{File: file})
		}
		return nil
	})
	if err != nil {
		return nil, h.fileError(folder, err)
	} else if len(found) == 0 {
		return nil, fmt.Errorf("there are no files in %s", folder)
	}
	slices.SortFunc(found, func(a, b contest.Submission) int { return strings.Compare(a.File, b.File) })
	return found, nil
}
