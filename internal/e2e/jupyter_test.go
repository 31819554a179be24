package e2e

import (
	"bytes"
	"encoding/json"
	"image/color"
	"image/png"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/corebook/corebook/kernel/ipynb"
	"github.com/corebook/corebook/notebooks"
)

const gnomLesson = "03-gnom.ipynb"

func (w *workspace) writeLesson(name string) {
	w.Helper()
	lesson, err := notebooks.Course.ReadFile(name)
	must(w, err)
	w.write(name, lesson)
}

func (w *workspace) notebook(name string) *ipynb.Notebook {
	w.Helper()
	nb, err := ipynb.Parse(w.read(name))
	must(w, err)
	return nb
}

func (w *workspace) runPython(script string, modules []string, args ...string) (stdout, stderr string) {
	w.Helper()
	path, err := filepath.Abs(filepath.Join("testdata", script))
	must(w, err)
	return w.runWithStderr(w.python(modules...), append([]string{path}, args...)...)
}

// textOf joins the text of cells' outputs.
func textOf(cells ...*ipynb.Cell) string {
	var text strings.Builder
	for _, cell := range cells {
		for _, output := range cell.Outputs {
			text.WriteString(output.Bundle().Text)
		}
	}
	return text.String()
}

func wantAll(t testing.TB, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%.3000s", want, text)
		}
	}
}

func colours(t *testing.T, data []byte) int {
	picture, err := png.Decode(bytes.NewReader(data))
	must(t, err)
	seen := map[color.Color]bool{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			seen[picture.At(x, y)] = true
		}
	}
	return len(seen)
}

func TestNbconvertRunsTheGnomLesson(t *testing.T) {
	w := newWorkspace(t, "jupyter-nbconvert")
	w.writeLesson(gnomLesson)
	w.run("jupyter-nbconvert", "--execute", "--to=notebook", "--output=ran", gnomLesson)
	nb := w.notebook("ran.ipynb")
	wantAll(t, textOf(nb.Cells...), "3,594", "4,798", "11,986")
	snapshots := 0
	for _, cell := range nb.Cells {
		n := len(cell.Outputs)
		if n > 0 && strings.Contains(string(cell.Source), ".snapshot(") && cell.Outputs[n-1].Bundle().PNG != nil {
			snapshots++
			if n := colours(t, cell.Outputs[n-1].Bundle().PNG); n < 4 {
				t.Errorf("a snapshot has only %d colours", n)
			}
		}
	}
	if snapshots == 0 {
		t.Error("no snapshot was shown")
	}
	w.run(w.corebook, "run", "--check", "ran.ipynb")
}

// busyCell works for some seconds, in matches long enough to get a progress bar.
const busyCell = `console.log("before")
for (let rounds = 100, took = 0; took < 1500; rounds *= 2) {
  const start = Date.now()
  match(classics.paper, classics.stone, {rounds, seed: 1})
  took = Date.now() - start
}
console.log("after")`

func TestJupyterAndRunStoreTheSame(t *testing.T) {
	w := newWorkspace(t, "jupyter-nbconvert")
	w.writeNotebook("in.ipynb", "MOV 0, 1", "match?", busyCell, "console.error('a'); display(table([{a: '<b>'}])); 1",
		"console.log('gone'); display.clear(); 2", "for (let i = 0; i < 30000; i++) console.log(i); 'the result'")
	w.run("jupyter-nbconvert", "--execute", "--to=notebook", "--output=jupyter", "in.ipynb")
	w.run(w.corebook, "run", "--check", "jupyter.ipynb", "--out", "out")
	w.run(w.corebook, "run", "in.ipynb", "--out", "out")
	w.run(w.python("nbformat"), "-W", "error", "-c",
		"import json, nbformat, sys\nfor path in sys.argv[1:]: nbformat.validate(json.load(open(path, encoding='utf-8')))",
		"out/in.ipynb", "out/jupyter.ipynb")
	nb := w.notebook("jupyter.ipynb")
	if got := textOf(nb.Cells[2]); got != "before\nafter\n" {
		t.Errorf("progress left %q", got)
	}
	wantAll(t, textOf(nb.Cells[5]), "\n19999\n", "Output cut", "the result")
}

func TestProtocol(t *testing.T) {
	_, report := newWorkspace(t).runPython("protocol.py", []string{"jupyter_kernel_test"}, "-v")
	if runtime.GOOS != "windows" && strings.Contains(report, "skipped") {
		t.Error(report)
	}
}

func TestPapermillPassesParameters(t *testing.T) {
	w := newWorkspace(t, "papermill")
	w.writeNotebook("in.ipynb", "// parameters\nconst rounds = 1, title = '', more = null",
		"console.log(match(classics.imp, classics.imp, {rounds}).ties, title, JSON.stringify(more))")
	w.run("papermill", "--language", "python", "in.ipynb", "out.ipynb",
		"-p", "rounds", "12", "-p", "title", `Größe "True" \ 😀`, "-y", "more: {a: [true, null, 1.5], b: false}")
	got := textOf(w.notebook("out.ipynb").Cells...)
	if want := `12 Größe "True" \ 😀 {"a":[true,null,1.5],"b":false}` + "\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	w.run(w.corebook, "run", "--check", "out.ipynb")
}

func TestConsole(t *testing.T) {
	w := newWorkspace(t, "jupyter-console")
	console := w.command("jupyter-console", "--kernel=corebook", "--simple-prompt", "--no-confirm-exit")
	console.Stdin = strings.NewReader("const n = 6 * 7\nconsole.log('n is', n)\nmatch(classics.gnom, classics.gnom, {rounds: 'all'})\n")
	out, err := console.CombinedOutput()
	if err != nil {
		t.Errorf("%v\n%s", err, out)
	}
	wantAll(t, string(out), "Core War", "n is 42", "3,594")
}

// BenchmarkKernels measures Corebook and ipykernel through the same client.
// Run it with -benchtime 1x: the client does its own repeating.
func BenchmarkKernels(b *testing.B) {
	for _, kernel := range []string{"corebook", "python3"} {
		b.Run(kernel, func(b *testing.B) {
			w := newWorkspace(b)
			var figures map[string]float64
			for b.Loop() {
				out, _ := w.runPython("measure.py", []string{"ipykernel", "psutil"}, kernel)
				must(b, json.Unmarshal([]byte(out), &figures))
			}
			b.ReportMetric(0, "ns/op")
			for unit, figure := range figures {
				b.ReportMetric(figure, unit)
			}
		})
	}
}
