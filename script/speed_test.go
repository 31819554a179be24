package script

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/notebooks/classics"
)

func BenchmarkStart(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		run(b, New(Options{}), "1 + 1")
	}
}

func BenchmarkCells(b *testing.B) {
	for _, c := range [][2]string{
		{"small", "const x = 1 + 1; x"},
		{"redcode", "%%redcode imp\nMOV 0, 1"},
		{"5000 prints", "for (let i = 0; i < 5000; i++) console.log(i, {i})"},
		{"1000 one-round matches", `for (let i = 0; i < 1000; i++) match(classics.imp, classics.dwarf, {rounds: 1, rules: "nano"}).wins[0]`},
		{"sum of 100000 outcomes", "many.outcomes.reduce((sum, o) => sum + o.cycles, 0)"},
	} {
		b.Run(c[0], func(b *testing.B) {
			h := newHost(b)
			run(b, h, `const many = match(classics.imp, classics.dwarf, {rounds: 1e5, rules: "nano"})`)
			b.ReportAllocs()
			for b.Loop() {
				run(b, h, c[1])
			}
		})
	}
}

func BenchmarkLoad1000Files(b *testing.B) {
	dir, names := b.TempDir(), classics.Names()
	for i := range 1000 {
		source, _ := classics.Source(names[i%len(names)])
		fixture.WriteFile(b, filepath.Join(dir, fmt.Sprint(i, ".red")), source.Text)
	}
	h := New(Options{Dir: dir})
	for b.Loop() {
		if got := run(b, h, `load(".").length`); got != "1000" {
			b.Fatal(got)
		}
	}
}

func BenchmarkComplete(b *testing.B) {
	h := newHost(b)
	for _, code := range []string{"", "ma", "classics.dwarf.", "match(a, b, {r"} {
		b.Run(code, func(b *testing.B) {
			for b.Loop() {
				h.Complete(code, len(code))
			}
		})
	}
}

func BenchmarkExperiments(b *testing.B) {
	const million = `const m = match(classics.dwarf, classics.imp, {rounds: 1e6, rules: "nano"})`
	const waves = `const ys = range(0, 1e6).map(Math.sin)`
	for _, job := range []struct{ name, setUp, cell string }{
		{"100,000 one-round matches", "", `for (let i = 0; i < 1e5; i++) match(classics.dwarf, classics.imp, {rounds: 1, rules: "nano"}).wins[0]`},
		{"show a match", million, `m`},
		{"read a million outcomes", million, `let sum = 0; for (const o of m.outcomes) sum += o.cycles`},
		{"save a million outcomes", million, `save("outcomes.csv", m.outcomes)`},
		{"plot a million outcomes", million, `m.plot("placement")`},
		{"sweep 1,000 matches", "", `sweep(range(1, 1001), cycles => match(classics.dwarf, classics.imp, {rounds: 10, rules: {cycles}}))`},
		{"grade 300 files", "for (const i of range(1, 301)) save(`class/${i}.red`, `ADD #${i}, 3\nMOV 2, @2\nJMP -2`)", `grade("class", classics.dwarf, {rounds: 10, rules: "tiny"})`},
		{"300 challengers of one name", "", "const h = hill([], {rounds: 1, rules: 'nano'}); for (const i of range(300)) h.challenge(`ADD #${i}, 3\\nMOV 2, @2\\nJMP -2`)"},
		{"index a debugger's processes", `const d = debug(classics.paper).run()`, `for (const i of range(d.processCounts[0])) d.processes[0][i]`},
		{"5,000 edits, each traced", "", `const d = debug(classics.imp); for (const i of range(5000)) d.set(-1, "DAT 0, 1").trace(1)`},
		{"table of 200,000 rows", `const rows = range(0, 2e5).map(i => ({i, name: "row"}))`, `table(rows)`},
		{"line of a million points", waves, `plot(ys)`},
		{"scatter of a million points", waves, `plot(ys, {type: "scatter"})`},
		{"heat map of a million cells", `const grid = range(0, 1000).map(y => range(0, 1000).map(x => x ^ y))`, `plot(grid, {type: "heatmap"})`},
	} {
		b.Run(job.name, func(b *testing.B) {
			h := newHost(b)
			run(b, h, job.setUp)
			for b.Loop() {
				run(b, h, job.cell)
			}
		})
	}
}
