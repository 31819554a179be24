package ipynb

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// FuzzMarkdown holds that no prose can put code on the page.
func FuzzMarkdown(f *testing.F) {
	f.Add("# a {#b}\n\n[a](javascript:b \"c\") ![d][e] <http://f>\n\n[e]: data:image/png,\"\n\n```g\"\n<i>\n```\n\n|a|b|\n|-|-|\n|<u x>|`c`|\n\n> 1. *a*\n   - ~~b~~")
	f.Add("<javascript:a> <JavaScript:a> [b](<java\tscript:a>) <a href=\"javascript:a\">\n\n<script>\na\n</script>\n\n2. c")
	f.Fuzz(func(t *testing.T, source string) {
		page := string(markdown(source, nil))
		for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
			token := tokens.Token()
			unsafe := token.Type == html.StartTagToken && token.Data == "script"
			for _, a := range token.Attr {
				unsafe = unsafe || !slices.Contains(strings.Fields("href src alt title align class start"), a.Key) ||
					a.Key == "href" && strings.HasPrefix(strings.ToLower(a.Val), "javascript:")
			}
			if unsafe {
				t.Fatalf("%s in %s", token, page)
			}
		}
	})
}
