package ipynb

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"golang.org/x/net/html"
)

// A meaning is what a cell's outputs say to a reader.
type meaning struct {
	text     string
	richText string   // the words of the HTML and Markdown
	pictures [][]byte // encoded, those inside HTML too
}

func meaningOf(outputs []Output) meaning {
	var m meaning
	var text, rich strings.Builder
	for len(outputs) > 0 {
		o, n := outputs[0], 1
		switch o.Type {
		case streamOutput:
			var printed strings.Builder
			for n = 0; n < len(outputs) && outputs[n].Type == streamOutput && outputs[n].Stream == o.Stream; n++ {
				printed.WriteString(string(outputs[n].Text))
			}
			for line := range strings.Lines(printed.String()) {
				if o.Stream == display.Stderr {
					text.WriteString("stderr: ")
				}
				text.WriteString(asShown(line) + "\n")
			}
		case errorOutput:
			text.WriteString(o.ErrorName + ": " + o.Message + "\n")
		default:
			bundle := o.Bundle()
			if bundle.Text != "" {
				text.WriteString(bundle.Text + "\n")
			}
			if bundle.Markdown != "" {
				rich.WriteString(bundle.Markdown + "\n")
			}
			if bundle.PNG != nil {
				m.pictures = append(m.pictures, bundle.PNG)
			}
			m.pictures = append(m.pictures, readHTML(bundle.HTML, &rich)...)
		}
		outputs = outputs[n:]
	}
	m.text, m.richText = text.String(), rich.String()
	return m
}

// asShown carries out a line's carriage returns and backspaces. JupyterLab does
// so before it stores a stream, and nbconvert does not.
func asShown(line string) string {
	line = strings.TrimSuffix(line, "\n")
	if !strings.ContainsAny(line, "\r\b") {
		return line
	}
	var shown []rune
	column := 0
	for _, r := range line {
		switch {
		case r == '\r':
			column = 0
		case r == '\b' && column > 0:
			column--
			shown = slices.Delete(shown, column, column+1)
		case r == '\b':
		case column < len(shown):
			shown[column] = r
			column++
		default:
			shown = append(shown, r)
			column++
		}
	}
	return string(shown)
}

// readHTML writes a fragment's visible words, and returns its embedded pictures.
func readHTML(fragment string, words *strings.Builder) (pictures [][]byte) {
	tokens, hidden := html.NewTokenizer(strings.NewReader(fragment)), false
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		if token.Type == html.TextToken {
			if text := strings.Fields(token.Data); !hidden && len(text) > 0 {
				words.WriteString(strings.Join(text, " ") + "\n")
			}
			continue
		}
		hidden = token.Type == html.StartTagToken && (token.Data == "script" || token.Data == "style")
		for _, attribute := range token.Attr {
			if _, encoded, ok := strings.Cut(attribute.Val, ";base64,"); ok && token.Data == "img" && attribute.Key == "src" {
				picture, _ := base64.StdEncoding.DecodeString(encoded) // reported when it is compared
				pictures = append(pictures, picture)
			}
		}
	}
	return pictures
}
