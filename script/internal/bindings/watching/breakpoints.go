package watching

import (
	"errors"
	"fmt"

	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/dop251/goja"
)

// A span is one place, or the first and the last of a range.
type span []place

func spanType() api.Type[span] {
	one, several := placeType(), api.ListOf(placeType())
	const name = "number | string | [number | string, number | string]"
	return api.Type[span]{Name: name, Read: func(c *api.Call, v goja.Value) (span, error) {
		if !api.IsList(v) {
			at, err := one.Read(c, v)
			if err != nil {
				return nil, api.Expected("a whole number, a label or [from, to]", v)
			}
			return span{at}, nil
		}
		ends, err := several.Read(c, v)
		if err == nil && len(ends) != 2 {
			return nil, fmt.Errorf("must be a range of two addresses, [from, to], not of %d", len(ends))
		}
		return ends, err
	}}
}

// cells returns all that a span can mean, for one warrior or replay.Anyone.
func (s span) cells(setup *replay.Setup, warrior int) ([]replay.Cells, error) {
	first, err := s[0].addresses(setup, warrior)
	if err != nil {
		return nil, err
	}
	if len(s) == 1 {
		var cells []replay.Cells
		for _, address := range first {
			cells = append(cells, setup.Cells(address, address))
		}
		return cells, nil
	}
	last, err := s[1].addresses(setup, warrior)
	if err != nil {
		return nil, err
	}
	if len(first) > 1 || len(last) > 1 {
		return nil, errors.New("several warriors have a label of that range; say which with `warrior`, or give addresses")
	}
	return []replay.Cells{setup.Cells(first[0], last[0])}, nil
}

func stopAt(at span, warrior int, condition func(warrior int, cells replay.Cells) replay.Condition) stop {
	return func(w *watch) (replay.Condition, error) {
		if err := w.checkWarrior(warrior); err != nil {
			return nil, err
		}
		ranges, err := at.cells(w.Setup, warrior)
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
	return func(w *watch) (replay.Condition, error) { return w.condition([]stop{loaded, stopAtLine(at, warrior)}) }
}

// stopAtLine stops at any copy of the source line that has a label or a number.
func stopAtLine(at place, warrior int) stop {
	return func(w *watch) (replay.Condition, error) {
		if err := w.checkWarrior(warrior); err != nil {
			return nil, err
		}
		if _, err := at.addresses(w.Setup, warrior); err != nil {
			return nil, err
		}
		var conditions []replay.Condition
		for author, program := range w.Warriors {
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

// offsets returns the instructions of a warrior that have a label, or were written on a line.
func (p place) offsets(warrior *redcode.Warrior) []int {
	if p.label != nil {
		if offset, has := warrior.Labels[*p.label]; has {
			return []int{offset}
		}
		return nil
	}
	var offsets []int
	for offset, line := range warrior.Lines {
		if line.Number == p.number {
			offsets = append(offsets, offset)
		}
	}
	return offsets
}
