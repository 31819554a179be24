package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/render"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/engine"
	"github.com/corebook/corebook/script/internal/js/syntax"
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

// runJavaScript runs a cell, unless it is a shell command of IPython. `!ls` is
// JavaScript too, so it counts as a command only if no variable has that name.
func (h *Host) runJavaScript(c classifiedCell) (*display.Bundle, error) {
	succeeded := h.attemptJavaScript(c.text)
	command, negated := strings.CutPrefix(c.text[startOfCode(c.text):], "!")
	command = strings.TrimLeft(command, " ")
	name := command[:syntax.WordLength(command)]
	isCalled := strings.HasPrefix(command[len(name):], "(")
	if negated && c.magic == nil && !isCalled && canDeclare(name) && h.engine.Runtime.Get(name) == nil {
		return nil, fmt.Errorf("%s is not a variable, and ! runs no shell command here; use a terminal for that", name)
	}
	bundle, err := h.shown(h.engine.RunCell(c.text))
	if err == nil {
		succeeded()
	}
	return bundle, err
}

// latestWarrior is the variable that every Redcode cell sets.
const latestWarrior = "warrior"

// runRedcode assembles a cell, binds the warrior and returns its listing.
func (h *Host) runRedcode(c classifiedCell) (*display.Bundle, error) {
	source := redcode.Source{Text: redcode.Decode([]byte(c.text))} // a terminal may not send UTF-8
	name := source.Header().Name
	variable, note := camelCase(name), ""
	switch {
	case len(c.magic) > 2 || len(c.magic) == 2 && !canDeclare(c.magic[1]):
		h.session.failures.attempt(latestWarrior)
		return nil, fmt.Errorf("%%%%redcode takes one word, the name of a variable; %q cannot be one", strings.Join(c.magic[1:], " "))
	case len(c.magic) == 2:
		variable = c.magic[1]
		if name == "" {
			source.Name = variable
		}
	case slices.Contains(h.session.reserved, variable):
		variable, note = "", fmt.Sprintf(" %s is built in; a first line such as %%%%redcode my%s chooses another variable.", variable, text.Capitalize(variable))
	case !canDeclare(variable):
		variable = ""
	}
	variable = cmp.Or(variable, latestWarrior)
	succeeded := h.session.failures.attempt(variable, latestWarrior)
	w, err := mars.Inspect(source, nil)
	if err != nil {
		return nil, engine.Failure(redcodeErrorName, err.Error())
	}
	succeeded()
	value := h.session.binder.Value(w)
	h.engine.Define(variable, value)
	h.engine.Define(latestWarrior, value)
	bundle := display.Stack(render.Warrior(w), display.Note("It is in the variable "+variable+"."+note))
	return new(h.session.binder.WithFigures(bundle, value)), nil
}

func canDeclare(name string) bool {
	return syntax.IsName(name) && !slices.Contains([]string{"undefined", "NaN", "Infinity"}, name)
}

// camelCase makes a variable's name of a warrior's: "Knirps-Kanone" is knirpsKanone.
func camelCase(name string) string {
	name = strings.NewReplacer("'", "", "’", "").Replace(name)
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range words {
		if word == strings.ToUpper(word) {
			word = strings.ToLower(word)
		}
		letters := []rune(word)
		letters[0] = unicode.ToLower(letters[0])
		words[i] = string(letters)
		if i > 0 {
			words[i] = text.Capitalize(words[i])
		}
	}
	return strings.Join(words, "")
}
