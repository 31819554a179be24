package ipynb

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"sync"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/kernel/internal/output"
)

// A File is part of an exported notebook.
type File struct {
	Name string
	Data []byte
}

// Export returns a notebook that has been run as name.ipynb, as a page that needs
// no other file, name.html, and its pictures as name-CELL-N.png. Only the notebook
// has what is folded away, or tagged to be hidden or removed.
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

// shown returns the outputs that a page has, without those that only go on with the bundle before them.
func (c *Cell) shown() []Output {
	if c.hides("output") || c.metadata.Jupyter.OutputsHidden {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.Outputs), func(o Output) bool { return o.continues() || output.IsBar(o.Data) })
}

func (c *Cell) hidesSource() bool { return c.hides("input") || c.metadata.Jupyter.SourceHidden }

// hides reports whether a tag keeps a part of the cell, or all of it, from readers.
func (c *Cell) hides(part string) bool {
	for _, tag := range c.metadata.Tags {
		verb, what, _ := strings.Cut(strings.ReplaceAll(tag, "_", "-"), "-")
		if (verb == "remove" || verb == "hide") && (what == part || what == "cell") {
			return true
		}
	}
	return false
}

// sourcePart is the cell itself as a page shows it, which may be nothing.
func (c *Cell) sourcePart() display.Bundle {
	source := string(c.Source)
	format := cmp.Or(c.metadata.RawMIMEType, c.metadata.Format)
	switch {
	case c.hidesSource() || strings.TrimSpace(source) == "" || !c.known():
		return display.Bundle{}
	case c.Type == "code":
		return pagePart("source", source)
	case c.Type == "markdown" || format == "text/html" || format == "text/markdown":
		return pagePart("prose", markdown(source, c.attachments))
	case format == "" && !strings.HasPrefix(source, "---"):
		return pagePart("raw", source)
	}
	return display.Bundle{} // It is for another exporter, as LaTeX and front matter are.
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
{{define "raw"}}<div class="prose" style="white-space:pre-wrap">{{.}}</div>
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

func (nb *Notebook) hidesSource() bool { return slices.ContainsFunc(nb.Cells, (*Cell).hidesSource) }

func (nb *Notebook) page(title string) []byte {
	parts := []display.Bundle{pagePart("style", "")}
	for _, cell := range nb.Cells {
		parts = append(parts, cell.sourcePart())
		for _, o := range cell.shown() {
			bundle := o.wholeBundle()
			if cell.skipped() {
				bundle.HTML = "" // it was not made by this run, so it is not trusted
			}
			switch {
			case o.Type == errorOutput && nb.hidesSource(): // A traceback quotes code, of other cells too.
				bundle = pagePart("failure", o.ErrorName+": "+o.Message)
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
