package main

// pointers returns the loads of the fields that the operands follow. A pointer counts as
// read even if the operation has no use for where it leads.
func (p *program) pointers() []*op {
	var loads []*op
	for _, o := range p.ops {
		if o.kind == offset && o.args[1].kind == load {
			loads = append(loads, o.args[1])
		}
	}
	return loads
}

// startCounting begins a counting handler, which has always used its own cell.
func (x *macroPrinter) startCounting(p *program, ops []*op) {
	x.counting = true
	x.line("MARK_READ(%s)", macroInputs[pc])
	x.marked = map[*op]bool{p.input(pc): true}
	for _, o := range ops {
		if o.kind == ifNonzero {
			break // What follows may not happen.
		}
		if o.kind == store || o.kind == increment {
			x.marked[o.args[0]] = true // A write marks a cell as used too.
		}
	}
}

// count prints what a counting handler does before an op, whose first argument is in a register.
func (x *macroPrinter) count(o *op, first string) {
	switch o.kind {
	case load:
		if !x.marked[o.args[0]] {
			x.marked[o.args[0]] = true
			x.line("MARK_READ(%s)", first)
		}
	case store, increment:
		x.line("MARK_WRITTEN(%s)", first)
	case spawn:
		x.line("COUNT_SPAWN")
	}
}
