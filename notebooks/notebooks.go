// Package notebooks holds the Core War course.
package notebooks

import "embed"

// Course is the lessons, as "corebook lab" copies them into a folder.
//
//go:embed *.ipynb
var Course embed.FS
