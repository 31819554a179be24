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
	"github.com/corebook/corebook/script/internal/js/engine"
	"github.com/corebook/corebook/script/internal/js/syntax"
	"github.com/dop251/goja"
)

// runJavaScript runs a cell, unless it is a shell command of IPython.
func (h *Host) runJavaScript(c classifiedCell) (bundle *display.Bundle, err error) {
	err = h.session.failures.attempt(c.text, func() error {
		if name := h.shellCommand(c); name != "" {
			return fmt.Errorf("%s is not a variable, and ! runs no shell command here; use a terminal for that", name)
		}
		bundle, err = h.shown(h.session.RunCell(c.text))
		return err
	})
	return bundle, err
}

// shellCommand returns the name in a cell such as `!ls`, or "". That is JavaScript
// too, so it counts as a command only if no variable has the name.
func (h *Host) shellCommand(c classifiedCell) string {
	command, negated := strings.CutPrefix(c.text[startOfCode(c.text):], "!")
	if !negated || c.magic != nil {
		return ""
	}
	command = strings.TrimLeft(command, " ")
	name := command[:syntax.WordLength(command)]
	isCalled := strings.HasPrefix(command[len(name):], "(")
	if isCalled || !canDeclare(name) || h.session.Runtime.Get(name) != nil {
		return ""
	}
	return name
}

// shown returns what a cell with this value shows.
func (h *Host) shown(value goja.Value, err error) (*display.Bundle, error) {
	if err != nil || goja.IsUndefined(value) {
		return nil, err
	}
	bundle, err := h.session.binder.NewCall().Display(value)
	if err != nil {
		return nil, err
	}
	return &bundle, nil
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
		h.session.failures.fail(latestWarrior)
		words := strings.Join(c.magic[1:], " ")
		return nil, fmt.Errorf("%%%%redcode takes one word, the name of a variable; %q cannot be one", words)
	case len(c.magic) == 2:
		variable = c.magic[1]
		if name == "" {
			source.Name = variable
		}
	case h.session.isBuiltIn(variable):
		const advice = " %s is built in; a first line such as %%%%redcode my%s chooses another variable."
		variable, note = "", fmt.Sprintf(advice, variable, text.Capitalize(variable))
	case !canDeclare(variable):
		variable = ""
	}
	variable = cmp.Or(variable, latestWarrior)
	w, err := mars.Inspect(source, nil)
	if err != nil {
		h.session.failures.fail(variable, latestWarrior)
		return nil, engine.Failure(redcodeErrorName, err.Error())
	}
	h.session.failures.succeed(variable, latestWarrior)
	value := h.session.binder.Value(w)
	h.session.Define(variable, value)
	h.session.Define(latestWarrior, value)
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
