package script

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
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
		files[extension] = arenatest.Must(os.ReadFile(h.path("result." + extension)))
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
