package replay

import (
	"fmt"
	"strings"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// A Setup is all that decides a round. Nothing in this package changes it.
type Setup struct {
	Rules     mars.Config
	Warriors  []*redcode.Warrior // assembled for Rules
	Placement mars.Placement
	PSpace    *mars.PSpace // as it is when the round starts; nil is fresh
	Seed      *uint64      // that the Placement was drawn from, if it was

	// Progress, if set, is told the cycle that a replay has come to, every few thousand instructions.
	Progress func(arena.Progress)
}

func (s *Setup) programs() []redcode.Program { return arena.Programs(s.Warriors) }

// pspace returns a P-space that a round may change.
func (s *Setup) pspace() *mars.PSpace {
	if s.PSpace == nil {
		return mars.NewPSpace(s.Rules, s.programs())
	}
	return s.PSpace.Clone()
}

// longestName keeps a name from crowding out what is said of it.
const longestName = 60

// Names returns the warriors' names, fit to print and told apart as in a match.
func (s *Setup) Names() []string {
	names := redcode.Names(s.Warriors...)
	for i, name := range names {
		names[i] = text.Shorten(name, longestName)
	}
	return redcode.DistinctNames(names) // shortening may have made two alike
}

// Name returns one of the Names.
func (s *Setup) Name(warrior int) string { return s.Names()[warrior] }

// Title says who plays.
func (s *Setup) Title() string {
	switch names := s.Names(); len(names) {
	case 1:
		return names[0] + " alone"
	case 2:
		return strings.Join(names, " against ")
	default:
		return fmt.Sprintf("A melee of %d warriors", len(names))
	}
}

// Conditions says under which rules, and from where, the round is played.
func (s *Setup) Conditions() string {
	if len(s.Warriors) == 1 {
		return fmt.Sprintf("Rules %s", s.Rules)
	}
	places := make([]string, len(s.Warriors))
	for i, at := range s.Placement.At {
		places[i] = fmt.Sprint(at)
		if len(places) == 2 {
			places[i] = s.Name(i) + " at " + places[i]
		}
	}
	if len(places) > 2 {
		places[0] = "Loaded at " + places[0]
	}
	rules := s.Rules.String()
	if s.Seed != nil {
		rules += fmt.Sprint(", seed ", *s.Seed)
	}
	return fmt.Sprintf("Rules %s. %s; %s moves first", rules, strings.Join(places, ", "), s.Name(s.Placement.First))
}

// CheckDistance reports two warriors that lie closer than the rules allow.
func (s *Setup) CheckDistance() error {
	for i, from := range s.Placement.At {
		least := s.Rules.Distance
		if s.Rules.FreeDistance {
			least += len(s.Warriors[i].Code)
		}
		for j, to := range s.Placement.At {
			if i != j && s.Wrap(to-from) < least {
				return fmt.Errorf("%s at %d is too close to %s at %d: under rules %s it must start at least %d cells after it",
					s.Name(j), to, s.Name(i), from, s.Rules, least)
			}
		}
	}
	return nil
}

func (s *Setup) outcome(result mars.Result) string {
	var survivors []string
	for i := range s.Warriors {
		if result.Survived(i) {
			survivors = append(survivors, s.Name(i))
		}
	}
	cycles := text.Plural(result.Cycles, "cycle")
	switch lone := len(s.Warriors) == 1; {
	case lone && len(survivors) == 1:
		return fmt.Sprintf("%s is still alive after %s", s.Name(0), cycles)
	case lone:
		return fmt.Sprintf("%s dies in cycle %s", s.Name(0), text.Count(result.Cycles))
	case len(survivors) == 0:
		return "A tie: nobody is left after " + cycles
	case len(survivors) == 1:
		return fmt.Sprintf("%s wins after %s", survivors[0], cycles)
	case len(survivors) == len(s.Warriors):
		return "A tie after " + cycles
	default:
		return fmt.Sprintf("%s tie after %s", series(survivors), cycles)
	}
}

// Wrap brings any number into the core, so that -1 is its last address.
func (s *Setup) Wrap(address int) int { return redcode.Wrap(address, s.Rules.CoreSize) }

// series writes "a, b and c".
func series(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}
