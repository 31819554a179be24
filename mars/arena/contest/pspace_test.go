package contest_test

import (
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

// quitter gives up for the rest of the match once it has lost a round, so early luck decides its score.
const quitter = "ldp #0, #0 \n jmz 3, -1 \n mov 3, <-3 \n jmp -1"

// coverage returns how often in 100 the intervals of so many matches hold the mean of them all:
// those of a's win rate, of its score, and of its lead over b.
func coverage(t *testing.T, a, b, opponent redcode.Program, o arena.Options, matches, samples int) [3]float64 {
	var (
		means     [3]float64
		intervals [3][]*arena.Interval
	)
	for seed := range samples {
		o.Series = arena.Random(uint64(seed))
		m := arenatest.Must(arena.PlayMatches(t.Context(), []redcode.Program{a, opponent}, matches, o))
		c := arenatest.Must(contest.Compare(t.Context(), a, b, []redcode.Program{opponent}, matches, o))
		if c.A.Record != m.Record(0) || *c.A.Rows[0].Interval != *c.A.Interval {
			t.Fatalf("the benchmark has %+v, and the match %+v", c.A, m.Record(0))
		}
		values := [3]float64{float64(m.Wins(0)) / float64(m.Rounds), c.A.Score(), c.Difference}
		for i, interval := range [3]*arena.Interval{m.Interval(0), c.A.Interval, c.Interval} {
			means[i] += values[i] / float64(samples)
			intervals[i] = append(intervals[i], interval)
		}
	}
	var covered [3]float64
	for i, mean := range means {
		for _, interval := range intervals[i] {
			if holds(interval, mean) {
				covered[i] += 100 / float64(samples)
			}
		}
	}
	return covered
}

func TestIntervalsBetweenMatchesCoverTheMean(t *testing.T) {
	o := arenatest.Options(t, "nano", 20, 0)
	p := arenatest.Programs(t, o, quitter, arenatest.Learner, arenatest.Dwarf)
	for _, matches := range []int{2, 5, 20} {
		covered := coverage(t, p[0], p[1], p[2], o, matches, 200)
		t.Log(matches, covered)
		if min(covered[0], covered[1], covered[2]) < 90 || matches == 20 && covered[1] > 99 {
			t.Errorf("%d matches cover the win rate, score and difference %.1f%% of the time", matches, covered)
		}
	}
}

func TestIntervalsCoverTheMeanOfPublishedPSpaceWarriors(t *testing.T) {
	o := arenatest.Options(t, "94", 30, 0)
	var texts []string
	for _, name := range []string{"elechead", "smarty", "historian"} {
		texts = append(texts, arenatest.Sources(t, "94/"+name)[0].Text)
	}
	p := arenatest.Programs(t, o, texts...)
	covered := coverage(t, p[0], p[1], p[2], o, 6, 40)
	t.Log(covered)
	if min(covered[0], covered[1], covered[2]) < 87 {
		t.Errorf("the win rate, score and difference are covered %.1f%% of the time", covered)
	}
}

func TestOnlyPairsWithPSpaceLoseTheirInterval(t *testing.T) {
	for _, rounds := range []int{20, arena.All} {
		o := arenatest.Options(t, "nano", rounds, 1)
		p := arenatest.Programs(t, o, arenatest.Dwarf, arenatest.Clear, quitter)
		b := arenatest.Must(contest.RunBenchmark(t.Context(), p[0], p[1:], o))
		if b.Interval != nil || b.Rows[0].Interval == nil || b.Rows[1].Interval != nil {
			t.Errorf("%d rounds give %+v", rounds, b)
		}
	}
}

func TestMatchesWithoutPSpaceAreSoManyRounds(t *testing.T) {
	o := arenatest.Options(t, "nano", 50, 1)
	p := arenatest.Programs(t, o, arenatest.Dwarf, arenatest.Clear, arenatest.Sweeper)
	several := arenatest.Must(contest.RunBenchmarks(t.Context(), p[:1], p[1:], 8, o))[0]
	o.Rounds *= 8
	long := arenatest.Must(contest.RunBenchmark(t.Context(), p[0], p[1:], o))
	ratio := (several.Interval.High - several.Interval.Low) / (long.Interval.High - long.Interval.Low)
	if several.Rounds() != long.Rounds() || ratio < 0.8 || ratio > 1.25 {
		t.Errorf("8 matches give %v, and one of that length %v", several.Interval, long.Interval)
	}
}
