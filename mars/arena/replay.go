package arena

import (
	"context"
	"fmt"

	"github.com/corebook/corebook/mars"
)

// savedCells bounds the P-spaces that a match saves, to 32 MB.
// That is one for each of 8,000 rounds of a duel under the standard rules.
const savedCells = 1 << 23

// A pspaceHistory is what a match remembers of P-space, so that a replay need not begin at its first round.
type pspaceHistory struct {
	latest *mars.PSpace // as it was before the round next
	next   int
	// saved holds P-space before every spacing-th round, as far as that has been found.
	// Replays in order have no use for it, so it is nil until one goes back.
	saved   map[int]*mars.PSpace
	spacing int
}

// Replay returns the placement and P-space with which a [mars.Machine] plays a
// round again. P-space is nil if the warriors use none. Otherwise earlier
// rounds are played again to find it, as it is too large to keep for each.
func (m *Match) Replay(ctx context.Context, round int) (mars.Placement, *mars.PSpace, error) {
	if round < 0 || round >= m.Rounds {
		return mars.Placement{}, nil, fmt.Errorf("the match has rounds 0 to %d, and no round %d", m.Rounds-1, round)
	}
	if !mars.UsesPSpace(m.Programs) {
		return m.Placement(round), nil, nil
	}
	engine, err := mars.NewEngine(m.Config, m.Programs)
	if err != nil {
		return mars.Placement{}, nil, err
	}
	defer engine.Close()
	h := &m.pspaces
	m.resumeNear(round)
	for ; h.next < round; h.next++ {
		if h.saved != nil && h.next%h.spacing == 0 {
			h.saved[h.next] = h.latest.Clone()
		}
		if _, err := playRound(ctx, engine, m.place(h.next), h.latest); err != nil {
			h.latest = nil // It holds part of a round.
			return mars.Placement{}, nil, err
		}
	}
	return m.Placement(round), h.latest.Clone(), nil
}

// resumeNear moves the history to the last round, up to the given one, before which P-space is known.
func (m *Match) resumeNear(round int) {
	h := &m.pspaces
	if h.next > round && h.saved == nil {
		const overhead = 32 // What a saved P-space takes besides its cells, counted in cells.
		h.saved = map[int]*mars.PSpace{}
		h.spacing = 1 + m.Rounds/max(1, savedCells/(m.Warriors*m.Config.PSpace+overhead))
	}
	for from := round; ; from-- {
		switch {
		case from == h.next && h.latest != nil:
			return
		case h.saved[from] != nil:
			h.latest, h.next = h.saved[from].Clone(), from
			return
		case from%m.each == 0:
			h.latest, h.next = mars.NewPSpace(m.Config, m.Programs), from
			return
		}
	}
}
