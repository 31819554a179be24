package render

import (
	"html/template"
	"strings"
	"sync"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/mars/replay"
)

var fateTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Parse(
		`<div class="tex2jax_ignore mathjax_ignore" style="max-width:720px;margin:8px 0;padding-left:10px;line-height:1.5;border-left:4px solid {{.Color}}">` +
			`{{range .Spans}}{{.Words}}{{with .Code}}<code style="white-space:pre">{{.}}</code>{{end}}{{end}}</div>`))
})

// Explanation shows each fate as a paragraph, marked with its warrior's colour.
func Explanation(explanation *replay.Explanation) (display.Bundle, error) {
	type span struct{ Words, Code string }
	var html strings.Builder
	html.WriteString(display.Heading(explanation.Outcome).HTML)
	for _, fate := range explanation.Fates {
		var spans []span
		for rest := fate.Text; rest != ""; {
			var next span
			next.Words, rest, _ = strings.Cut(rest, "`")
			next.Code, rest, _ = strings.Cut(rest, "`")
			spans = append(spans, next)
		}
		err := fateTemplate().Execute(&html, struct {
			Color string
			Spans []span
		}{display.Hex(chart.Color(fate.Warrior)), spans})
		if err != nil {
			return display.Bundle{}, err
		}
	}
	return display.Bundle{Text: explanation.String(), HTML: html.String()}, nil
}
