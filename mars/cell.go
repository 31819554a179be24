package mars

import "github.com/corebook/corebook/redcode"

// A cell is an Instruction packed so that Go keeps it in registers.
type cell struct {
	form form
	a, b int32
}

// A form is an opcode, a modifier and two modes in one number.
type form uint32

func (f form) operation() form { return f / (redcode.NumModes * redcode.NumModes) }
func (f form) aMode() form     { return f / redcode.NumModes % redcode.NumModes }
func (f form) bMode() form     { return f % redcode.NumModes }

func (f form) opcode() redcode.Opcode { return redcode.Opcode(f.operation() / redcode.NumModifiers) }

func pack(in redcode.Instruction) cell {
	operation := form(in.Opcode)*redcode.NumModifiers + form(in.Modifier)
	return cell{(operation*redcode.NumModes+form(in.AMode))*redcode.NumModes + form(in.BMode), in.A, in.B}
}

func (c cell) unpack() (in redcode.Instruction) {
	c.unpackInto(&in)
	return in
}

// unpackInto is for each watched step. Copying an instruction that was just built from bytes stalls the processor.
func (c cell) unpackInto(in *redcode.Instruction) {
	in.Opcode, in.Modifier = c.form.opcode(), redcode.Modifier(c.form.operation()%redcode.NumModifiers)
	in.AMode, in.BMode = redcode.Mode(c.form.aMode()), redcode.Mode(c.form.bMode())
	in.A, in.B = c.a, c.b
}

// field returns the place of FieldA or FieldB.
func (c *cell) field(part Parts) *int32 {
	if part == FieldA {
		return &c.a
	}
	return &c.b
}

// wrap reduces a number in [0, 2*size) to [0, size), without a branch to mispredict.
func wrap(n, size int32) int32 {
	n -= size
	return n + size&(n>>31)
}

// fold brings an address into the window of limit cells around pc.
func fold(address, pc, limit, size int32) int32 {
	if limit == 0 {
		return address
	}
	offset := (address + size - pc) % limit
	if offset > limit/2 {
		offset += size - limit
	}
	return wrap(pc+offset, size)
}

// reduce brings any number into [0, size).
func reduce(n, size int) int32 { return int32(redcode.Wrap(n, size)) }
