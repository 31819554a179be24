package replay

import (
	"strings"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// A Wording is all that decides the words for a step, apart from its numbers. A loop has only
// a few, so a recording keeps their Sentences once, and its reader fills in the blanks.
// The words describe what the engine reported; nothing here works out what an instruction does.
//
// One is made for each step that is recorded, and Go keeps a struct of at most four fields in registers.
type Wording struct {
	form    form
	dialect redcode.Dialect // in which it is shown
	limited bool            // the rules limit how far an operand reaches
	effect
}

// A form is an instruction without its numbers.
type form struct {
	Opcode       redcode.Opcode
	Modifier     redcode.Modifier
	AMode, BMode redcode.Mode
}

// An effect is what a step did, without its numbers.
type effect struct {
	writes uint8
	sequel sequel
}

// A Topic is the part of a step that a sentence is about.
type Topic string

// The topics.
const (
	OperandA  Topic = "A"
	OperandB  Topic = "B"
	Operation Topic = "operation"
	Change    Topic = "change"
	Sequel    Topic = "sequel"
)

// A Sentence tells one part of a step. Code in it stands between backticks.
//
// In a Wording it has blanks: %aNumber, %aPointer, %aDistance and %aCell for the A-operand's
// Way, and the same with b; %cell, %before and %after for its Write; %first and %second
// for the addresses queued; and %index and %value for P-space.
type Sentence struct {
	Topic Topic  `json:"topic"`
	Text  string `json:"text"`
	Brief string `json:"brief"` // for a table; only a Change and a Sequel have one

	// In a Wording, the Change of a cell names its Write, and what to say instead if that left the cell as
	// it was. A replicator does so at random, so a Wording for each case would double the size of its recording.
	Write     int       `json:"write"`
	Unchanged *Sentence `json:"unchanged,omitempty"`
}

// A sequel is what became of the process.
type sequel uint8

const (
	goesOn sequel = iota
	jumps
	skips
	splits
	cannotSplit
	dies
	dividesByZero
)

var sequels = [...]struct{ text, brief string }{
	goesOn:        {"The process goes on to cell %first.", "on to %first"},
	jumps:         {"The process jumps to cell %first.", "jumps to %first"},
	skips:         {"The process skips to cell %first.", "skips to %first"},
	splits:        {"The process splits in two, at cells %first and %second.", "splits to %first and %second"},
	cannotSplit:   {"No more processes are allowed, so it goes on to cell %first.", "cannot split, on to %first"},
	dies:          {"The process dies.", "dies"},
	dividesByZero: {"The process dies of a division by zero.", "dies: division by zero"},
}

// Wording returns that of the step which a Watcher is shown together with this snapshot.
func (s *Snapshot) Wording(step *mars.Step) Wording {
	return s.wording(step, s.lastOrigins.ran.authorOr(step.Warrior))
}

// wording returns that of a step, whose instruction is shown in the dialect of a warrior.
func (s *Setup) wording(step *mars.Step, author int) Wording {
	in := &step.Instruction
	return Wording{
		form:    form{in.Opcode, in.Modifier, in.AMode, in.BMode},
		dialect: s.Warriors[author].Dialect,
		limited: s.limits(s.Rules.ReadLimit) || s.limits(s.Rules.WriteLimit),
		effect:  effect{uint8(len(step.Writes)), s.sequelOf(step)},
	}
}

func (s *Setup) sequelOf(step *mars.Step) sequel {
	switch opcode := step.Instruction.Opcode.Written(); {
	case step.Death == mars.DividedByZero:
		return dividesByZero
	case step.Death != mars.NoDeath:
		return dies
	case len(step.Queued) == 2:
		return splits
	case opcode == redcode.SPL:
		return cannotSplit
	case opcode != redcode.JMP && step.Queued[0] == s.Wrap(step.PC+1):
		return goesOn
	case isJump(opcode):
		return jumps
	default:
		return skips
	}
}

// abbreviated reports whether the dialect writes the instruction with no modifier and no `$`.
func (w Wording) abbreviated() bool {
	f := w.form
	in := redcode.Instruction{Opcode: f.Opcode, Modifier: f.Modifier, AMode: f.AMode, BMode: f.BMode}
	return w.dialect.Abbreviates(in)
}

// Sentences tell the step in the order in which it happened.
func (w Wording) Sentences() []Sentence {
	var sentences []Sentence
	outcome := w.outcome()
	for _, operand := range w.Operands() {
		if operand.Use != Unused {
			sentences = append(sentences, Sentence{Topic: operand.Topic, Text: w.way(operand)})
		}
		if modes[operand.mode].changesPointer() {
			sentences = append(sentences, outcome[0])
			outcome = outcome[1:]
		}
	}
	if words := w.operation(); words != "" {
		sentences = append(sentences, Sentence{Topic: Operation, Text: words})
	}
	return append(sentences, outcome...)
}

// outcome tells each change, and then the sequel.
func (w Wording) outcome() []Sentence {
	var sentences []Sentence
	for write := range w.writes {
		sentences = append(sentences, change(int(write)))
	}
	if w.form.Opcode == redcode.STP {
		stored := Sentence{Topic: Change, Text: "P-space cell %index is now %value.", Brief: "P-space %index → %value"}
		sentences = append(sentences, stored)
	}
	return append(sentences, Sentence{Topic: Sequel, Text: sequels[w.sequel].text, Brief: sequels[w.sequel].brief})
}

// change tells a write to a cell.
func change(write int) Sentence {
	return Sentence{
		Topic: Change, Text: "Cell %cell: `%before` → `%after`", Brief: "%cell: %before → %after", Write: write,
		Unchanged: &Sentence{Topic: Change, Text: "Cell %cell stays `%after`.", Brief: "%cell stays %after", Write: write},
	}
}

// operations says what each opcode is for. <A> and <B> stand for the parts of the operands
// that it works on. JMP and SPL have no entry, because their sequel says it all.
var operations = [redcode.NumOpcodes]string{
	redcode.DAT:     "cannot be run",
	redcode.NOP:     "does nothing",
	redcode.MOV:     "copies <A> to <B>",
	redcode.MOVDat:  "writes a `DAT %aNumber` into cell %bCell",
	redcode.ADD:     "adds <A> to <B>",
	redcode.ADDBoth: "adds <A> to both fields of cell %bCell",
	redcode.SUB:     "takes <A> from <B>",
	redcode.SUBBoth: "takes <A> from both fields of cell %bCell",
	redcode.MUL:     "multiplies <B> by <A>",
	redcode.DIV:     "divides <B> by <A>",
	redcode.MOD:     "divides <B> by <A>, and keeps the remainder",
	redcode.JMZ:     "jumps if it finds zero in <B>",
	redcode.JMN:     "jumps unless it finds zero in <B>",
	redcode.DJN:     "takes 1 from <B>, and jumps unless that leaves zero",
	redcode.SLT:     "compares <A> with <B>, and skips if the first is less",
	redcode.CMP:     "compares <A> with <B>, and skips if they are equal",
	redcode.SEQ:     "compares <A> with <B>, and skips if they are equal",
	redcode.SNE:     "compares <A> with <B>, and skips if they differ",
	redcode.CMP84:   "compares <A> with <B>, and skips if they differ",
	redcode.LDP:     "loads <B> from P-space, with <A> as the index",
	redcode.STP:     "stores <A> in P-space, with <B> as the index",
}

func (w Wording) operation() string {
	text := operations[w.form.Opcode]
	if text == "" {
		return ""
	}
	name := w.form.Opcode.String()
	if !w.abbreviated() && w.form.Opcode == w.form.Opcode.Written() {
		name += "." + w.form.Modifier.String()
	}
	for _, operand := range w.Operands() {
		part := operand.part + operand.blanks("cell %_Cell")
		if operand.Use == AsNumber {
			part = operand.blanks("%_Number")
		}
		if operand.Topic == OperandB && operand.part == bothFields && w.form.Modifier == redcode.X && !isJump(w.form.Opcode) {
			part += " crosswise"
		}
		text = strings.ReplaceAll(text, "<"+string(operand.Topic)+">", part)
	}
	return "`" + name + "` " + text + "."
}

// isJump reports whether the A-operand of an opcode is a place for a process to go.
func isJump(opcode redcode.Opcode) bool {
	switch opcode.Written() {
	case redcode.JMP, redcode.JMZ, redcode.JMN, redcode.DJN, redcode.SPL:
		return true
	}
	return false
}
