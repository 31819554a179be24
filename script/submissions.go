package script

import (
	"errors"
	"fmt"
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
	folder, files, err := h.findSubmissions(folderOrGlob)
	if err != nil {
		return nil, err
	}
	submissions := make([]contest.Submission, len(files))
	for i, file := range files {
		whole := path.Join(folder, file)
		source, err := h.readSource(whole)
		if source.File = file; err != nil {
			err = errors.New(strings.Replace(err.Error(), whole, file, 1))
		}
		submissions[i] = contest.Submission{File: file, Source: source, Err: err}
	}
	return submissions, nil
}

// findSubmissions also looks in subfolders, as course systems make one for each student.
func (h *Host) findSubmissions(folderOrGlob string) (folder string, files []string, err error) {
	folder = filepath.ToSlash(folderOrGlob)
	info, err := os.Stat(h.path(folderOrGlob))
	switch {
	case err != nil:
		folder, _ = doublestar.SplitPattern(folder)
	case !info.IsDir():
		return path.Dir(folder), []string{path.Base(folder)}, nil
	default:
		files, err = doublestar.Glob(os.DirFS(h.path(folder)), "**", doublestar.WithFilesOnly(), doublestar.WithNoHidden(), doublestar.WithFailOnIOErrors(), doublestar.WithNoFollow())
		if err != nil {
			return "", nil, h.fileError(folderOrGlob, err)
		} else if len(files) == 0 {
			return "", nil, fmt.Errorf("there are no files in %s", folderOrGlob)
		}
		slices.Sort(files)
		return folder, files, nil
	}
	files, err = h.findWarriors(folderOrGlob)
	for i, file := range files {
		files[i] = strings.TrimPrefix(file, path.Clean(folder)+"/")
	}
	return folder, files, err
}
