package redcode

import (
	"slices"
	"strings"
)

// checkWhole makes the checks that need the whole program, and settles its entry.
func (a *assembler) checkWhole() {
	if a.count > a.env.Length && !a.aborted {
		a.unfitToPlay(a.instructionAt(a.env.Length), "this warrior has %d instructions, and these rules allow a length of %d", a.count, a.env.Length)
	}
	const pmarsGivesUp = 9
	switch {
	case len(a.errors) > 0:
	case a.asPMARS && a.pmarsWarnings >= pmarsGivesUp:
		a.errors = a.warnings
		a.fail(nowhere, "pMARS refuses a source with %d warnings or more", pmarsGivesUp)
	case a.count == 0 && a.asPMARS:
		a.warn(nowhere, "there are no instructions")
	case a.count == 0 && a.firstLoss != nil:
		a.report(*a.firstLoss)
	case a.count == 0 && strings.TrimFunc(a.source.Text, isBlank) == "":
		a.fail(nowhere, "the source is empty; a warrior needs an instruction, such as `MOV 0, 1`")
	case a.count == 0:
		a.fail(nowhere, "there are no instructions; a warrior needs one, such as `MOV 0, 1`")
	default:
		a.resolveEntry()
	}
}

// instructionAt is the position of the instruction at an offset, or of the last one.
func (a *assembler) instructionAt(offset int) int32 {
	at := int32(nowhere)
	for _, s := range a.statements {
		if s.operation.isOpcode() && offset >= 0 {
			at = s.operation.at
			offset--
		}
	}
	return at
}

func (a *assembler) resolveEntry() {
	at := int32(nowhere)
	if a.entry != nil {
		at = a.entry.at
	}
	for _, name := range startLabels() {
		s := a.symbols[name]
		if s == nil || s.kind != labelSymbol {
			continue
		}
		switch {
		case a.dialect.Historic():
			if a.entry != nil && a.program.Start != s.value {
				a.warn(at, "under rules %s the label `%s` is the entry, so this is ignored", a.dialect, name)
			}
			a.program.Start, at = s.value, s.at
		case a.entry == nil && s.value > 0 && a.program.Code[0].Opcode == DAT && !a.asPMARS:
			standard := "'94"
			if a.dialect == Dialect88 {
				standard = "'88"
			}
			a.fail(s.at, "%s gives the label `%s` no meaning, so this warrior would start on its DAT and die; "+
				"add the line `%s` or, if it is a program of the 1980s, the first line `;redcode-86`", standard, name, a.dialect.entryLine(name))
		}
		break
	}
	if a.program.Start >= a.count {
		a.failOrWarn(a.warn, at, "the entry lies outside the warrior", "it starts in empty core",
			"name the label of an instruction")
	} else if !a.asPMARS {
		a.checkFirstInstruction()
	}
}

// checkFirstInstruction warns of a warrior that has code, but starts on its data.
func (a *assembler) checkFirstInstruction() {
	code, start := a.program.Code, a.program.Start
	if code[start].Opcode != DAT || !slices.ContainsFunc(code, func(in Instruction) bool { return in.Opcode != DAT }) {
		return
	}
	advice := "label the first instruction to run `start`"
	if !a.dialect.Historic() {
		advice = "a line such as `" + a.dialect.entryLine("label") + "` chooses the first instruction to run"
	}
	a.warn(a.instructionAt(start), "this warrior starts on this DAT, and dies at once; %s", advice)
}

// startLabels are the spellings of the label that historic dialects enter at.
func startLabels() [3]string { return [...]string{"start", "START", "Start"} }
