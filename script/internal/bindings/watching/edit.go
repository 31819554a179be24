package watching

import (
	"fmt"

	"github.com/corebook/corebook/script/internal/bindings/api"
)

// editingMethods change a round in the debugger.
func editingMethods() []api.Function {
	address := api.Arg("address", placeType(), "A number or a label.")
	from := api.Arg("from", placeType(), "The first address.")
	to := api.Arg("to", placeType(), "The last address.")
	instruction := api.Arg("instruction", api.String(), "With a modifier it is read as '94, else in the dialect of the rules. It may use labels.")
	warrior := api.Arg("warrior", api.Natural(), "Its index.")
	queue := api.Arg("addresses", api.OneOrMore(placeType()), "Numbers or labels, the next to run first.")
	index := api.Arg("index", api.Natural(), "Cell 0 holds the last round's result.")
	value := api.Arg("value", api.AnyInt(), "It wraps at the core size.")
	return []api.Function{{
		Name: "set", Doc: "Replaces a cell. Going back undoes any such change, and going forward makes it again.",
		Example: `debug(classics.dwarf).set(0, "ADD #5, bomb").trace(3)`,
		Params:  api.Params{address, instruction},
		Run: moves(func(d *debugger, c *api.Call) error {
			return d.fill(address.From(c), address.From(c), instruction.From(c))
		}),
	}, {
		Name: "fill", Doc: "Puts an instruction in the first cell of a range, and copies of it in the rest.",
		Example: `debug(classics.imp).fill(1, 9, "DAT 7").list(0, 10)`,
		Params:  api.Params{from, to, instruction},
		Run: moves(func(d *debugger, c *api.Call) error {
			return d.fill(from.From(c), to.From(c), instruction.From(c))
		}),
	}, {
		Name: "setProcesses", Doc: "Replaces the queue of a living warrior.",
		Example: `debug(classics.dwarf).setProcesses(0, ["loop", 1]).trace(4)`,
		Params:  api.Params{warrior, queue},
		Run: moves(func(d *debugger, c *api.Call) error {
			return d.setProcesses(warrior.From(c), queue.From(c))
		}),
	}, {
		Name: "setPSpace", Doc: "Changes a cell of a warrior's P-space.",
		Example: `debug("LDP.AB #1, 1").setPSpace(0, 1, 42).trace(1)`,
		Params:  api.Params{warrior, index, value},
		Run: moves(func(d *debugger, c *api.Call) error {
			if err := d.checkWarrior(warrior.From(c)); err != nil {
				return err
			}
			if index.From(c) >= d.Rules.PSpace {
				return fmt.Errorf("there is no cell %d in a P-space of %d", index.From(c), d.Rules.PSpace)
			}
			return d.SetPrivate(warrior.From(c), index.From(c), value.From(c))
		}),
	}}
}

func (d *debugger) fill(from, to place, instruction string) error {
	first, err := from.address(d.Setup)
	if err != nil {
		return err
	}
	last, err := to.address(d.Setup)
	if err != nil {
		return err
	}
	value, err := d.Parse(instruction, first)
	if err != nil {
		return err
	}
	return d.Fill(d.Cells(first, last), value)
}

func (d *debugger) setProcesses(warrior int, places []place) error {
	if err := d.checkWarrior(warrior); err != nil {
		return err
	}
	var queue []int
	for _, place := range places {
		addresses, err := place.addresses(d.Setup, warrior)
		if err != nil {
			return err
		}
		queue = append(queue, addresses...)
	}
	return d.SetProcesses(warrior, queue)
}
