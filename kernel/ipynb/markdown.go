package ipynb

import (
	"html"
	"html/template"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
)

// harmlessTag matches, once escaped, the bare tags that prose may use.
var harmlessTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`&lt;(/?(?:b|br|code|details|em|hr|i|kbd|p|pre|strong|sub|summary|sup|u)) ?/?&gt;`)
})

var htmlComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)<!--.*?-->`) })

// linkAttribute matches nothing else in a rendered page, as every quote in text is escaped.
var linkAttribute = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` (href|src)="[^"]*"`) })

// markdown renders prose. Other HTML in it stays text, and links cannot run code.
func markdown(source string, attachments map[string]map[string]Text) template.HTML {
	converter := goldmark.New(
		goldmark.WithExtensions(
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.Strikethrough, extension.Linkify,
		),
		// Links are vetted below, since goldmark's own check would drop an attached SVG.
		goldmark.WithRendererOptions(goldhtml.WithUnsafe(), renderer.WithNodeRenderers(util.Prioritized(escapedHTML{}, 0))),
	)
	var out strings.Builder
	_ = converter.Convert([]byte(source), &out) // A builder does not fail.
	return template.HTML(linkAttribute().ReplaceAllStringFunc(out.String(), func(attribute string) string {
		name, quoted, _ := strings.Cut(attribute, "=")
		link := destination(html.UnescapeString(strings.Trim(quoted, `"`)), attachments)
		return name + `="` + html.EscapeString(link) + `"`
	}))
}

// escapedHTML renders the HTML in prose as text, except for harmless tags and comments.
type escapedHTML struct{}

func (e escapedHTML) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(ast.KindHTMLBlock, e.render)
	registry.Register(ast.KindRawHTML, e.render)
}

func (escapedHTML) render(out util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	var raw []byte
	switch node := node.(type) {
	case *ast.RawHTML:
		raw = node.Segments.Value(source)
	case *ast.HTMLBlock:
		raw = node.Lines().Value(source)
		if node.HasClosure() {
			raw = append(raw, node.ClosureLine.Value(source)...)
		}
	}
	escaped := html.EscapeString(htmlComment().ReplaceAllString(string(raw), ""))
	_, err := out.WriteString(harmlessTag().ReplaceAllString(escaped, "<$1>"))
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
