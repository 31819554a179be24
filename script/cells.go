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
	unknownCell // it starts with a %%magic that we do not have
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
	trimmed := strings.TrimSpace(code)
	if strings.HasPrefix(trimmed, "%%") {
		start := strings.Index(code, "%%")
		line, _, _ := strings.Cut(code[start:], "\n")
		blank := strings.Repeat("\n", strings.Count(code[:start], "\n"))
		c := classifiedCell{text: blank + code[start+len(line):], magic: strings.Fields(line)}
		c.cut = len(code) - len(c.text)
		if name := strings.ToLower(c.magic[0]); name == "%%redcode" {
			c.language = redcodeCell
		} else if !slices.Contains(magics(), name) {
			c.language = unknownCell
		} else if len(c.magic) > 1 { // code on the line of %%js
			c.text = blank + code[start+len(name):]
			c.cut = len(code) - len(c.text)
		}
		return c
	}
	if topic := strings.Trim(trimmed, "?"); topic != trimmed && !strings.ContainsAny(topic, " \t\n()[]?'\"`/") {
		return classifiedCell{language: helpCell, text: topic}
	}
	if redcode.LooksLikeRedcode(code) {
		return classifiedCell{language: redcodeCell, text: code}
	}
	return classifiedCell{text: code}
}

func (c classifiedCell) unknownMagic() error { return api.Unknown("cell magic", c.magic[0], magics()) }

// latestWarrior is the variable that every Redcode cell sets.
const latestWarrior = "warrior"

// runRedcode assembles a cell, binds the warrior and returns its listing.
func (h *Host) runRedcode(c classifiedCell) (*display.Bundle, error) {
	source := redcode.Source{Text: c.text}
	name := source.Header().Name
	variable, note := camelCase(name), ""
	switch {
	case len(c.magic) > 2 || len(c.magic) == 2 && !h.canDeclare(c.magic[1]):
		return nil, fmt.Errorf("%%%%redcode takes one word, the name of a variable; %q cannot be one", strings.Join(c.magic[1:], " "))
	case len(c.magic) == 2:
		variable = c.magic[1]
		if name == "" {
			source.Name = variable
		}
	case slices.Contains(h.reserved, variable):
		variable, note = "", fmt.Sprintf(" %s is built in; a first line such as %%%%redcode my%s chooses another variable.", variable, text.Capitalize(variable))
	case !h.canDeclare(variable):
		variable = ""
	}
	w, err := mars.Inspect(source, nil)
	if err != nil {
		return nil, engine.Failure(redcodeErrorName, err.Error())
	}
	variable = cmp.Or(variable, latestWarrior)
	value := h.session.binder.Value(w)
	h.engine.Define(variable, value)
	h.engine.Define(latestWarrior, value)
	bundle := display.Stack(render.Warrior(w), display.Note("It is in the variable "+variable+"."+note))
	return &bundle, nil
}

func (h *Host) canDeclare(name string) bool {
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
