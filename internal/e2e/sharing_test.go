package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
)

// A kind is a cell with one kind of result, and what every reader must get of it.
type kind struct {
	source   string
	words    string // from its tables or prose
	pictures int
}

const shortMatch = `match(classics.gnom, classics.gnom, {rounds: 1234, seed: 1})`

func everyKind() []kind {
	return []kind{
		{"%%redcode odd\n;name Größe_50% & $x^2 {小龙}\nMOV 0, 1", "MOV.I", 0},
		{"const b = battle(classics.gnom, classics.knirps, {at: 3000})\nb", "", 1},
		{"b.snapshot(10)", "", 1},
		{"b.explain()", "Knirps", 0},
		{shortMatch, "1,234 rounds", 1},
		{"const three = [classics.dwarf, classics.mice, odd]\ntournament(three, {rounds: 11, seed: 1})", "11 rounds", 1},
		{"benchmark(classics.paper, three, {rounds: 12, seed: 1})", "12 rounds", 1},
		{`save("in/a.red", odd); grade("in", [classics.imp], {rounds: 13, seed: 1})`, "13 rounds", 1},
		{"table(range(0, 30).map(i => ({i, square: i * i * 1001, words: '[a] -- b '.repeat(i % 9)})))", "841,841", 0},
		{"plot([3, 1, 4, 1, 5])", "", 1},
		{`exercise("Bombs", () => assert(false, "Aim further."))`, "Aim further.", 0},
		{`display("soon", {id: "a"}); console.log("later")
display(match(odd, odd, {rounds: 14, seed: 1}), {id: "a"}); display("soon", {id: "b"})`, "14 rounds", 1},
		{`display.update("b", match(odd, odd, {rounds: 15, seed: 1}))`, "15 rounds", 1},
	}
}

func (w *workspace) writeEveryKind(name string) {
	var sources []string
	for _, k := range everyKind() {
		sources = append(sources, k.source)
	}
	w.writeNotebook(name, sources...)
}

// wantEveryKind checks what a reader is shown: the words, and how many pictures or players.
func wantEveryKind(t testing.TB, words string, pictures int) {
	t.Helper()
	want := 0
	for _, k := range everyKind() {
		fixture.WantAll(t, words, k.words)
		want += k.pictures
	}
	if pictures != want {
		t.Errorf("there are %d pictures, want %d", pictures, want)
	}
	markup := regexp.MustCompile(`</?[a-z]+[ >]|style=|base64|[A-Za-z0-9+/]{100}|document\.|\\noindent|\\par\b`)
	if at := markup.FindStringIndex(words); at != nil {
		t.Errorf("markup is shown as text: %.200s", words[at[0]:])
	}
}

// wantEveryKindShown checks the elements that a selector finds on the open page.
func (b *browser) wantEveryKindShown(selector string, players int) {
	b.Helper()
	all := func(inner string) string {
		return fmt.Sprintf("[...document.querySelectorAll(%q)]", selector+inner)
	}
	b.await(fmt.Sprint(all(" .corebook-player"), ".filter(p => p.shadowRoot).length === ", players))
	pictures := all(" img") + ".filter(i => i.checkVisibility())"
	b.await(pictures + ".every(i => i.naturalWidth > 400)")
	words := evaluate[string](b, all("")+`.map(e => e.innerText).join("\n")`)
	wantEveryKind(b, words, evaluate[int](b, pictures+".length")+players)
}

func TestEveryExportShowsEveryKind(t *testing.T) {
	w := newWorkspace(t, "jupyter-nbconvert")
	w.writeEveryKind("kinds.ipynb")
	w.run("jupyter-nbconvert", "--execute", "--inplace", "kinds.ipynb")
	w.convert("--no-input", "kinds.ipynb", "--to=html", "--output=whole")
	w.convert("--no-input", "kinds.ipynb", "--to=html", "--output=sanitised", "--sanitize-html")
	w.convert("--no-input", "kinds.ipynb", "--to=markdown", "--output=prose")
	w.convert("--no-input", "kinds.ipynb", "--to=latex", "--output=print")
	w.run(w.corebook, "run", "--check", "kinds.ipynb", "--out", "out")

	// Markdown is read as a code host reads it, with neither styles nor scripts.
	w.write("strip.py", []byte(`import bleach, mistune
page = mistune.html(open("prose.md", encoding="utf-8").read())
page = bleach.clean(page, tags=["div", "p", "pre", "code", "b", "img"], attributes=["src"], strip=True)
open("stripped.html", "w", encoding="utf-8").write('<meta charset="utf-8">' + page)`))
	w.run(w.python("bleach", "mistune"), "strip.py")

	for page, players := range map[string]int{"whole": 1, "sanitised": 0, "stripped": 0, "out/kinds": 1} {
		t.Run(page, func(t *testing.T) {
			b := newBrowser(t)
			b.open(w.fileURL(page + ".html"))
			b.wantEveryKindShown("body", players)
			b.resize(1100, 9000) // for the screenshot to hold it all
			b.screenshot("kinds-" + filepath.Base(page))
		})
	}
	t.Run("latex", func(t *testing.T) {
		_, body, _ := strings.Cut(string(w.read("print.tex")), `\begin{document}`)
		words := regexp.MustCompile(`\\[a-zA-Z]+(0pt)?|[{}]`).ReplaceAllString(body, "")
		wantEveryKind(t, words, strings.Count(body, `\adjustimage`))
	})
}

func TestLabShowsEveryKind(t *testing.T) {
	w := newWorkspace(t)
	w.writeEveryKind("kinds.ipynb")
	w.run(w.corebook, "run", "kinds.ipynb", "--out", "out")
	w.write("kinds.ipynb", w.read("out/kinds.ipynb"))
	l := w.openLab("kinds.ipynb")
	// Lab draws only the cells in its window.
	l.resize(1280, 12000)
	l.await(cell(len(everyKind())-2) + `.innerText.includes("15 rounds")`)
	l.wantEveryKindShown(".jp-OutputArea", 0)
	l.screenshot("kinds-untrusted")

	l.runAll()
	l.await(cell(len(everyKind())-1) + `.querySelector("img")`)
	l.wantEveryKindShown(".jp-OutputArea", 1)
	l.screenshot("kinds-trusted")
	l.command("docmanager:save")
	w.run(w.corebook, "run", "--check", "kinds.ipynb")
}
