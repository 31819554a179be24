package contest

import (
	"cmp"
	"context"
	"math/bits"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// A Measure is a warrior's record with the uncertainty of its score.
type Measure struct {
	arena.Record
	Interval  *arena.Interval // of Score; nil if Certainty is Unknown
	Certainty arena.Certainty

	matchPoints []int // of each match, if there are several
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
	benchmarks, err := RunBenchmarks(ctx, []redcode.Program{program}, opponents, 1, o)
	if err != nil {
		return nil, err
	}
	return benchmarks[0], nil
}

// RunBenchmarks is RunBenchmark for several warriors at once, with so many independent matches against each opponent.
func RunBenchmarks(
	ctx context.Context, programs, opponents []redcode.Program, matches int, o arena.Options,
) ([]*Benchmark, error) {
	if err := cmp.Or(CheckOpponents(opponents, o), o.ValidateMatches(matches)); err != nil {
		return nil, err
	}
	lastRound := matches*o.NominalRounds() - 1
	shift := max(0, bits.Len(uint(lastRound))-blockBits)
	benchmarks := make([]*Benchmark, len(programs))
	for i := range benchmarks {
		benchmarks[i] = &Benchmark{Rows: make([]Measure, len(opponents)), blocks: make([]block, lastRound>>shift+1)}
	}
	duels := Versus(programs, opponents)
	duels.Matches, duels.Keep = matches, true
	err := o.RunDuels(ctx, duels, func(d arena.Duel, r arena.Report) {
		b, record := benchmarks[d.First-len(opponents)], r.Tally.Record(0)
		b.add(record, d.Match, matches)
		b.Rows[d.Second].add(record, d.Match, matches)
		first := d.Match*o.NominalRounds() + r.From
		for i := range r.Tally.Rounds {
			block := &b.blocks[(first+i)>>shift]
			block.points += arena.DuelPoints(r.Outcomes.At(i))
			block.rounds++
		}
	})
	if err != nil {
		return nil, err
	}
	for i, b := range benchmarks {
		for j, opponent := range opponents {
			row := &b.Rows[j]
			row.Certainty = o.Certainty(mars.UsesPSpace([]redcode.Program{programs[i], opponent}), matches)
			row.setInterval(row.roundVariance(), row.Rounds(), o.Rounds)
			b.Certainty = max(b.Certainty, row.Certainty)
		}
		b.setInterval(variance(b.residuals()), len(b.blocks), o.Rounds)
	}
	return benchmarks, nil
}

// add counts some rounds of one of the matches.
func (m *Measure) add(record arena.Record, match, matches int) {
	m.Record = m.Plus(record)
	if matches == 1 {
		return
	}
	if m.matchPoints == nil {
		m.matchPoints = make([]int, matches)
	}
	m.matchPoints[match] += record.Points()
}

// matchMeans returns the score of each match, on a scale of 0 to 1.
func (m *Measure) matchMeans() []float64 {
	most := float64(arena.WinPoints * m.Rounds() / len(m.matchPoints))
	means := make([]float64, len(m.matchPoints))
	for i, points := range m.matchPoints {
		means[i] = float64(points) / most
	}
	return means
}

// roundVariance is that of the mean, on a scale of 0 to 1, if the rounds are independent.
func (m *Measure) roundVariance() float64 {
	const tie = float64(arena.TiePoints) / arena.WinPoints
	mean, n := m.Score()/arena.MaxScore, float64(m.Rounds())
	squares := float64(float64(m.Wins)*(1-mean)*(1-mean)) + float64(float64(m.Ties)*(tie-mean)*(tie-mean)) +
		float64(float64(m.Losses)*mean*mean)
	return squares / float64(n*max(n-1, 1))
}

// setInterval works out the interval that Certainty allows. The variance, as measured
// between so many groups of rounds, counts only if the rounds were independent.
func (m *Measure) setInterval(variance float64, groups, matchRounds int) {
	const most = arena.MaxScore
	score := m.Score()
	switch m.Certainty {
	case arena.Exact:
		m.Interval = &arena.Interval{Low: score, High: score}
	case arena.Sampled:
		m.Interval = arena.MeanInterval(score/most, variance, groups, m.Rounds()).Scaled(0, most).Around(score)
	case arena.BetweenMatches:
		m.Interval = arena.MatchesInterval(m.matchMeans(), matchRounds).Scaled(0, most).Around(score)
	}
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
