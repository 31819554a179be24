package display

import (
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"slices"
	"strings"
	"sync"

	"github.com/corebook/corebook/internal/text"
)

// An untrusted notebook keeps only inline styles. They set no colour but grey
// with transparency, so the theme's own text and background show through.
//
//go:embed layout.html
var layout string

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Parse(layout))
})

func render(name string, data any) string {
	var out strings.Builder
	if err := templates().ExecuteTemplate(&out, name, data); err != nil {
		panic(err) // the templates and their data are both ours
	}
	return out.String()
}

// Heading is a line in bold.
func Heading(s string) Bundle { return line("heading", `\bfseries`, s) }

// Paragraph is a line of ordinary text.
func Paragraph(s string) Bundle { return line("paragraph", "", s) }

// Note is a line of small print.
func Note(s string) Bundle { return line("note", `\footnotesize`, s) }

// line sets s with a template and in a style of LaTeX. Without words it is empty, and a Stack leaves it out.
func line(name, style, s string) Bundle {
	if s == "" {
		return Bundle{}
	}
	s = text.Printable(s)
	return Bundle{Text: s, HTML: render(name, s), LaTeX: latexParagraph(style, latexWords(s))}
}

// Stack shows its parts one below the other. Its HTML is that of a page, with the
// pictures inside, and the first of those is also its PNG. A part with no Text is
// left out of the text, and an empty part out of everything.
func Stack(parts ...Bundle) Bundle {
	var stack Bundle
	var texts, html []string
	var shown []Bundle
	for _, part := range parts {
		fragment := part.fragment()
		if fragment == "" {
			continue
		}
		if part.Text != "" {
			// Single lines sit together; anything taller stands apart.
			if n := len(texts); n > 0 && strings.Contains(texts[n-1]+part.Text, "\n") {
				texts = append(texts, "")
			}
			texts = append(texts, strings.TrimRight(part.Text, "\n"))
		}
		shown, html = append(shown, part), append(html, fragment)
		if stack.PNG == nil {
			stack.PNG, stack.Alt, stack.Width = part.PNG, part.Alt, part.Width
		}
	}
	stack.Text, stack.HTML = strings.Join(texts, "\n"), strings.Join(html, "")
	if slices.ContainsFunc(shown, Bundle.standsApart) {
		stack.parts = shown
		return stack
	}
	var latex strings.Builder
	for _, part := range shown {
		latex.WriteString(part.typeset())
	}
	stack.LaTeX = latex.String()
	return stack
}

// Interactive shows a fragment of HTML, with any tags and scripts, wherever scripts
// may run. Everywhere else it shows standIn, and perhaps a hint at what is missing.
func Interactive(html string, standIn Bundle, hint string) Bundle {
	quoted, _ := json.Marshal(html) // A string does not fail, and no tag is left in it to end a script.
	script := Bundle{
		Text:   hint,
		Script: "element.append(document.createRange().createContextualFragment(" + string(quoted) + "));",
		Covers: len(standIn.Outputs()),
	}
	whole := Bundle{Text: standIn.Text, PNG: standIn.PNG, Alt: standIn.Alt, Width: standIn.Width}
	whole.HTML = render("stand-in", template.HTML(standIn.fragment())) + html
	whole.parts = []Bundle{standIn, script}
	return whole
}

// fragment is the richest form of a bundle, as HTML.
func (b Bundle) fragment() string {
	switch {
	case b.HTML != "":
		return b.HTML
	case b.PNG != nil:
		return render("picture", struct {
			Bundle
			Source template.URL
		}{b, template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(b.PNG))})
	case b.Text != "":
		// In an export to Markdown, a blank line would end the HTML.
		return strings.ReplaceAll(render("text", b.Text), "\n\n", "\n&#10;")
	}
	return ""
}
