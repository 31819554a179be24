package replay

import (
	"fmt"
	"strings"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// The words that head and caption whatever shows a round.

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
func (s *Setup) Title() string { return Title(s.Names()) }

// Title says that warriors of these names play.
func Title(names []string) string {
	switch len(names) {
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

// moment says in a few words how far the round on a machine is.
func (s *Setup) moment(machine *mars.Machine) string {
	switch {
	case machine.Done():
		return s.outcome(machine.Result())
	case machine.Steps() == 0:
		return "At the start"
	default:
		return "After " + text.Plural(machine.Cycle(), "cycle")
	}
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

// series writes "a, b and c".
func series(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}
