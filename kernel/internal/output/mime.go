package output

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/corebook/corebook/display"
)

// The MIME types of a bundle's forms.
const (
	Text     = "text/plain"
	HTML     = "text/html"
	Markdown = "text/markdown"
	LaTeX    = "text/latex"
	PNG      = "image/png"
	Script   = "application/javascript"
)

// MIME is one output as messages and notebook files hold it.
type MIME struct {
	Data     map[string]string `json:"data"`
	Metadata Metadata          `json:"metadata"`
}

// Metadata is what an output holds besides its forms.
type Metadata struct {
	Picture Picture `json:"image/png,omitzero"`
	Seal    *Seal   `json:"corebook,omitempty"`
}

// Picture is the metadata of an image.
type Picture struct {
	Alt   string `json:"alt,omitempty"`
	Width int    `json:"width,omitempty"`
}

// ToMIME names each form that one of a bundle's Outputs has.
func ToMIME(b display.Bundle) MIME {
	m := MIME{Data: map[string]string{Text: b.Text}}
	forms := map[string]string{
		HTML: b.HTML, Markdown: b.Markdown, LaTeX: b.LaTeX,
		PNG: base64.StdEncoding.EncodeToString(b.PNG), Script: b.Script + hiding(b.Covers),
	}
	for mime, form := range forms {
		if form != "" {
			m.Data[mime] = form
		}
	}
	if len(b.PNG) > 0 {
		m.Metadata.Picture = Picture{b.Alt, b.Width}
	}
	m.Metadata.Seal = seal(b, m.Data)
	return m
}

// hiding is a script that hides the n outputs above its own, in JupyterLab and in its exported pages.
// It does so by a style, which stops applying if an update takes the script's output away.
func hiding(n int) string {
	if n == 0 {
		return ""
	}
	var above []string
	for i := range n {
		above = append(above, fmt.Sprintf("%s.corebook-covers-%d", strings.Repeat("+ * ", i+1), n))
	}
	const style = `<style class="corebook-covers-%d">.jp-OutputArea-child:has(%s) { display: none }</style>`
	return fmt.Sprintf("\nelement.insertAdjacentHTML('beforeend', '"+style+"');", n, strings.Join(above, ", "))
}
