package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// expandPatterns does for paths what a Unix shell does, and those of Windows leave to the program. A path
// that names a file stays as it is. So does a pattern that matches nothing, for the error to name it.
func expandPatterns(paths []string) (expanded []string) {
	for _, path := range paths {
		var matches []string
		if _, err := os.Lstat(path); err != nil {
			matches, _ = doublestar.FilepathGlob(path, doublestar.WithFilesOnly(), doublestar.WithNoHidden())
		}
		if len(matches) == 0 {
			matches = []string{path}
		}
		slices.Sort(matches)
		expanded = append(expanded, matches...)
	}
	return expanded
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func sameFile(a, b string) bool {
	x, errA := os.Stat(a)
	y, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(x, y)
}

// isWithin reports whether a folder is the other one, or lies inside it.
func isWithin(folder, other string) bool {
	for !sameFile(folder, other) {
		parent := folder + string(filepath.Separator) + ".." // Join would go by the names, and not through links.
		if _, err := os.Stat(parent); err != nil || sameFile(parent, folder) {
			return false
		}
		folder = parent
	}
	return true
}
