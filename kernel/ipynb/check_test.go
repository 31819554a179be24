package ipynb_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/kernel"
	"github.com/corebook/corebook/kernel/ipynb"
	"github.com/corebook/corebook/script"
)

// A release is Corebook with a change to each result that it shows.
type release struct {
	kernel.Interpreter
	change func(display.Bundle) display.Bundle
}

func (r release) Execute(ctx context.Context, code string, out display.Output) (*display.Bundle, error) {
	value, err := r.Interpreter.Execute(ctx, code, out)
	if value != nil && value.Figures != nil && r.change != nil {
		value = new(r.change(*value))
	}
	return value, err
}

func (r release) run(t *testing.T, name string, nb *ipynb.Notebook) *ipynb.Notebook {
	t.Helper()
	host := script.New(script.Options{Dir: t.TempDir()})
	r.Interpreter = host
	runner := ipynb.Runner{Interpreter: r, Replay: true, Language: kernel.Language{Name: "javascript", Release: name}}
	fresh, err := runner.Run(t.Context(), nb)
	fixture.NoError(t, err)
	return fresh
}

// check returns the report on a notebook's file.
func (r release) check(t *testing.T, name, file string) string {
	t.Helper()
	stored, err := ipynb.Parse([]byte(file))
	fixture.NoError(t, err)
	var report strings.Builder
	for _, difference := range ipynb.Compare(stored, r.run(t, name, stored)) {
		report.WriteString(difference.String())
	}
	return report.String()
}

// store returns the file of a notebook that release 2 has run.
func store(t *testing.T, sources ...string) string {
	var cells []string
	for _, source := range sources {
		cells = append(cells, code(source))
	}
	return string(release{}.run(t, "2", parse(t, cells...)).Bytes())
}

func analysis(t *testing.T) string {
	return store(t,
		";name Mine\nADD #4, 3\nMOV 2, @2\nJMP -2",
		"const m = match(mine, classics.mice, {rounds: 20, seed: 5}); m",
		"const t = tournament(mine, classics.imp, classics.stone, {rounds: 6}); t",
		"t.standings.slice(1)", "table(range(0, 400).map(i => ({i, cube: i ** 3})))", "plot([3, 1, 4])",
		"const b = battle(mine, classics.imp, {at: 3000, rules: {cycles: 900}}); b.explain()", "b.snapshot(99)",
		"b.snapshot(5).zoom(0, 9)", "console.log('my own', 12)",
	)
}

func TestNewLooksAndNewFieldsBreakNothing(t *testing.T) {
	changed := 0
	restyled := release{change: func(old display.Bundle) display.Bundle {
		changed++
		words := "Quite other words"
		if len(old.Figures) == 1 { // All that is known of this kind is its numbers.
			words = strings.ReplaceAll(old.Text, "e", "ä") + " and 1 more"
		}
		bundle := display.Stack(display.Bundle{PNG: []byte("another font")}, display.Paragraph(words))
		bundle.Figures = maps.Clone(old.Figures)
		if len(old.Figures) > 1 {
			bundle.Figures["standings[].novelty"] = "[1,2,3]"
		}
		return bundle
	}}
	if report := restyled.check(t, "3", analysis(t)); report != "" || changed != 9 {
		t.Errorf("after a change to %d results:\n%s", changed, report)
	}
}

func TestEditsAndMovedFiguresAreNamed(t *testing.T) {
	file := analysis(t)
	for _, c := range []struct{ old, new, want string }{
		{`"Mine against Mice\n"`, `"Mine beats Mice\n"`, "has been edited.\n--- stored\n+++ now\n@@ -1,4 +1,4 @@\n-Mine beats"},
		{"<b>Mine against Mice<", "<b>Mine beats Mice<", "-Mine beats Mice"},
		{"bfseries Mine against", "bfseries Mine beats", "has been edited"},
		{"20 rounds · seed 5", "90 rounds · seed 5", "has been edited"},
		{`"image/png": "iVBOR`, `"image/png": "AAAAiVBOR`, "has been edited"},
		{`"my own 12\n"`, `"my other 12\n"`, "-my other 12"},
		{"seed: 5", "seed: 6", "differs:\nseed was 5, and is now 6\n"},
		{"rounds: 20", "rounds: 21", "rounds was 20, and is now 21"},
		{"[3, 1, 4]", "[3, 2, 4]", "series[].y[] was [3,1,4], and is now [3,2,4]"},
		{"i ** 3", "i ** 3 + (i == 7)", "rows[].cube has changed"},
		{"i ** 3", "i ** 3 + (i == 399)", "rows[].cube has changed"},
		{"slice(1)", "slice(1).reverse()", "[0].rank was 2, and is now 3"},
		{"snapshot(5).zoom", "snapshot(9).zoom", "cell 9"},
		{`"format": 1`, `"format": 2`, "stored in format 2"},
	} {
		if !strings.Contains(file, c.old) {
			t.Fatalf("the notebook has no %s", c.old)
		}
		if report := (release{}).check(t, "2", strings.Replace(file, c.old, c.new, 1)); !strings.Contains(report, c.want) {
			t.Errorf("with %s, no %q in:\n%s", c.new, c.want, report)
		}
	}
}

func TestADifferenceIsExplained(t *testing.T) {
	const unseeded = "match(classics.dwarf, classics.imp, {rounds: 4})"
	for want, pick := range map[string][]int{"run twice": {1}, "out of order": {1, 0}} {
		nb, _ := ipynb.Parse([]byte(store(t, unseeded, unseeded)))
		ran := slices.Clone(nb.Cells)
		nb.Cells = nil
		for _, i := range pick {
			nb.Cells = append(nb.Cells, ran[i])
		}
		report := release{}.check(t, "3", string(nb.Bytes()))
		for _, words := range []string{"seed was", want, "cell 1 has the count [2], not [1]", "Corebook 2 stored it"} {
			if !strings.Contains(report, words) || strings.Count(report, "Why?") != 2 {
				t.Errorf("no %q, or not two reasons, in:\n%s", words, report)
			}
		}
	}
}

func TestAnAnalysisOfTheFirstRelease(t *testing.T) {
	file := fixture.ReadText(t, "testdata/first-release.ipynb")
	reworded := release{change: func(old display.Bundle) display.Bundle {
		words := strings.NewReplacer("against", "versus", "Rank", "Place", "wins  ", "won  ", "Rules:", "Played under")
		return display.Bundle{Text: words.Replace(old.Text), Figures: old.Figures}
	}}
	for _, r := range []release{{}, reworded} {
		if report := r.check(t, "2", file); report != "" {
			t.Error(report)
		}
	}
	for _, c := range []struct {
		old, new string
		times    int
	}{
		{"3,594", "3,595", -1}, {"3,594", "3,595", 1}, {"Gnom wins", "Gnom loses", -1}, {"Gnom wins", "Gnom ties", 1},
		{"Mice wins", "Mine wins", -1}, {"rounds: 30", "rounds: 31", 1}, {"wins: ", "wins: 1", 1},
		{"[1, 4, 2]", "[1, 4, 3]", 1}, {`"t.standings"`, `"[...t.standings, ...t.standings]"`, 1},
	} {
		if !strings.Contains(file, c.old) {
			t.Fatalf("the notebook has no %s", c.old)
		}
		if (release{}).check(t, "2", strings.Replace(file, c.old, c.new, c.times)) == "" {
			t.Errorf("it passes with %s", fmt.Sprint(c))
		}
	}
}

func BenchmarkShowingWithFigures(b *testing.B) {
	for name, result := range map[string]string{
		"match":     "match(classics.dwarf, classics.imp, {rounds: 200})",
		"longMatch": "match('DAT 0', 'DAT 0', {rounds: 1e6, rules: 'nano'})",
		"longTable": "table(range(0, 1e5).map(i => ({i, half: i / 2})))",
	} {
		b.Run(name, func(b *testing.B) {
			host, out := script.New(script.Options{}), &display.Terminal{}
			show := func(code string) {
				if _, err := host.Execute(b.Context(), code, out); err != nil {
					b.Fatal(err)
				}
			}
			show("const result = " + result)
			for b.Loop() {
				show("result")
			}
		})
	}
}

func TestCompare(t *testing.T) {
	const bar = `{"output_type":"display_data","data":{"text/plain":"Not finished: match 4%","application/javascript":"x"}}`
	for name, c := range map[string]struct{ cell, want string }{
		"split stream":        {code("print ab\nprint c", stream("a"), stream("b\nc\n")), ""},
		"overwritten line":    {code("print 10%~99%", stream("99%\n")), ""},
		"help, not stored":    {code("match?"), ""},
		"the same failure":    {code("fail x", `{"output_type":"error","ename":"Oops","evalue":"x","traceback":["other"]}`), ""},
		"a new warning":       {code("warn", strings.Replace(stream("Warning: old\n"), "stdout", "stderr", 1)), ""},
		"output ignored":      {tagged("nbval-ignore-output", code("1", stream("2"))), ""},
		"skipped":             {tagged("nbval-skip", code("fail x", stream("2"))), ""},
		"a stopped cell":      {code("fail x", `{"output_type":"error","ename":"Interrupted"}`), "not run again"},
		"saved while running": {code("fail x", bar), "not run again"},
		"the clock":           {code("Date", stream("1\n")), "nbval-ignore-output"},
		"another failure":     {code("fail x", `{"output_type":"error","ename":"Oops","evalue":"y"}`), "-Oops: y\n+Oops: x"},
		"nothing stored":      {code("1"), "+1"},
		"nothing now":         {code("clear", stream("1\n")), "-1"},
		"emptied cell":        {code("", stream("1\n")), "-1"},
		"another stream":      {code("print a", strings.Replace(stream("a\n"), "stdout", "stderr", 1)), "-stderr: a"},
	} {
		stored := parse(t, c.cell)
		fresh, err := run(t, stored)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
		got := ipynb.Compare(stored, fresh)
		if (c.want == "") != (got == nil) || !strings.Contains(fmt.Sprint(got), c.want) {
			t.Errorf("%s: got %v, want %q", name, got, c.want)
		}
	}
}
