package evolve_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/mars/evolve"
	"github.com/corebook/corebook/redcode"
)

// A table is a Runner for duels without P-space. It plays all placements of a pair when it first
// meets them, and keeps the survivors by address and first mover. So a search costs next to nothing.
type table map[[2]string][]byte

func (t table) Run(ctx context.Context, work *arena.Work, report func(arena.Report)) error {
	for i, batch := range work.Batches {
		pair := work.AppendPrograms(nil, batch)
		key := [2]string{arena.Fingerprint(pair[0]), arena.Fingerprint(pair[1])}
		if t[key] == nil {
			m := arenatest.Must(arena.Play(ctx, pair, arena.Options{Config: work.Config, Rounds: arena.All}))
			t[key] = make([]byte, 2*work.Config.CoreSize)
			for round, p := range m.Placements {
				t[key][2*p.At[1]+p.First] = byte(m.Outcomes.At(round).Survivors)
			}
		}
		r := arena.Report{Batch: i, From: batch.From, Tally: arena.NewTally(2), Outcomes: arena.NewOutcomes(work.Config, 2)}
		r.Outcomes.Bytes = make([]byte, (batch.To-batch.From)*r.Outcomes.Size())
		placer, survivors := arenatest.Must(arena.NewPlacer(work.Config, pair, batch.Series)), t[key]
		for round := batch.From; round < batch.To; round++ {
			p := placer.Place(round)
			r.Outcomes.Bytes[r.Tally.Rounds*r.Outcomes.Size()] = survivors[2*p.At[1]+p.First]
			r.Tally.Add(mars.Result{Survivors: uint64(survivors[2*p.At[1]+p.First])})
		}
		report(r)
	}
	return nil
}

type problem struct {
	o          arena.Options
	warrior    redcode.Source
	parameters []evolve.Parameter
	opponents  []redcode.Program
}

// A solved problem has been played by brute force.
type solved struct {
	problem
	best   float64
	rounds int
}

func (p problem) exactly(t testing.TB, program redcode.Program) *contest.Benchmark {
	p.o.Rounds = arena.All
	return arenatest.Must(contest.RunBenchmark(t.Context(), program, p.opponents, p.o))
}

func (p problem) solve(t testing.TB, runner table) *solved {
	p.o.Runner = runner
	s := &solved{problem: p}
	source := p.warrior
	source.Values = map[string]int{}
	var try func([]evolve.Parameter)
	try = func(rest []evolve.Parameter) {
		if len(rest) > 0 {
			for value := rest[0].From; value <= rest[0].To; value += max(rest[0].Step, 1) {
				source.Values[rest[0].Name] = value
				try(rest[1:])
			}
		} else if w, err := p.o.Config.Assemble(source, 2, 100); err == nil {
			b := p.exactly(t, w.Program)
			s.best, s.rounds = max(s.best, b.Score()), s.rounds+b.Rounds()
		}
	}
	try(p.parameters)
	return s
}

// quality is in percent: the runs that end within a point of the true best, those
// that end at it, and the longest search as a share of brute force.
type quality struct{ near, best, mostRounds float64 }

func (s *solved) quality(t testing.TB, rounds, runs int) (q quality) {
	near, best := 0, 0
	for seed := range runs {
		o := evolve.OptimizeOptions{Options: s.o}
		o.Rounds, o.Series = rounds, arena.Random(uint64(seed+1))
		got := arenatest.Must(evolve.Optimize(t.Context(), s.warrior, s.parameters, s.opponents, o))
		regret := s.best - s.exactly(t, got.Best.Program).Score()
		if regret <= 1 {
			near++
		}
		if regret == 0 {
			best++
		}
		q.mostRounds = max(q.mostRounds, 100*float64(got.Rounds)/float64(s.rounds))
	}
	q.near, q.best = float64(100*near)/float64(runs), float64(100*best)/float64(runs)
	return q
}

func TestOptimizeFindsWhatBruteForceDoes(t *testing.T) {
	const bomber = "step equ 4 \n gap equ 0 \n spl #0, <gap \n mov 3, @2 \n add #step, 1 \n djn -2, <gap"
	nano := arenatest.Options(t, "nano", 100, 0)
	spaced := nano // as the rules of 1986 keep warriors apart
	spaced.Config.FreeDistance = true
	for _, o := range []arena.Options{nano, spaced} {
		opponents := arenatest.Programs(t, o, arenatest.Dwarf, arenatest.Sweeper, arenatest.Stone)
		parameters := []evolve.Parameter{span("step", 1, 30), span("gap", -20, -11)}
		s := problem{o, redcode.Source{Text: bomber}, parameters, opponents}.solve(t, table{})
		sampled, proven := s.quality(t, 0, 20), s.quality(t, arena.All, 3)
		t.Log(sampled, proven)
		if sampled.near < 90 || sampled.mostRounds > 25 || proven.best < 100 {
			t.Errorf("free distance %v: by default %+v, and with all placements %+v", o.Config.FreeDistance, sampled, proven)
		}
	}
}

// A published problem has a warrior of the archive, and opponents from its hill at even intervals.
type published struct {
	rules, warrior string
	opponents      int
	parameters     []evolve.Parameter
}

func (p published) load(t testing.TB) problem {
	o := arenatest.Options(t, p.rules, 100, 0)
	hill := slices.DeleteFunc(arenatest.Archive(t, o, p.rules), func(w redcode.Program) bool {
		return mars.UsesPSpace([]redcode.Program{w})
	})
	var opponents []redcode.Program
	for i := range p.opponents {
		opponents = append(opponents, hill[(len(p.warrior)+i*len(hill)/p.opponents)%len(hill)])
	}
	return problem{o, arenatest.Sources(t, p.rules+"/"+p.warrior)[0], p.parameters, opponents}
}

func span(name string, from, to int) evolve.Parameter {
	return evolve.Parameter{Name: name, From: from, To: to}
}

// The search's constants were set on these problems.
var tuningProblems = []published{
	{"nano", "dwarfie", 4, []evolve.Parameter{span("step1", 0, 39), span("step2", 0, 39)}},
	{"nano", "naosv2", 3, []evolve.Parameter{span("step", 1, 20), span("ini", 1, 40)}},
	{"nano", "muddypuddle", 1, []evolve.Parameter{span("x", 40, 79), span("y", 0, 39)}},
	{"nano", "booing16", 8, []evolve.Parameter{span("t1", -20, -1), span("t3", 11, 30)}},
	{"nano", "littlescare", 5, []evolve.Parameter{span("step", 1, 79)}},
	{"nano", "imps", 2, []evolve.Parameter{span("iAwa", 30, 49), span("train", -30, -11)}},
	{"tiny", "clockwork", 3, []evolve.Parameter{span("st", 5, 24), span("fi", 120, 129)}},
	{"tiny", "evasion", 2, []evolve.Parameter{span("sStep", 100, 299)}},
	{"tiny", "madpixel", 2, []evolve.Parameter{span("DEST1", 450, 549)}},
}

// These had no part in that.
var heldBackProblems = []published{
	{"nano", "supersentry4", 4, []evolve.Parameter{span("scanstep", -20, 19), span("scanstart", -20, 19)}},
	{"nano", "projecta", 6, []evolve.Parameter{span("step", 1, 79)}},
	{"nano", "booing16", 3, []evolve.Parameter{span("t2", -40, -1), span("t4", -40, -1)}},
	{"nano", "dwarfie", 10, []evolve.Parameter{span("src1", 0, 19), span("trail", 0, 29)}},
	{"nano", "nanopaper3", 3, []evolve.Parameter{span("STEP", 1, 79)}},
	{"tiny", "hemulen", 3, []evolve.Parameter{span("step", 400, 699)}},
	{"tiny", "holograph", 2, []evolve.Parameter{span("st", 36, 55), span("gp", 115, 124)}},
	{"tiny", "sum3", 4, []evolve.Parameter{span("INIT", 25, 34), span("STEP", 5, 19)}},
	{"tiny", "portert12", 1, []evolve.Parameter{span("sstep", 1, 799)}},
}

// This has more sets of values than a search tries.
var largeProblem = published{"nano", "dwarfie", 3, []evolve.Parameter{span("step1", 0, 79), span("step2", 0, 79)}}

// BenchmarkOptimizeQuality measures searches against brute force, for the table in docs/speed.md.
func BenchmarkOptimizeQuality(b *testing.B) {
	for i, p := range slices.Concat(tuningProblems, heldBackProblems, []published{largeProblem}) {
		b.Run(fmt.Sprint(i, p.warrior), func(b *testing.B) {
			s := p.load(b).solve(b, table{})
			var sampled, proven quality
			for b.Loop() {
				sampled, proven = s.quality(b, 0, 100), s.quality(b, arena.All, 10)
			}
			b.ReportMetric(sampled.near, "%near")
			b.ReportMetric(sampled.mostRounds, "%rounds")
			b.ReportMetric(proven.best, "%best-all")
			b.ReportMetric(proven.mostRounds, "%rounds-all")
		})
	}
}
