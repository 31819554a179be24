// Package notebooks holds the Core War course.
//
// After a change to a lesson, or to anything that a lesson shows, refresh the
// stored outputs with
//
//	go test ./notebooks -run Outputs -update
package notebooks

import (
	"embed"
	"io/fs"
)

// Course is what "corebook lab" copies into a folder: the lessons, their
// solutions, and the sample submissions that the teacher's lesson grades.
//
//go:embed *.ipynb de/*.ipynb solutions/*.ipynb solutions/de/*.ipynb submissions/*.red
var Course embed.FS

// Lessons returns the path in [Course] of each notebook: the English ones in
// order, and then the translations.
func Lessons() []string {
	english, _ := fs.Glob(Course, "*.ipynb") // only a malformed pattern is an error
	translated, _ := fs.Glob(Course, "de/*.ipynb")
	return append(english, translated...)
}
