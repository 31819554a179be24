package evolve

import "github.com/corebook/corebook/mars/arena"

// A meter counts the rounds of a search, and makes all its parts one piece of progress.
type meter struct {
	options arena.Options // whose Progress is the meter's own
	played  int           // in the steps that have ended
	planned int           // the most that the whole is now expected to take
}

func newMeter(o arena.Options) *meter {
	m := &meter{options: o}
	if o.Progress != nil {
		m.options.Progress = func(p arena.Progress) {
			o.Progress(arena.Progress{Done: m.played + p.Done, Total: max(m.planned, m.played+p.Total)})
		}
	}
	return m
}

// stepRounds is how many rounds to hand to the runner at a time. Steps start short, so that
// there is soon a best so far, and grow, so that a long search has few of them.
func (m *meter) stepRounds() int { return max(m.played/32, 200) }
