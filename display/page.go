package display

import (
	"html/template"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Page is a standalone HTML document that shows a bundle.
func Page(title string, b Bundle) []byte {
	return []byte(render("page", struct {
		Title string
		Body  template.HTML
	}{title, template.HTML(withRealTables(b.fragment()))}))
}

// withRealTables gives our tables the tags that a notebook cannot use, so that a
// spreadsheet can read them from a page. All else stays as it is.
func withRealTables(fragment string) string {
	tags := map[string]string{"table": "table", "row": "tr", "columnheader": "th", "cell": "td"}
	var out strings.Builder
	var open []string // the tags to close, within a table
	for tokens := html.NewTokenizer(strings.NewReader(fragment)); tokens.Next() != html.ErrorToken; {
		raw := string(tokens.Raw()) // Token unescapes these bytes in place, so they are copied first.
		token := tokens.Token()
		ours := token.Data == "code" && slices.Contains(token.Attr, html.Attribute{Key: "role", Val: "table"})
		switch {
		case token.Type == html.StartTagToken && (ours || len(open) > 0):
			if len(token.Attr) > 0 && token.Attr[0].Key == "role" {
				token.Data, token.Attr = tags[token.Attr[0].Val], token.Attr[1:]
			}
			open, raw = append(open, token.Data), token.String()
		case token.Type == html.EndTagToken && len(open) > 0:
			open, raw = open[:len(open)-1], "</"+open[len(open)-1]+">"
		}
		out.WriteString(raw)
	}
	return out.String()
}
