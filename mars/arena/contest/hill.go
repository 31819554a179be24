package contest

import (
	"context"
	"fmt"
	"slices"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// A Hill is King of the Hill: a round robin of limited size, which a challenger
// enters by pushing the weakest member off.
//
// A challenge replaces the hill's slices and never changes their elements, so a copy stays as it was.
type Hill struct {
	Size    int
	Members []Member // oldest first; Standing.Warrior is an index into these

	// Unplaced are those of the first warriors for which there was no room, best first.
	Unplaced []Member

	// The league still has some former members, as taking one out moves all its records.
	league    league
	entrants  []int      // each member's index in the league
	standings []Standing // kept up to date, so that a challenge need not add up every pair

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
	h.entrants, h.standings = l.everyone(), l.rank(l.everyone())
	for i, warrior := range warriors {
		h.Members = append(h.Members, Member{Warrior: warrior, Label: h.labels[i]})
	}
	h.Unplaced = h.trim()
	return h, nil
}

// Standings ranks the members, best first. Of two with equal records, the older is ahead.
// The slice is to be read only.
func (h *Hill) Standings() []Standing { return h.standings }

// Against returns one member's record against another; ok is false if they are the same.
func (h *Hill) Against(a, b int) (record arena.Record, ok bool) {
	return h.league.Against(h.entrants[a], h.entrants[b])
}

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
	grown, err := h.with(ctx, warrior, progress)
	if err != nil {
		return Challenge{}, err
	}
	place := grown.placeOfNewest()
	label := warrior.LabelBeside(h.labels)
	challenge := Challenge{Label: label, Rank: place + 1, Record: grown.standings[place].Record, Entered: place < h.Size}
	if !challenge.Entered {
		return challenge, nil
	}
	grown.Members = append(slices.Clip(h.Members), Member{Warrior: warrior, Label: label})
	grown.labels = append(slices.Clip(h.labels), label)
	gone := grown.trim()
	if len(gone) > 0 {
		challenge.PushedOff = &gone[0]
	}
	for i := range len(grown.Members) - 1 {
		grown.Members[i].Age++
	}
	challenge.Rank = grown.placeOfNewest() + 1
	*h = grown
	return challenge, nil
}

// with returns a copy of the hill whose league and standings include a warrior, which it plays against each member.
func (h *Hill) with(ctx context.Context, warrior *redcode.Warrior, progress func(arena.Progress)) (Hill, error) {
	grown, newcomer := *h, len(h.league.programs)
	grown.league = league{slices.Clip(h.league.programs), slices.Clip(h.league.records)}.with(warrior.Program)
	grown.entrants = append(slices.Clip(h.entrants), newcomer)
	o := h.options
	o.Progress = progress
	_, err := grown.league.playPairs(ctx, o, func(yield func(a, b int) bool) {
		for _, member := range h.entrants {
			if !yield(member, newcomer) {
				return
			}
		}
	})
	if err != nil {
		return Hill{}, err
	}
	newest := Standing{Warrior: len(h.entrants)}
	grown.standings = make([]Standing, 0, len(grown.entrants))
	for _, s := range h.standings {
		record, _ := grown.Against(s.Warrior, newest.Warrior)
		grown.standings = append(grown.standings, Standing{s.Warrior, s.Plus(record)})
		newest.Record = newest.Plus(record.Reversed())
	}
	grown.standings = append(grown.standings, newest)
	slices.SortFunc(grown.standings, byMerit)
	return grown, nil
}

func (h *Hill) placeOfNewest() int {
	return slices.IndexFunc(h.standings, func(s Standing) bool { return s.Warrior == len(h.standings)-1 })
}

// trim keeps the best that the hill has room for, and returns the rest.
func (h *Hill) trim() (gone []Member) {
	room := min(h.Size, len(h.standings))
	staying, leaving := slices.Clone(h.standings[:room]), h.standings[room:]
	for _, s := range leaving {
		gone = append(gone, h.Members[s.Warrior])
	}
	slices.SortFunc(staying, func(a, b Standing) int { return a.Warrior - b.Warrior })
	members, entrants := make([]Member, room), make([]int, room)
	for i, s := range staying {
		members[i], entrants[i] = h.Members[s.Warrior], h.entrants[s.Warrior]
		for _, other := range leaving {
			record, _ := h.Against(s.Warrior, other.Warrior)
			s.Record = s.Minus(record)
		}
		staying[i] = Standing{i, s.Record}
	}
	slices.SortFunc(staying, byMerit)
	h.Members, h.entrants, h.standings = members, entrants, staying
	if former := len(h.league.programs) - room; former > room/8 {
		h.league = h.league.only(entrants)
		h.entrants = h.league.everyone()
	}
	return gone
}
