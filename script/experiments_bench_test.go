package script

import "testing"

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
