// Package output binds display, console and input.
package output

import (
	"errors"
	"io"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// Display is the API that shows values and asks for input.
func Display() api.Section {
	wait := api.Option("wait", api.Bool(), "Keeps the old output until there is new, so that an animation does not flicker.").Default(false)
	id := api.Arg("id", api.String(), "The id that it was shown with.")
	value := api.Arg("value", api.Any(), "What to show in its place.")
	return api.Section{
		Title: "Output and input",
		Functions: []api.Function{
			displayFunction(),
			{
				Name: "display.update", Doc: "Replaces something that was shown with an id, even by an earlier cell.",
				Example: "display(\"working\", {id: \"status\"})\ndisplay.update(\"status\", \"done\")",
				Params:  api.Params{id, value},
				Run: api.Does(func(c *api.Call) error {
					bundle, err := displayed(c, value.From(c))
					if err == nil {
						c.Out.Update(id.From(c), bundle)
					}
					return err
				}),
			},
			{
				Name: "display.clear", Doc: "Empties the cell's output.",
				Example: "display(\"soon gone\")\ndisplay.clear()",
				Params:  api.Params{wait},
				Run:     api.Does(func(c *api.Call) error { c.Out.Clear(wait.From(c)); return nil }),
			},
			markupFunction("display.html", "Shows HTML as it is. Do not put text from others in it, such as a warrior's name.", `display.html("<b>Round 1</b>")`,
				func(text string) display.Bundle { return display.Bundle{Text: text, HTML: text} }),
			markupFunction("display.markdown", "Shows Markdown.", `display.markdown("**Round 1**")`,
				func(text string) display.Bundle { return display.Bundle{Text: text, Markdown: text} }),
			inputFunction(),
		},
		Classes: []api.AnyClass{api.Class[display.Bundle]{
			Name: "Display", Doc: "Something to show, such as a page of help.",
			Fields: []api.Member{api.Field("text", "Its form for a terminal.", func(b display.Bundle) string { return b.Text })},
			Show:   func(b display.Bundle, _ *api.Call) (display.Bundle, error) { return b, nil },
		}},
	}
}

func displayFunction() api.Function {
	values := api.Rest("values", api.Any(), "What to show. After one value, `{id: \"name\"}` names it: showing that id again in the cell replaces it.")
	return api.Function{
		Name: "display", Doc: "Shows values as a cell shows its last, with tables and pictures, from anywhere in the cell.",
		Example: "for (const w of [classics.imp, classics.dwarf]) display(w)",
		Params:  api.Params{values},
		Run: api.Does(func(c *api.Call) error {
			values, id := values.From(c), ""
			if fromForEach(values) {
				values = values[:1]
			}
			// Not an Option, since any other object is a value to show.
			if len(values) == 2 && api.IsPlainObject(values[1]) {
				last := values[1].(*goja.Object)
				if slices.Equal(last.Keys(), []string{"id"}) && goja.IsString(last.Get("id")) {
					values, id = values[:1], last.Get("id").String()
				}
			}
			for _, value := range values {
				bundle, err := displayed(c, value)
				if err != nil {
					return err
				}
				c.Out.Display(id, bundle)
			}
			return nil
		}),
	}
}

// fromForEach recognises the element, index and array of results.forEach(display).
func fromForEach(values []goja.Value) bool {
	return len(values) == 3 && goja.IsNumber(values[1]) && native.IsArray(values[2]) &&
		native.Element(values[2].(*goja.Object), values[1].ToInteger()).SameAs(values[0])
}

// displayed is Call.Display, but for a string, which needs no quotes here.
func displayed(c *api.Call, value goja.Value) (display.Bundle, error) {
	if goja.IsString(value) {
		return display.Bundle{Text: c.Format(value)}, nil
	}
	return c.Display(value)
}

func markupFunction(name, doc, example string, bundle func(string) display.Bundle) api.Function {
	text := api.Arg("text", api.String(), "What to show.")
	id := api.Option("id", api.String(), "Names the output. Showing that id again in the cell replaces it.")
	show := api.Does(func(c *api.Call) error {
		c.Out.Display(id.From(c), bundle(text.From(c)))
		return nil
	})
	return api.Function{Name: name, Doc: doc, Example: example, Params: api.Params{text, id}, Run: show}
}

func inputFunction() api.Function {
	prompt := api.Arg("prompt", api.String(), "The question.").Optional()
	password := api.Option("password", api.Bool(), "Hides what is typed.").Default(false)
	return api.Function{
		Name: "input", Doc: "Asks for a line of text. In a script it reads a line of standard input, and returns null at its end.",
		Example: `const step = Number(input("Step? "))`,
		Params:  api.Params{prompt, password},
		Run: api.Returns(func(c *api.Call) (*string, error) {
			line, err := c.Out.Input(prompt.From(c), password.From(c))
			if errors.Is(err, io.EOF) {
				return nil, nil
			}
			return &line, err
		}),
	}
}
