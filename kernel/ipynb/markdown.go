package ipynb

import (
	"html"
	"html/template"
	"io"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer"
	goldhtml "github.com/yuin/goldmark/v2/renderer/html"
)

// harmlessTag matches, once escaped, the bare tags that prose may use.
var harmlessTag = pattern(`&lt;(/?(?:b|br|code|details|em|hr|i|kbd|p|pre|strong|sub|summary|sup|u)) ?/?&gt;`)

var htmlComment = pattern(`(?s)<!--.*?-->`)

// linkAttribute matches nothing else in a rendered page, as every quote in text is escaped.
var linkAttribute = pattern(` (href|src)="[^"]*"`)

// markdown renders prose. Other HTML in it stays text, and links cannot run code.
func markdown(source string, attachments map[string]map[string]Text) template.HTML {
	reader := parser.New(
		parser.WithExtensions(extension.NewTableParser(), extension.NewStrikethroughParser(), extension.NewLinkifyParser()),
	)
	writer := goldhtml.New(
		goldhtml.WithExtensions(
			extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.NewStrikethroughHTMLRenderer(),
		),
		goldhtml.WithNodeRenderer(ast.KindHTMLBlock, goldhtml.NodeRendererFunc(escapeHTML)),
		goldhtml.WithNodeRenderer(ast.KindRawHTML, goldhtml.NodeRendererFunc(escapeHTML)),
		goldhtml.WithUnsafe(), // Links are vetted below, since goldmark's own check would drop an attached SVG.
	)
	var out strings.Builder
	_ = writer.Render(&out, []byte(source), reader.Parse([]byte(source))) // A builder does not fail.
	return template.HTML(linkAttribute().ReplaceAllStringFunc(out.String(), func(attribute string) string {
		name, quoted, _ := strings.Cut(attribute, "=")
		link := destination(html.UnescapeString(strings.Trim(quoted, `"`)), attachments)
		return name + `="` + html.EscapeString(link) + `"`
	}))
}

// escapeHTML renders the HTML in prose as text, except for harmless tags and comments.
func escapeHTML(w io.Writer, source []byte, node ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	var raw string
	switch node := node.(type) {
	case *ast.RawHTML:
		raw = node.Value.Str(source)
	case *ast.HTMLBlock:
		raw = node.Value.Str(source)
	}
	escaped := html.EscapeString(htmlComment().ReplaceAllString(raw, ""))
	_, err := io.WriteString(w, harmlessTag().ReplaceAllString(escaped, "<$1>"))
	return ast.WalkContinue, err
}

// destination returns a link that is safe to follow, with an attachment inside it.
func destination(link string, attachments map[string]map[string]Text) string {
	const nowhere = "#"
	parsed, err := url.Parse(strings.TrimSpace(link))
	if err != nil {
		return nowhere
	}
	switch {
	case parsed.Scheme == "attachment":
		name, _ := url.PathUnescape(parsed.Opaque)
		for _, mime := range slices.Sorted(maps.Keys(attachments[name])) {
			if strings.HasPrefix(mime, "image/") {
				return "data:" + mime + ";base64," + string(attachments[name][mime])
			}
		}
	case slices.Contains([]string{"", "http", "https", "mailto"}, parsed.Scheme),
		parsed.Scheme == "data" && strings.HasPrefix(parsed.Opaque, "image/"):
		return parsed.String()
	}
	return nowhere
}
