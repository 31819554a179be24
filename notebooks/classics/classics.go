// Package classics holds the warriors that every notebook can use: those of the
// historic manuals, and one of each modern family.
package classics

import (
	"embed"

	"github.com/corebook/corebook/redcode"
)

//go:embed *.red
var files embed.FS

// Names lists the classics. A new one goes last, so that scripts which count on
// the order keep their results.
func Names() []string {
	return []string{
		"knirps", "gnom", "gnom4", "zwillinge", "knirpsKanone", "knirpsGrab", "mice", "chang", "mausefalle", "winzling",
		"imp", "dwarf", "stone", "paper", "scanner", "vampire", "impRing", "clear", "quickscan", "pswitcher",
		"chang2", "vampire2",
	}
}

// Source returns the classic of that name. It keeps its dialect under any rules.
func Source(name string) (redcode.Source, bool) {
	text, err := files.ReadFile(name + ".red")
	if err != nil {
		return redcode.Source{}, false
	}
	// The header of a historic warrior overrides this dialect.
	return redcode.Source{Text: string(text), Dialect: redcode.Dialect94}, true
}
