package script

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
)

type language int

const (
	javaScriptCell language = iota
	redcodeCell
	helpCell    // such as `match?`
	unknownCell // it starts with a %magic or %%magic that we do not have
)

// A classifiedCell is a cell's code with its language known.
type classifiedCell struct {
	language language
	text     string   // without the words of a magic line, but with its line break, so that lines keep their numbers
	cut      int      // how many bytes that took from the front
	magic    []string // the words of that line
}

func magics() []string { return []string{"%%redcode", "%%js", "%%javascript"} }

func classify(code string) classifiedCell {
	start := startOfCode(code)
	trimmed := strings.TrimSpace(code[start:])
	if strings.HasPrefix(trimmed, "%") && trimmed != "%?" {
		return classifyMagic(code, start)
	}
	if topic := strings.Trim(trimmed, "?"); topic != trimmed && !strings.ContainsAny(topic, " \t\n()[]?'\"`/") {
		return classifiedCell{language: helpCell, text: topic}
	}
	if redcode.LooksLikeRedcode(rewriteComments(code, func(string) string { return "\n" })) {
		return classifiedCell{language: redcodeCell, text: withRedcodeComments(code)}
	}
	return classifiedCell{text: code}
}

// startOfCode passes the blank lines and the // lines at the top of a cell. Quarto puts its options there.
func startOfCode(code string) int {
	rest := strings.TrimLeftFunc(code, unicode.IsSpace)
	for strings.HasPrefix(rest, "//") {
		_, rest, _ = strings.Cut(rest, "\n")
		rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
	}
	return len(code) - len(rest)
}

func classifyMagic(code string, start int) classifiedCell {
	line, _, _ := strings.Cut(code[start:], "\n")
	blank := strings.Repeat("\n", strings.Count(code[:start], "\n"))
	c := classifiedCell{text: blank + code[start+len(line):], magic: strings.Fields(line)}
	switch name := strings.ToLower(c.magic[0]); {
	case name == "%%redcode":
		c.language, c.text = redcodeCell, withRedcodeComments(c.text)
	case !slices.Contains(magics(), name):
		c.language = unknownCell
	case len(c.magic) > 1: // code on the line of %%js
		c.text = blank + code[start+len(name):]
	}
	c.cut = len(code) - len(c.text)
	return c
}

// withRedcodeComments turns the // lines that tools such as nbgrader write into
// comments of Redcode. Positions stay the same, and a saved copy suits any MARS.
func withRedcodeComments(code string) string {
	return rewriteComments(code, func(line string) string { return strings.Replace(line, "//", ";;", 1) })
}

// rewriteComments replaces each line that starts with //.
func rewriteComments(code string, rewrite func(line string) string) string {
	if !strings.Contains(code, "//") {
		return code
	}
	var out strings.Builder
	for line := range strings.Lines(code) {
		if strings.HasPrefix(strings.TrimSpace(line), "//") {
			line = rewrite(line)
		}
		out.WriteString(line)
	}
	return out.String()
}

// unknownMagic explains what a user of IPython may try.
func (c classifiedCell) unknownMagic() error {
	name := c.magic[0]
	switch word := strings.TrimLeft(name, "%"); {
	case word == "time" || word == "timeit":
		return fmt.Errorf("%s is a magic of IPython; here, put the code between console.time() and console.timeEnd()", name)
	case strings.HasPrefix(name, "%%"):
		return api.Unknown("cell magic", name, magics())
	case slices.Contains(magics(), "%"+name):
		return fmt.Errorf("a magic starts with two percent signs: %%%s", name)
	}
	return fmt.Errorf("there are no line magics such as %q: a cell is JavaScript or Redcode, and `?` lists the functions",
		text.Shorten(name, 40))
}
