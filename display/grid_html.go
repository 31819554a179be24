package display

import (
	"fmt"
	"html"
	"image/color"
	"strings"
)

// html writes text that lines up, which styles make a table, since a sanitised export
// prints "<tbody>" above any real one. The classes and colours are as in layout.html.
func (g grid) html() string {
	var out strings.Builder
	out.WriteString(`<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto"><pre style="margin:8px 0">` +
		`<code role="table" style="display:table;border-collapse:collapse;white-space:normal;word-break:normal;` +
		`font-family:system-ui,sans-serif;font-size:1em;line-height:1.4">`)
	for i, row := range g.rows {
		switch {
		case i == 0:
			out.WriteString(`<span role="row" style="display:table-row;border-bottom:1px solid #888">`)
		case i%2 == 0:
			out.WriteString("\n" + `<span role="row" style="display:table-row;background-color:rgba(128,128,128,0.08)">`)
		default:
			out.WriteString("\n" + `<span role="row" style="display:table-row">`)
		}
		for _, c := range row {
			out.WriteString(c.html(i == 0))
		}
		out.WriteString("</span>")
	}
	return out.String() + "</code></pre></div>"
}

func (c shownCell) html(header bool) string {
	const short = 24 // So many characters are better kept on one line, as a name is.
	role, style, content := "cell", "display:table-cell;padding:3px 10px", html.EscapeString(c.text)
	if c.right {
		style += ";text-align:right"
	}
	switch {
	case header:
		role = "columnheader"
	case c.kind == code:
		style += ";font-family:monospace"
		content = phrases(c.text)
	case c.right || c.width <= short:
		style += ";white-space:nowrap"
	}
	if c.strong {
		content = "<b>" + content + "</b>"
	}
	if c.swatch.A != 0 {
		const swatch = `<span style="display:inline-block;width:9px;height:9px;margin-right:6px;background-color:%s"></span>`
		content = fmt.Sprintf(swatch, Hex(c.swatch)) + content
	}
	return strings.Repeat(" ", c.before) + `<span role="` + role + `" style="` + style + `">` + content + "</span>"
}

// phrases writes code so that a line may break only after a semicolon and before an arrow.
func phrases(code string) string {
	if code == "" {
		return ""
	}
	const start, end = `<span style="white-space:pre">`, "</span>"
	lines := strings.ReplaceAll(strings.ReplaceAll(code, "; ", ";\n"), " → ", "\n→ ")
	return start + strings.ReplaceAll(html.EscapeString(lines), "\n", end+" "+start) + end
}

// Hex writes a colour for CSS.
func Hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
