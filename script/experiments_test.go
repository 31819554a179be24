package script

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/arena"
	"golang.org/x/net/html"
)

// experimentFixtures defines results, which has a function to make each kind of result.
const experimentFixtures = `
const bomber = name => assemble("step EQU 4\nADD #step, 3\nMOV 2, @2\nJMP -2\nDAT #0, #0", {name})
const a = bomber(name), b = bomber(name).with({step: 3}), imp = assemble("MOV 0, 1", {name})
const o = {rules: "nano", rounds: 30, seed: 7}
save("class/one.red", ";name " + name + "\nMOV 0, 1")
save("class/=two.red", ";name " + name + "\n" + name)
const results = {
	match: () => match(a, imp, o),
	melee: () => match(a, b, imp, o),
	tournament: () => tournament([a, b, imp], o),
	groups: () => tournament([a, b, imp, imp], {...o, format: "groups"}),
	hill: () => hill([a, b], o),
	challenge: () => hill([a, imp], {...o, size: 2}).challenge(b),
	benchmark: () => benchmark(a, [b, imp], o),
	compare: () => compare(a, b, [a, imp], o),
	grade: () => grade("class", [a, imp], o),
	sweep: () => sweep([a, b], w => match(w, imp, o)),
	grid: () => sweep({[name]: [a, imp], step: [1, 2]}, v => benchmark(v[name], a.with({step: v.step}), o)),
	optimize: () => optimize(a, {step: [1, 20]}, imp, o),
	evolve: () => evolve({...o, rounds: "all", opponents: [a, imp], generations: 2, population: 8}),
}`

func resultKinds(t *testing.T, h *Host, name string) []string {
	t.Helper()
	quoted, _ := json.Marshal(name)
	run(t, h, "const name = "+string(quoted)+experimentFixtures)
	return strings.Fields(strings.Trim(run(t, h, `Object.keys(results).join(" ")`), `'"`))
}

// saved returns each file that a result can be saved as, by extension.
func saved(t *testing.T, h *Host, kind string) map[string][]byte {
	t.Helper()
	run(t, h, "const result = results."+kind+"()")
	files := map[string][]byte{}
	for _, extension := range []string{"csv", "json", "png", "svg", "html", "txt"} {
		run(t, h, `save("result.`+extension+`", result)`)
		var err error
		if files[extension], err = os.ReadFile(filepath.Join(h.editor.Folder.Dir, "result."+extension)); err != nil {
			t.Fatal(err)
		}
	}
	return files
}

func TestResultsSaveAlikeOnAnyNumberOfCores(t *testing.T) {
	one := New(Options{Dir: t.TempDir(), Runner: arena.Local{Cores: 1}})
	many := New(Options{Dir: t.TempDir(), Runner: arena.Local{Cores: 5}})
	resultKinds(t, many, "Bomber")
	for _, kind := range resultKinds(t, one, "Bomber") {
		files := saved(t, one, kind)
		for extension, data := range saved(t, many, kind) {
			if !bytes.Equal(data, files[extension]) {
				t.Errorf("%s.%s differs", kind, extension)
			}
		}
		if _, err := png.Decode(bytes.NewReader(files["png"])); err != nil || !json.Valid(files["json"]) {
			t.Errorf("%s: the PNG (%v) or the JSON is broken", kind, err)
		}
		for _, extension := range []string{"svg", "html", "txt"} {
			if !bytes.Contains(files[extension], []byte("Rules: nano")) || !bytes.Contains(files[extension], []byte("seed 7")) {
				t.Errorf("%s.%s does not show its rules and seed", kind, extension)
			}
		}
	}
}

func TestNamesStayTextInEveryResult(t *testing.T) {
	h := newHost(t)
	for _, kind := range resultKinds(t, h, `=1<script>"'&<img src=x onerror=1>%s`) {
		files := saved(t, h, kind)
		page, _ := html.Parse(bytes.NewReader(files["html"]))
		pictures := 0
		for node := range page.Descendants() {
			if node.Type == html.ElementNode && node.Data == "img" {
				pictures++
			} else if node.Type == html.ElementNode && node.Data == "script" {
				t.Errorf("%s: a name became a script", kind)
			}
		}
		if pictures != 1 || bytes.Contains(files["txt"], []byte("%!")) {
			t.Errorf("%s has %d pictures, and reads\n%s", kind, pictures, files["txt"])
		}
		if err := xml.Unmarshal(files["svg"], new(struct{})); err != nil || bytes.Contains(files["svg"], []byte("<script")) {
			t.Errorf("%s: a name broke the SVG: %v", kind, err)
		}
		records, err := csv.NewReader(bytes.NewReader(files["csv"])).ReadAll()
		if err != nil || len(records) < 2 {
			t.Errorf("%s: %d records: %v", kind, len(records), err)
		}
		for _, record := range records {
			for _, field := range record {
				if strings.HasPrefix(field, "=") {
					t.Errorf("%s: %q is a formula", kind, field)
				}
			}
		}
	}
}

// A progressLog is a transcript that also hears of progress.
type progressLog struct {
	transcript
	hear func(display.Progress)
}

func (o *progressLog) Progress(p display.Progress) { o.hear(p) }

func TestProgressRisesAndEnds(t *testing.T) {
	for label, code := range map[string]string{
		"match":      `match(classics.dwarf, classics.imp, {rules: "tiny", rounds: 5000})`,
		"tournament": `tournament([classics.dwarf, classics.imp, "JMP 0"], {rules: "nano"})`,
		"sweep":      `sweep([1, 2], x => sweep([1, 2], y => benchmark(classics.dwarf, ["JMP 0", "MOV 0, 1"], {rules: "nano"})))`,
	} {
		var heard []display.Progress
		out := &progressLog{hear: func(p display.Progress) { heard = append(heard, p) }}
		if _, err := newHost(t).Execute(t.Context(), code, out); err != nil || len(heard) < 2 {
			t.Fatalf("%s: heard %v: %v", label, heard, err)
		}
		for i, p := range heard {
			last := i == len(heard)-1
			if p.Label != label || last != (p.Done >= p.Total) || i > 0 && !last && p.Done < heard[i-1].Done {
				t.Fatalf("%s: report %d of %d is %+v", label, i, len(heard), p)
			}
		}
		if label == "match" && !strings.HasPrefix(heard[0].Note, "wins ") {
			t.Errorf("no running tally in %+v", heard[0])
		}
	}
}

func TestAStoppedSearchKeepsItsBest(t *testing.T) {
	for _, code := range []string{
		`evolve({opponents: classics.dwarf, rules: "nano", generations: 50, population: 10})`,
		`optimize("step EQU 4\nADD #step, 3\nMOV 2, @2\nJMP -2", {step: [1, 799]}, classics.dwarf, {rules: "tiny"})`,
	} {
		h := newHost(t)
		ctx, stop := context.WithCancel(t.Context())
		out := &progressLog{hear: func(p display.Progress) {
			if p.Done > p.Total/2 {
				stop()
			}
		}}
		_, err := h.Execute(ctx, "try { "+code+" } catch {}", out)
		stop()
		if err == nil {
			t.Errorf("%s\nwas not stopped", code)
		}
		if got := run(t, h, `bestSoFar.best.length > 0 && bestSoFar.score > 0 && bestSoFar.interval === null`); got != "true" {
			t.Errorf("%s\nleft %s", code, run(t, h, "bestSoFar"))
		}
	}
}

// A stoppingRunner stops the cell once some rounds have been played.
type stoppingRunner struct{ stop func() }

func (r stoppingRunner) Run(ctx context.Context, work *arena.Work, report func(arena.Report)) error {
	return arena.Local{Cores: 1}.Run(ctx, work, func(played arena.Report) {
		if report(played); played.Batch == 50 {
			r.stop()
		}
	})
}

func TestAnEvolutionStoppedInItsFirstGenerationKeepsItsBest(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	h := New(Options{Runner: stoppingRunner{stop}})
	if _, err := h.Execute(ctx, `evolve({opponents: classics.dwarf, rules: "nano"})`, &transcript{}); err == nil {
		t.Fatal("it was not stopped")
	}
	if got := run(t, h, `display(bestSoFar); [bestSoFar.score > 0, bestSoFar.history.length]`); got != "[ true, 0 ]" {
		t.Errorf("got %s", got)
	}
}
