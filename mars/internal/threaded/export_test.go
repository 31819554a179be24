package threaded

import "github.com/corebook/corebook/redcode"

// Idle makes every instruction a plain NOP for one side.
func (d *Duel) Idle(side int) {
	for _, form := range d.forms {
		d.handlers[form/2][side] = handlersOf(redcode.Instruction{Opcode: redcode.NOP})[side]
	}
}

func (d *Duel) Core() []redcode.Instruction {
	forms := map[uint32]redcode.Instruction{}
	for in, form := range d.forms {
		forms[form] = in
	}
	core := make([]redcode.Instruction, len(d.core))
	for i, c := range d.core {
		core[i] = forms[c.form]
		core[i].A, core[i].B = int32(c.a), int32(c.b)
	}
	return core
}

func (d *Duel) Processes(warrior int) []int {
	side := warrior ^ d.first
	addresses := []int{}
	for _, s := range d.slots[d.head:][:d.state.count[side]] {
		addresses = append(addresses, (int(s[side])+len(d.core))%len(d.core))
	}
	return addresses
}
