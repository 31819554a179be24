package watching

import (
	"errors"
	"fmt"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/dop251/goja"
)

// A stop is a debugger's condition as a script gave it, before it is known for which round.
type stop func(*search) (replay.Condition, error)

// A search is one call of runUntil or backUntil.
type search struct {
	*debugger
	call    *api.Call
	forward bool
	thrown  error // by a condition's function
}

func (s *search) condition(stops []stop) (replay.Condition, error) {
	if len(stops) == 0 {
		return nil, errors.New("the condition is empty; give a cycle, label, line, executed, written, read, death or processDeath")
	}
	conditions := make([]replay.Condition, len(stops))
	for i, stop := range stops {
		var err error
		conditions[i], err = stop(s)
		if err != nil {
			return nil, err
		}
	}
	return replay.AnyOf(conditions...), nil
}

func stopAtCycle(cycle int) stop {
	return func(s *search) (replay.Condition, error) {
		if now := s.Now().Cycle(); s.forward && cycle <= now {
			return nil, fmt.Errorf("the debugger is at cycle %d already; goto(%d) also goes back", now, cycle)
		}
		return replay.AtCycle(cycle), nil
	}
}

func stopFor(warrior int, condition func(warrior int) replay.Condition) stop {
	return func(s *search) (replay.Condition, error) { return condition(warrior), s.checkWarrior(warrior) }
}

func stopWhen(ask api.Callback) stop {
	return func(s *search) (replay.Condition, error) {
		argument := s.call.Value(s.debugger)
		return func(*mars.Step, *replay.Snapshot) bool {
			if s.thrown != nil {
				return true
			}
			var answer goja.Value
			answer, s.thrown = ask(argument)
			return s.thrown != nil || answer.ToBoolean()
		}, nil
	}
}

func stopAt(at span, warrior int, condition func(warrior int, cells replay.Cells) replay.Condition) stop {
	return func(s *search) (replay.Condition, error) {
		ranges, err := at.cells(s.Setup, warrior)
		var conditions []replay.Condition
		for _, cells := range ranges {
			conditions = append(conditions, condition(warrior, cells))
		}
		return replay.AnyOf(conditions...), err
	}
}

// stopAtLabel stops at the cell that was loaded with a label, whatever it holds by now, and at copies of its line.
func stopAtLabel(at place, warrior int) stop {
	loaded := stopAt(span{at}, warrior, replay.ReachesAny)
	if at.label == nil {
		return loaded
	}
	return func(s *search) (replay.Condition, error) { return s.condition([]stop{loaded, stopAtLine(at, warrior)}) }
}

// stopAtLine stops at any copy of the source line that has a label or a number.
func stopAtLine(at place, warrior int) stop {
	return func(s *search) (replay.Condition, error) {
		if _, err := at.addresses(s.Setup, warrior); err != nil {
			return nil, err
		}
		var conditions []replay.Condition
		for author, program := range s.Warriors {
			offsets := at.offsets(program)
			if len(offsets) > 0 && (warrior == replay.Anyone || warrior == author) {
				conditions = append(conditions, replay.ReachesCopy(warrior, author, offsets...))
			}
		}
		if len(conditions) == 0 {
			return nil, fmt.Errorf("there is no instruction on line %d; a source's first line is 1", at.number)
		}
		return replay.AnyOf(conditions...), nil
	}
}
