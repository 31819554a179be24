package evolve_test

import (
	"fmt"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/mars/evolve"
	"github.com/corebook/corebook/redcode"
)

// BenchmarkNano evolves against each quarter of the nano archive in turn, and
// scores the result against the other three, on all placements.
func BenchmarkNano(b *testing.B) {
	all := arenatest.Options(b, "nano", arena.All, 0)
	archive := arenatest.Archive(b, all, "nano")
	for quarter := range 4 {
		b.Run(fmt.Sprint("quarter", quarter), func(b *testing.B) {
			var seen, unseen []redcode.Program
			for i, program := range archive {
				if i%4 == quarter {
					seen = append(seen, program)
				} else {
					unseen = append(unseen, program)
				}
			}
			o := evolve.Options{Options: arenatest.Options(b, "nano", 0, 1)}
			var e *evolve.Evolution
			for b.Loop() {
				e = arenatest.Must(evolve.Evolve(b.Context(), seen, o))
			}
			b.ReportMetric(e.Score, "seen")
			b.ReportMetric(arenatest.Must(contest.RunBenchmark(b.Context(), e.Best.Program, unseen, all)).Score(), "unseen")
		})
	}
}
