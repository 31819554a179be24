package redcode

// A Dialect says how source text is read and what its instructions do.
type Dialect string

// The dialects.
const (
	Dialect94    Dialect = "94"
	Dialect94NoP Dialect = "94nop" // '94 without LDP, STP and PIN
	Dialect88    Dialect = "88"
	Dialect86    Dialect = "86"
	Dialect84    Dialect = "84"
	DialectKDK   Dialect = "kdk"
)

// Historic reports whether the dialect is older than the standards, so that
// its instructions do not all act as those of '94.
func (d Dialect) Historic() bool { return d.amiga() || d == DialectKDK }

// amiga reports whether the dialect is one of the two readings of the Amiga manual.
func (d Dialect) amiga() bool { return d == Dialect86 || d == Dialect84 }

// modern reports whether the dialect has the modifiers, modes and opcodes of '94.
func (d Dialect) modern() bool { return d != Dialect88 && !d.Historic() }

// hasOpcode reports whether source in the dialect may use an opcode of '94.
func (d Dialect) hasOpcode(op Opcode) bool {
	switch op {
	case LDP, STP:
		return d == Dialect94
	case MUL, DIV, MOD, SEQ, SNE, NOP:
		return d.modern()
	case SLT:
		return !d.amiga()
	default:
		return true
	}
}

func (d Dialect) hasMode(mode Mode) bool { return mode <= DecrementB || d.modern() }

// allowsImmediate reports whether # may stand on the A-operand and the B-operand.
func (d Dialect) allowsImmediate(op Opcode) (a, b bool) {
	if d.modern() {
		return true, true
	}
	switch op {
	case MOV, ADD, SUB:
		return true, false
	case CMP:
		return true, d != Dialect88
	case DJN:
		return false, !d.amiga()
	case JMP, JMZ, JMN, SPL:
		return false, true
	default:
		return true, true
	}
}

// translate turns an instruction as the dialect writes it into the one that
// acts as the dialect says.
func (d Dialect) translate(in Instruction) Instruction {
	if !d.Historic() {
		return in
	}
	immediate := in.AMode == Immediate
	switch {
	case in.Opcode == DAT:
		in.AMode = Direct
		if in.BMode == Immediate {
			in.BMode = Direct
		}
	case in.Opcode == MOV && immediate:
		in.Opcode = MOVDat
	case in.Opcode == ADD && immediate && d.amiga():
		in.Opcode = ADDBoth
	case in.Opcode == SUB && immediate && d.amiga():
		in.Opcode = SUBBoth
	case in.Opcode == CMP && d == Dialect84:
		in.Opcode = CMP84
	case in.Opcode == SPL && d == DialectKDK:
		in.Opcode = SPLFirst
	}
	return in
}

// defaultModifier is the modifier of an instruction written without one.
func defaultModifier(in Instruction) Modifier {
	var whole Modifier
	switch in.Opcode {
	case DAT, NOP:
		return F
	case MOV, CMP, SEQ, SNE:
		whole = I
	case ADD, SUB, MUL, DIV, MOD:
		whole = F
	case SLT, LDP, STP:
		whole = B
	default:
		return B
	}
	switch {
	case in.AMode == Immediate:
		return AB
	case in.BMode == Immediate:
		return B
	}
	return whole
}

// takesOneOperand reports whether an opcode needs no second operand.
func takesOneOperand(op Opcode) bool { return op == DAT || op == JMP || op == SPL || op == NOP }

// Newest returns the dialect among the warriors' that is nearest to '94.
func Newest(warriors []*Warrior) Dialect {
	var newest Dialect
	for _, w := range warriors {
		if w.Dialect.modern() {
			return w.Dialect
		}
		if newest != Dialect88 {
			newest = w.Dialect
		}
	}
	return newest
}
