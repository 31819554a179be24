package contest

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// MaxEntrants limits a tournament or hill. The records of that many take 300 MB.
const MaxEntrants = 5000

// A Standing is one warrior's line in a ranking.
type Standing struct {
	Warrior int // an index into the entrants
	arena.Record
}

// A league remembers the matches between its entrants, so that none is played twice.
type league struct {
	programs []redcode.Program
	records  [][]arena.Record // [b][a], for a < b, is a's record against b; zero until played
}

func newLeague(programs []redcode.Program) (league, error) {
	if len(programs) > MaxEntrants {
		return league{}, fmt.Errorf("at most %d warriors can take part, not %d", MaxEntrants, len(programs))
	}
	var l league
	for _, program := range programs {
		l = l.with(program)
	}
	return l, nil
}

// with returns the league with one more entrant.
func (l league) with(program redcode.Program) league {
	return league{append(l.programs, program), append(l.records, make([]arena.Record, len(l.programs)))}
}

// only returns the league of some of the entrants, given in rising order.
func (l league) only(entrants []int) league {
	var kept league
	for row, b := range entrants {
		kept = kept.with(l.programs[b])
		for column, a := range entrants[:row] {
			kept.records[row][column] = l.records[b][a]
		}
	}
	return kept
}

func (l league) everyone() []int {
	entrants := make([]int, len(l.programs))
	for i := range entrants {
		entrants[i] = i
	}
	return entrants
}

// Against returns one entrant's record against another; ok is false if they did not meet.
func (l league) Against(a, b int) (record arena.Record, ok bool) {
	switch {
	case a < b:
		record = l.records[b][a]
	case a > b:
		record = l.records[a][b].Reversed()
	}
	return record, record.Rounds() > 0
}

// play plays the matches still missing within each group, whose entrants are in
// rising order. It returns the number of rounds. If it fails, the league has only whole matches.
func (l league) play(ctx context.Context, o arena.Options, groups ...[]int) (int, error) {
	return l.playPairs(ctx, o, l.unplayed(groups))
}

// playPairs is play for pairs that have not met, each with the earlier entrant first.
func (l league) playPairs(ctx context.Context, o arena.Options, pairs iter.Seq2[int, int]) (int, error) {
	duels := arena.Duels{Programs: l.programs, Pairs: pairs}
	for range duels.Pairs {
		duels.Count++
	}
	rounds := 0
	err := o.RunDuels(ctx, duels, func(d arena.Duel, r arena.Report) {
		record := &l.records[d.Second][d.First]
		*record = record.Plus(r.Tally.Record(0))
		rounds += r.Tally.Rounds
	})
	if err != nil {
		l.forgetUnfinished(o)
	}
	return rounds, err
}

// forgetUnfinished drops the records of matches that were cut short.
func (l league) forgetUnfinished(o arena.Options) {
	for b, row := range l.records {
		for a, record := range row {
			whole := o.NominalRounds()
			if o.Rounds == arena.All && o.Config.FreeDistance && record.Rounds() > 0 {
				whole, _ = arena.AllRounds(o.Config, l.programs[a], l.programs[b]) // Their lengths count.
			}
			if record.Rounds() < whole {
				row[a] = arena.Record{}
			}
		}
	}
}

// Met yields the pairs that have played, the earlier entrant first, in the order of the entrants.
func (l league) Met(yield func(a, b int) bool) {
	for a := range l.records {
		for b := a + 1; b < len(l.records); b++ {
			if l.records[b][a].Rounds() > 0 && !yield(a, b) {
				return
			}
		}
	}
}

func (l league) unplayed(groups [][]int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for _, group := range groups {
			for i, b := range group {
				for _, a := range group[:i] {
					if _, met := l.Against(a, b); !met && !yield(a, b) {
						return
					}
				}
			}
		}
	}
}

// rank returns the standings within a group, best first.
func (l league) rank(group []int) []Standing {
	standings := make([]Standing, len(group))
	for i, a := range group {
		standings[i].Warrior = a
		for _, b := range group {
			record, _ := l.Against(a, b)
			standings[i].Record = standings[i].Plus(record)
		}
	}
	slices.SortFunc(standings, byMerit)
	return standings
}

// byMerit orders by score, then by wins, then as the warriors were listed.
func byMerit(a, b Standing) int {
	return cmp.Or(cmp.Compare(b.Score(), a.Score()), cmp.Compare(b.Wins, a.Wins), cmp.Compare(a.Warrior, b.Warrior))
}

// entrantsOf returns the warriors of some standings in rising order.
func entrantsOf(standings []Standing) []int {
	entrants := make([]int, len(standings))
	for i, standing := range standings {
		entrants[i] = standing.Warrior
	}
	slices.Sort(entrants)
	return entrants
}
