package watching

import (
	"errors"
	"fmt"

	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/dop251/goja"
)

// A place is an address or a label.
type place struct {
	number int
	label  *string
}

func placeType() api.Type[place] {
	return api.Type[place]{Name: "number | string", Read: func(c *api.Call, v goja.Value) (place, error) {
		if goja.IsString(v) {
			return place{label: new(v.String())}, nil
		}
		number, err := api.AnyInt().Read(c, v)
		if err != nil {
			return place{}, api.Expected("a whole number or a label", v)
		}
		return place{number: number}, nil
	}}
}

// addresses returns all that a place can mean, for one warrior or replay.Anyone.
func (p place) addresses(setup *replay.Setup, warrior int) ([]int, error) {
	if p.label != nil {
		return setup.Addresses(warrior, *p.label)
	}
	return []int{p.number}, nil
}

func (p place) address(setup *replay.Setup) (int, error) {
	if p.label != nil {
		return setup.Address(*p.label)
	}
	return p.number, nil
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
