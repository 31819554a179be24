package display

import (
	_ "embed"
	"encoding/base64"
	"html/template"
	"strings"
	"sync"

	"github.com/corebook/corebook/internal/text"
)

// An untrusted notebook keeps only inline styles. They set no colour but grey
// with transparency, so the theme's own text and background show through.
//
//go:embed layout.html
var layout string

var templates = sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(layout)) })

func render(name string, data any) string {
	var out strings.Builder
	if err := templates().ExecuteTemplate(&out, name, data); err != nil {
		panic(err) // the templates and their data are both ours
	}
	return out.String()
}

// Heading is a line in bold.
func Heading(s string) Bundle {
	s = text.Printable(s)
	return Bundle{Text: s, HTML: render("heading", s)}
}

// Paragraph is a line of ordinary text.
func Paragraph(s string) Bundle {
	s = text.Printable(s)
	return Bundle{Text: s, HTML: render("paragraph", s)}
}

// Note is a line of small print.
func Note(s string) Bundle {
	s = text.Printable(s)
	return Bundle{Text: s, HTML: render("note", s)}
}

// Stack shows its parts one below the other. Pictures go inside the HTML, and
// the first is also the result's PNG. A part with no Text is left out of the
// text, and an empty part out of everything.
func Stack(parts ...Bundle) Bundle {
	var stack Bundle
	var text, html []string
	for _, part := range parts {
		if part.Text != "" {
			// Single lines sit together; anything taller stands apart.
			if n := len(text); n > 0 && strings.Contains(text[n-1]+part.Text, "\n") {
				text = append(text, "")
			}
			text = append(text, strings.TrimRight(part.Text, "\n"))
		}
		html = append(html, part.fragment())
		if stack.PNG == nil {
			stack.PNG, stack.Alt, stack.Width = part.PNG, part.Alt, part.Width
		}
	}
	stack.Text, stack.HTML = strings.Join(text, "\n"), strings.Join(html, "")
	return stack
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
		return render("text", b.Text)
	}
	return ""
}

// Page is a standalone HTML document that shows a bundle.
func Page(title string, b Bundle) []byte {
	return []byte(render("page", struct {
		Title string
		Body  template.HTML
	}{title, template.HTML(b.fragment())}))
}
