package e2e

import (
	"encoding/json"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
)

func (w *workspace) runPython(script string, modules []string, args ...string) (stdout, stderr string) {
	w.Helper()
	path, err := filepath.Abs(filepath.Join("testdata", script))
	fixture.NoError(w, err)
	return w.runWithStderr(w.python(modules...), append([]string{path}, args...)...)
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
	fixture.WantAll(t, textOf(nb.Cells[5]), "\n19999\n", "Output cut", "the result")
}

func TestProtocol(t *testing.T) {
	_, report := newWorkspace(t).runPython("protocol.py", []string{"jupyter_kernel_test"}, "-v")
	if runtime.GOOS != "windows" && strings.Contains(report, "skipped") {
		t.Error(report)
	}
}

func TestPapermillPassesParameters(t *testing.T) {
	w := newWorkspace(t, "papermill")
	w.writeCells("in.ipynb",
		codeCell("const rounds = 1, title = '', more = null", object{"tags": []string{"parameters"}}),
		codeCell("console.log(match(classics.imp, classics.imp, {rounds}).ties, title, JSON.stringify(more))", object{}))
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
	fixture.WantAll(t, string(out), "Core War", "n is 42", "3,594")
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
				fixture.NoError(b, json.Unmarshal([]byte(out), &figures))
			}
			b.ReportMetric(0, "ns/op")
			for unit, figure := range figures {
				b.ReportMetric(figure, unit)
			}
		})
	}
}
