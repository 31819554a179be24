package arena

import (
	"context"
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// A Match is a series of rounds that has been played, or several such in a row.
// Its methods serve one goroutine at a time.
type Match struct {
	Tally
	Config    mars.Config
	Programs  []redcode.Program
	Series    Series
	Matches   int // that the rounds fall into, equally; each began with fresh P-space
	Certainty Certainty
	Outcomes  Outcomes

	each    int // the rounds of each match
	placer  *Placer
	pspaces pspaceHistory
}

// Play plays a match and keeps the outcome of every round.
func Play(ctx context.Context, programs []redcode.Program, o Options) (*Match, error) {
	return PlayMatches(ctx, programs, 1, o)
}

// PlayMatches is Play for several independent matches, of which the first is the one that Play plays.
func PlayMatches(ctx context.Context, programs []redcode.Program, matches int, o Options) (*Match, error) {
	return play(ctx, programs, matches, o, true)
}

// Count plays a match in memory that does not grow with its rounds.
func Count(ctx context.Context, programs []redcode.Program, o Options) (Tally, error) {
	m, err := play(ctx, programs, 1, o, false)
	if err != nil {
		return Tally{}, err
	}
	return m.Tally, nil
}

func play(ctx context.Context, programs []redcode.Program, matches int, o Options, keep bool) (*Match, error) {
	if err := o.ValidateMatches(matches); err != nil {
		return nil, err
	}
	everyone := make([]int, len(programs))
	for i := range everyone {
		everyone[i] = i
	}
	batch, err := o.batch(programs, everyone)
	if err != nil {
		return nil, err
	}
	placer, err := NewPlacer(o.Config, programs, batch.Series)
	if err != nil {
		return nil, err
	}
	m := &Match{
		Tally: NewTally(len(programs)), Config: o.Config, Programs: programs, Series: batch.Series,
		Matches: matches, Certainty: o.Certainty(mars.UsesPSpace(programs), matches),
		Outcomes: NewOutcomes(o.Config, len(programs)),
		each:     batch.To, placer: placer,
	}
	if keep {
		m.Outcomes.Bytes = make([]byte, matches*batch.To*m.Outcomes.size)
	}
	if progress := o.Progress; progress != nil {
		o.Progress = func(p Progress) {
			p.Tally = &m.Tally
			progress(p)
		}
	}
	work := &Work{Config: o.Config, Programs: programs, Batches: make([]Batch, matches), Keep: keep}
	for match := range matches {
		work.Batches[match] = batch.ofMatch(match)
	}
	err = o.Run(ctx, work, func(r Report) {
		m.Merge(r.Tally)
		if keep {
			copy(m.Outcomes.Bytes[(r.Batch*m.each+r.From)*m.Outcomes.size:], r.Outcomes.Bytes)
		}
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Interval returns the 95% interval of a warrior's win rate, or nil if none is known.
func (m *Match) Interval(warrior int) *Interval {
	rate := float64(m.Wins(warrior)) / float64(m.Rounds)
	switch m.Certainty {
	case Exact:
		return &Interval{rate, rate}
	case Sampled:
		return new(Wilson(m.Wins(warrior), m.Rounds))
	case BetweenMatches:
		rates := m.MatchRates(func(t Tally) int { return t.Wins(warrior) })
		return MatchesInterval(rates, m.each).Around(rate)
	}
	return nil
}

// MatchRates returns, for each of the matches, the share of its rounds that count counts.
func (m *Match) MatchRates(count func(Tally) int) []float64 {
	rates := make([]float64, m.Matches)
	for match := range rates {
		tally := NewTally(m.Warriors)
		for round := range m.each {
			tally.Add(m.Outcomes.At(match*m.each + round))
		}
		rates[match] = float64(count(tally)) / float64(tally.Rounds)
	}
	return rates
}

// Placement returns how a round started. Rounds are numbered from 0.
func (m *Match) Placement(round int) mars.Placement {
	placement := m.place(round)
	placement.At = slices.Clone(placement.At)
	return placement
}

// Placements yields each round with its placement, whose At is valid only until the next.
func (m *Match) Placements(yield func(round int, placement mars.Placement) bool) {
	for round := range m.Rounds {
		if !yield(round, m.place(round)) {
			return
		}
	}
}

// place is [Placer.Place] for rounds that are numbered through all the matches.
func (m *Match) place(round int) mars.Placement {
	if series := m.Series.OfMatch(round / m.each); series != m.placer.series {
		m.placer.follow(series)
	}
	return m.placer.Place(round % m.each)
}

// Convergence returns the tally as it stood at up to points evenly spaced moments.
// The last is the end. Where a match is one sample, each is the end of a match.
func (m *Match) Convergence(points int) []Tally {
	sample := 1
	if m.Certainty == BetweenMatches {
		sample = m.each
	}
	samples := m.Rounds / sample
	tallies := make([]Tally, min(points, samples))
	running := NewTally(m.Warriors)
	for i := range tallies {
		for end := (i + 1) * samples / len(tallies) * sample; running.Rounds < end; {
			running.Add(m.Outcomes.At(running.Rounds))
		}
		tallies[i] = NewTally(m.Warriors)
		tallies[i].Merge(running)
	}
	return tallies
}
