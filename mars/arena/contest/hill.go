package contest

import (
	"context"
	"fmt"
	"slices"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// A Hill is King of the Hill: a round robin of limited size, which a challenger
// enters by pushing the weakest member off. Its method Against gives the record
// of each pair of members.
type Hill struct {
	league
	Size    int
	Members []Member // oldest first; Standing.Warrior is an index into these

	// Unplaced are those of the first warriors for which there was no room, best first.
	Unplaced []Member

	options arena.Options
	labels  []string // of all that have ever been members
	journal journal
}

// A Member is a warrior on a hill.
type Member struct {
	Warrior *redcode.Warrior
	Label   string // unlike that of any other member, past or present
	Age     int    // how many challengers have got on since it did
}

// A Challenge tells how a challenger fared.
type Challenge struct {
	Label     string
	Rank      int          // its place on the hill, from 1; Size+1 if it did not get on
	Record    arena.Record // against all who were on the hill
	Entered   bool
	PushedOff *Member // the member that it replaced, if any
}

// NewHill has the warriors play each other. If there are more than size, the
// best of that round robin stay.
func NewHill(ctx context.Context, warriors []*redcode.Warrior, size int, o arena.Options) (*Hill, error) {
	if size < 1 || size > MaxEntrants {
		return nil, fmt.Errorf("the size of a hill must be from 1 to %d, not %d", MaxEntrants, size)
	}
	l, err := newLeague(arena.Programs(warriors))
	if err != nil {
		return nil, err
	}
	if _, err := l.play(ctx, o, l.everyone()); err != nil {
		return nil, err
	}
	o.Progress = nil
	h := &Hill{league: l, Size: size, options: o, labels: redcode.Names(warriors...)}
	for i, warrior := range warriors {
		h.Members = append(h.Members, Member{Warrior: warrior, Label: h.labels[i]})
	}
	h.Unplaced = h.trim()
	return h, nil
}

// Standings ranks the members, best first. Of two with equal records, the older is ahead.
func (h *Hill) Standings() []Standing { return h.rank(h.everyone()) }

// Challenge plays a warrior against each member; no other pair plays again. If it
// returns an error, the hill is unchanged. Progress may be nil.
func (h *Hill) Challenge(
	ctx context.Context, warrior *redcode.Warrior, progress func(arena.Progress),
) (Challenge, error) {
	if h.journal.file != nil {
		return h.notedChallenge(ctx, warrior, progress)
	}
	return h.challenge(ctx, warrior, progress)
}

func (h *Hill) challenge(
	ctx context.Context, warrior *redcode.Warrior, progress func(arena.Progress),
) (Challenge, error) {
	o := h.options
	o.Progress = progress
	grown := h.with(warrior.Program)
	if _, err := grown.play(ctx, o, grown.everyone()); err != nil {
		return Challenge{}, err
	}
	newcomer := len(h.Members)
	isNewcomer := func(s Standing) bool { return s.Warrior == newcomer }
	standings := grown.rank(grown.everyone())
	place := slices.IndexFunc(standings, isNewcomer)
	challenge := Challenge{Rank: place + 1, Record: standings[place].Record, Entered: place < h.Size}
	challenge.Label = warrior.LabelBeside(h.labels)
	if !challenge.Entered {
		return challenge, nil
	}
	h.league, h.Members = grown, append(slices.Clone(h.Members), Member{Warrior: warrior, Label: challenge.Label})
	h.labels = append(h.labels, challenge.Label)
	gone := h.trim()
	if len(gone) > 0 {
		challenge.PushedOff = &gone[0]
	}
	newcomer = len(h.Members) - 1
	for i := range newcomer {
		h.Members[i].Age++
	}
	challenge.Rank = slices.IndexFunc(h.Standings(), isNewcomer) + 1
	return challenge, nil
}

// trim keeps the best that the hill has room for, and returns the rest.
func (h *Hill) trim() (gone []Member) {
	standings := h.Standings()
	room := min(h.Size, len(standings))
	for _, standing := range standings[room:] {
		gone = append(gone, h.Members[standing.Warrior])
	}
	staying := entrantsOf(standings[:room])
	members := make([]Member, room)
	for i, member := range staying {
		members[i] = h.Members[member]
	}
	h.league, h.Members = h.only(staying), members
	return gone
}
