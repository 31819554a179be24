package cli

import (
	"os"
	"slices"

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
