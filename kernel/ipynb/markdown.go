package ipynb

import (
	"bytes"
	"html"
	"html/template"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	// Of the Markdown libraries, this one adds least to the start of every process.
	"github.com/russross/blackfriday/v2"
)

// harmlessTag matches, once escaped, the bare tags that prose may use.
var harmlessTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`&lt;(/?(?:b|br|code|details|em|hr|i|kbd|p|pre|strong|sub|summary|sup|u)) ?/?&gt;`)
})

var htmlComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)<!--.*?-->`) })

// markdown renders prose. Other HTML in it stays text, and links cannot run code.
func markdown(source string, attachments map[string]map[string]Text) template.HTML {
	const extensions = blackfriday.NoIntraEmphasis | blackfriday.Tables | blackfriday.FencedCode |
		blackfriday.Autolink | blackfriday.Strikethrough | blackfriday.SpaceHeadings |
		blackfriday.BackslashLineBreak | blackfriday.NoEmptyLineBeforeBlock
	document := blackfriday.New(blackfriday.WithExtensions(extensions)).Parse(asBlackfridayWants(source))
	renderer := blackfriday.NewHTMLRenderer(blackfriday.HTMLRendererParameters{})
	var out bytes.Buffer
	document.Walk(func(node *blackfriday.Node, entering bool) blackfriday.WalkStatus {
		switch {
		case !entering:
		case node.Type == blackfriday.HTMLBlock || node.Type == blackfriday.HTMLSpan:
			raw := htmlComment().ReplaceAllString(string(node.Literal), "")
			node.Literal = []byte(harmlessTag().ReplaceAllString(html.EscapeString(raw), "<$1>"))
		case node.Type == blackfriday.CodeBlock:
			node.Info = nil // it would go into an attribute unescaped
		case node.Type == blackfriday.Link || node.Type == blackfriday.Image:
			node.Destination = []byte(destination(html.UnescapeString(string(node.Destination)), attachments))
		}
		return renderer.RenderNode(&out, node, entering)
	})
	return template.HTML(out.String())
}

// asBlackfridayWants ends each line with a line feed, and gives the rule under a
// table's head three dashes a column, where Jupyter is content with one.
func asBlackfridayWants(source string) []byte {
	var out []byte
	fenced := false
	for line := range strings.Lines(source) {
		line = strings.TrimRight(line, "\r\n")
		fenced = fenced != strings.HasPrefix(strings.TrimSpace(line), "```")
		if !fenced && strings.Contains(line, "|") && strings.Trim(line, "|-: ") == "" {
			line = strings.ReplaceAll(line, "-", "---")
		}
		out = append(out, line+"\n"...)
	}
	return out
}

// destination returns a link that is safe to follow, with an attachment inside
// it. It is escaped because the renderer unescapes it.
func destination(link string, attachments map[string]map[string]Text) string {
	const nowhere = "#" // the renderer cannot take an empty link
	parsed, err := url.Parse(strings.TrimSpace(link))
	if err != nil || parsed.String() == "" {
		return nowhere
	}
	switch {
	case parsed.Scheme == "attachment":
		name, _ := url.PathUnescape(parsed.Opaque)
		for _, mime := range slices.Sorted(maps.Keys(attachments[name])) {
			if strings.HasPrefix(mime, "image/") {
				return html.EscapeString("data:" + mime + ";base64," + string(attachments[name][mime]))
			}
		}
	case slices.Contains([]string{"", "http", "https", "mailto"}, parsed.Scheme),
		parsed.Scheme == "data" && strings.HasPrefix(parsed.Opaque, "image/"):
		return html.EscapeString(parsed.String())
	}
	return nowhere
}
