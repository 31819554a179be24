package script

import (
	"fmt"
	"path/filepath"
	"testing"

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
		writeFile(b, filepath.Join(dir, fmt.Sprint(i, ".red")), source.Text)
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
