package helpers

import (
	"errors"
	"html/template"
	"strings"
	"sync"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// An exercise is the verdict on a student's answer.
type exercise struct {
	Title, Verdict, Hint string
	Solved               bool
}

func exerciseFunction() api.Function {
	title := api.Arg("title", api.String(), "Names the exercise in its verdict.")
	check := api.Arg("check", api.Func("() => any"),
		"If the answer is wrong, it throws, as `assert` does with its hint, or returns false, 0, null, NaN or an empty string.")
	solved := api.Option("solved", api.String(), "The words for a right answer.").Default("Solved.")
	unsolved := api.Option("unsolved", api.String(), "The words for a wrong one.").Default("Not solved yet.")
	failed := api.Option("failed", api.String(), "The hint if the answer's cell ended in an error.").
		Default("A cell ended in an error, so there is no answer to check. Mend your answer, and run it again.")
	missing := api.Option("missing", api.String(), "The hint if the check meets a name that no cell has defined.").
		Default("Run the cells above this one first, from the top. If you have, see that this name is spelt right.")
	return api.Function{
		Name:    "exercise",
		Doc:     "Checks a student's answer, and shows the verdict with a hint. A wrong answer throws nothing, so Run All goes on. While nbgrader grades, it fails the cell.",
		Example: `exercise("A short warrior", () => assert(classics.dwarf.length < 4, "Three instructions are enough."))`,
		Params:  api.Params{title, check, solved, unsolved, failed, missing},
		Run: api.Returns(func(c *api.Call) (*exercise, error) {
			e := &exercise{Title: title.From(c), Verdict: solved.From(c)}
			var err error
			restsOnFailure := c.Host.RestsOnFailure(func() { err = e.judge(c, check.From(c), missing.From(c)) })
			if err != nil {
				return nil, err
			}
			if restsOnFailure {
				e.Solved, e.Hint = false, failed.From(c)
			}
			if !e.Solved {
				e.Verdict = unsolved.From(c)
				c.Host.Unsolved(e.text())
			}
			return e, nil
		}),
	}
}

// judge runs a check. It returns an error only if that says nothing of the answer.
func (e *exercise) judge(c *api.Call, check api.Callback, missing string) error {
	result, err := check()
	if thrown, ok := errors.AsType[*goja.Exception](err); ok && c.Context.Err() == nil {
		e.Hint = hintIn(c, thrown.Value(), missing)
		return nil
	}
	if err != nil {
		return err
	}
	if native.IsPromise(result) {
		return errors.New("exercise: check returned a promise; it must not be async")
	}
	e.Solved = goja.IsUndefined(result) || result.ToBoolean() // A check that only asserts returns nothing.
	return nil
}

// hintIn returns what to tell a student whose check threw that value.
func hintIn(c *api.Call, thrown goja.Value, missing string) string {
	switch name, message := errorParts(c, thrown); name {
	case "", AssertionError:
		return message
	case referenceErrorName:
		return missing + "\n(" + message + ")"
	default:
		return name + ": " + message
	}
}

// errorParts returns the name and message of a thrown value. Only an Error has a name.
func errorParts(c *api.Call, thrown goja.Value) (name, message string) {
	object, ok := thrown.(*goja.Object)
	if !ok || object.ClassName() != "Error" {
		return "", c.Format(thrown)
	}
	return c.Printer.ErrorParts(object)
}

func exerciseClass() api.Class[*exercise] {
	return api.Class[*exercise]{
		Name: "Exercise", Doc: "The verdict on an answer.",
		Fields: []api.Member{
			api.Field("solved", "Whether the check passed.", func(e *exercise) bool { return e.Solved }),
			api.Field("hint", "What the check threw, if anything.", func(e *exercise) string { return e.Hint }),
		},
		Show: func(e *exercise, _ *api.Call) (display.Bundle, error) {
			var html strings.Builder
			err := exerciseBox().Execute(&html, e)
			return display.Bundle{Text: e.text(), HTML: html.String()}, err
		},
	}
}

func (e *exercise) text() string { return strings.TrimSpace(e.Heading() + "\n" + e.Hint) }

// Heading is the first line of the verdict.
func (e *exercise) Heading() string {
	mark := "✗ "
	if e.Solved {
		mark = "✓ "
	}
	return mark + e.Title + ": " + e.Verdict
}

// The text keeps the page's colour and the tint is translucent, so it suits any
// theme. The classes keep MathJax from typesetting the $ of Redcode.
var exerciseBox = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Parse(`<div class="tex2jax_ignore mathjax_ignore" style="padding:6px 12px;` +
		`{{if .Solved}}border-left:4px solid #009e73;background-color:rgba(0,158,115,0.1)` +
		`{{else}}border-left:4px solid #e69f00;background-color:rgba(230,159,0,0.1){{end}}">` +
		`<b>{{.Heading}}</b>{{with .Hint}}<div style="white-space:pre-wrap">{{.}}</div>{{end}}</div>`))
})
