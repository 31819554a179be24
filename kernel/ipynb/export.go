package ipynb

import (
	"fmt"
	"html/template"
	"slices"
	"strings"
	"sync"

	"github.com/corebook/corebook/display"
)

// A File is part of an exported notebook.
type File struct {
	Name string
	Data []byte
}

// Export returns a notebook that has been run as name.ipynb, as a page that needs
// no other file, name.html, and its pictures as name-CELL-N.png.
func (nb *Notebook) Export(name string) []File {
	files := []File{{name + ".ipynb", nb.Bytes()}, {name + ".html", nb.page(name)}}
	for i, cell := range nb.Cells {
		n := 0
		for _, o := range cell.shown() {
			if picture := o.wholeBundle().PNG; picture != nil {
				n++
				files = append(files, File{fmt.Sprintf("%s-%02d-%d.png", name, i+1, n), picture})
			}
		}
	}
	return files
}

// shown leaves out the outputs that only go on with the bundle before them.
func (c *Cell) shown() []Output {
	return slices.DeleteFunc(slices.Clone(c.Outputs), func(o Output) bool {
		return o.Type == displayOutput && o.whole == nil && o.stored == nil
	})
}

var pageParts = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Parse(`
{{define "style"}}<style>
pre { overflow-x: auto; margin: 8px 0 }
.source, .prose pre { background: #8881; border: 1px solid #8884; border-radius: 4px;
  padding: 8px 12px; margin-top: 20px }
.failure { background: #f002; padding: 8px 12px }
.prose { font-size: 16px; margin-top: 20px }
.prose img { max-width: 100% }
.prose table { border-collapse: collapse }
.prose th, .prose td { padding: 3px 10px }
.prose blockquote { border-left: 4px solid #8884; margin: 0; padding-left: 16px }
</style>
{{end}}
{{define "prose"}}<div class="prose">{{.}}</div>
{{end}}
{{define "source"}}<pre class="source"><code>{{.}}</code></pre>
{{end}}
{{define "failure"}}<pre class="failure">{{.}}</pre>
{{end}}`))
})

func pagePart[T string | template.HTML](name string, content T) display.Bundle {
	var html strings.Builder
	_ = pageParts().ExecuteTemplate(&html, name, content) // fixed templates, into memory
	return display.Bundle{HTML: html.String()}
}

func (nb *Notebook) page(title string) []byte {
	parts := []display.Bundle{pagePart("style", "")}
	for _, cell := range nb.Cells {
		switch {
		case cell.Type == "markdown":
			parts = append(parts, pagePart("prose", markdown(string(cell.Source), cell.attachments)))
		case strings.TrimSpace(string(cell.Source)) != "":
			parts = append(parts, pagePart("source", string(cell.Source)))
		}
		for _, o := range cell.shown() {
			bundle := o.wholeBundle()
			if cell.skipped() {
				bundle.HTML = "" // it was not made by this run, so it is not trusted
			}
			switch {
			case o.Type == errorOutput || o.Stream == display.Stderr:
				bundle = pagePart("failure", bundle.Text)
			case bundle.HTML == "" && bundle.Markdown != "":
				bundle = pagePart("prose", markdown(bundle.Markdown, nil))
			}
			parts = append(parts, bundle)
		}
	}
	return display.Page(title, display.Stack(parts...))
}
