package contest

import (
	"context"
	"math/bits"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// maxScore is that of a warrior that wins every round.
const maxScore = 100 * arena.WinPoints

// A Measure is a warrior's record with the uncertainty of its score.
type Measure struct {
	arena.Record
	Interval  arena.Interval // of Score
	Certainty arena.Certainty
}

// A Benchmark is how a warrior did against a set of opponents.
type Benchmark struct {
	Measure
	Rows []Measure // one for each opponent

	blocks []block
}

// A block is a stretch of round numbers, summed over all opponents. They all
// play the same placements, so their rounds are not independent, but blocks are.
type block struct {
	points, rounds int
}

// blockBits keeps a benchmark to 2^blockBits blocks, however many rounds it has.
const blockBits = 8

// RunBenchmark plays a warrior against each opponent.
func RunBenchmark(
	ctx context.Context, program redcode.Program, opponents []redcode.Program, o arena.Options,
) (*Benchmark, error) {
	benchmarks, err := RunBenchmarks(ctx, []redcode.Program{program}, opponents, o)
	if err != nil {
		return nil, err
	}
	return benchmarks[0], nil
}

// RunBenchmarks is RunBenchmark for several warriors at once.
func RunBenchmarks(ctx context.Context, programs, opponents []redcode.Program, o arena.Options) ([]*Benchmark, error) {
	if err := CheckOpponents(opponents, o); err != nil {
		return nil, err
	}
	duels := Versus(programs, opponents)
	duels.Keep = true
	lastRound := o.NominalRounds() - 1
	shift := max(0, bits.Len(uint(lastRound))-blockBits)
	benchmarks := make([]*Benchmark, len(programs))
	for i := range benchmarks {
		benchmarks[i] = &Benchmark{Rows: make([]Measure, len(opponents)), blocks: make([]block, lastRound>>shift+1)}
	}
	err := o.RunDuels(ctx, duels, func(warrior, opponent int, r arena.Report) {
		b := benchmarks[warrior-len(opponents)]
		row := &b.Rows[opponent]
		row.Record = row.Plus(r.Tally.Record(0))
		// By the survivors of a duel: none, the warrior, the opponent, both.
		points := [4]int{arena.TiePoints, arena.WinPoints, 0, arena.TiePoints}
		for i := range r.Tally.Rounds {
			block := &b.blocks[(r.From+i)>>shift]
			block.points += points[r.Outcomes.At(i).Survivors&3]
			block.rounds++
		}
	})
	if err != nil {
		return nil, err
	}
	for i, b := range benchmarks {
		for j, opponent := range opponents {
			row := &b.Rows[j]
			row.setInterval(o.Certainty(mars.UsesPSpace([]redcode.Program{programs[i], opponent})))
			b.Record, b.Certainty = b.Plus(row.Record), max(b.Certainty, row.Certainty)
		}
		b.Interval = scoreInterval(b.Record, b.Certainty, variance(b.residuals()), len(b.blocks))
	}
	return benchmarks, nil
}

// setInterval gives the record of a single match its interval.
func (m *Measure) setInterval(certainty arena.Certainty) {
	const tie = float64(arena.TiePoints) / arena.WinPoints
	mean, n := m.Score()/maxScore, float64(m.Rounds())
	squares := float64(float64(m.Wins)*(1-mean)*(1-mean)) + float64(float64(m.Ties)*(tie-mean)*(tie-mean)) +
		float64(float64(m.Losses)*mean*mean)
	m.Certainty = certainty
	m.Interval = scoreInterval(m.Record, certainty, squares/float64(n*max(n-1, 1)), m.Rounds())
}

func scoreInterval(record arena.Record, certainty arena.Certainty, variance float64, groups int) arena.Interval {
	if certainty == arena.Exact {
		return arena.Interval{Low: record.Score(), High: record.Score()}
	}
	interval := arena.MeanInterval(record.Score()/maxScore, variance, groups, record.Rounds())
	return around(record.Score(), interval.Scaled(0, maxScore))
}

// around undoes the rounding that can leave a value just outside its interval.
func around(value float64, i arena.Interval) arena.Interval {
	return arena.Interval{Low: min(i.Low, value), High: max(i.High, value)}
}

// residuals returns how far each block moves the mean, on a scale of 0 to 1.
func (b *Benchmark) residuals() []float64 {
	rounds := float64(b.Rounds())
	perRound := float64(b.Points()) / rounds
	residuals := make([]float64, len(b.blocks))
	for i, block := range b.blocks {
		residuals[i] = (float64(block.points) - float64(perRound*float64(block.rounds))) / float64(rounds*arena.WinPoints)
	}
	return residuals
}

// variance estimates that of a mean from its residuals.
func variance(residuals []float64) float64 {
	squares, n := 0.0, float64(len(residuals))
	for _, residual := range residuals {
		squares += float64(residual * residual)
	}
	return float64(squares*n) / max(n-1, 1)
}
