package render

import (
	"html/template"
	"slices"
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
func Explanation(explanation *replay.Explanation) display.Bundle {
	html := display.Heading(explanation.Outcome).HTML
	for _, fate := range explanation.Fates {
		html += fateParagraph(fate).HTML
	}
	return display.Bundle{Text: explanation.String(), HTML: html}
}

func fateParagraph(fate replay.Fate) display.Bundle {
	type span struct{ Words, Code string }
	var spans []span
	for pair := range slices.Chunk(fate.Spans, 2) {
		spans = append(spans, span{pair[0], strings.Join(pair[1:], "")})
	}
	var html strings.Builder
	_ = fateTemplate().Execute(&html, struct { // It has only strings to write, and a builder does not fail.
		Color string
		Spans []span
	}{display.Hex(chart.Color(fate.Warrior)), spans})
	return display.Bundle{Text: fate.Text, HTML: html.String()}
}
