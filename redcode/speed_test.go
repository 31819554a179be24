package redcode_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/redcode"
)

func BenchmarkAssemble(b *testing.B) {
	for b.Loop() {
		assemble(b, redcode.Source{Text: dwarf})
	}
}

func BenchmarkLongSource(b *testing.B) {
	for _, lines := range []int{1000, 10000} {
		var text strings.Builder
		for i := range lines {
			fmt.Fprintf(&text, "l%d MOV.I l%d+2*3, <l%d ; a comment\n", i, i/2, lines-1-i)
		}
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			env := redcode.Environment{CoreSize: 55440, Length: lines}
			for b.Loop() {
				if _, err := redcode.Assemble(redcode.Source{Text: text.String()}, env); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkArchive(b *testing.B) {
	sources := arenatest.Sources(b, "*/*")
	for b.Loop() {
		for _, s := range sources {
			_, _ = redcode.Inspect(s, standard(redcode.Dialect94)) // a few are meant to fail
		}
	}
}
