package redcode

import (
	"slices"
	"strings"
)

// A Topic explains one word or sign of Redcode.
type Topic struct {
	Word    string // as it is written: "MOV", ".AB", "@", "EQU", "CORESIZE", ";assert"
	Kind    string // "opcode", "modifier", "mode", "pseudo-op", "constant" or "directive"
	Text    string
	Example string // lines of '94 that assemble
}

// String is the topic as plain text.
func (t Topic) String() string {
	return t.Word + " (" + t.Kind + "): " + t.Text + "\n\n    " + strings.ReplaceAll(t.Example, "\n", "\n    ")
}

// Help finds the topic for a word or sign, in any letter case. A modifier has its dot.
func Help(word string) (Topic, bool) {
	for _, t := range Topics() {
		if strings.EqualFold(t.Word, word) {
			return t, true
		}
	}
	return Topic{}, false
}

// HelpAt finds the topic for what stands at, or just before, a byte offset in a source.
func HelpAt(text string, offset int) (Topic, bool) {
	offset = min(max(offset, 0), len(text))
	from := strings.LastIndexAny(text[:offset], "\r\n") + 1
	end, _ := lineEnd(text, from)
	if name, _, _ := directive(text[from:end]); name != "" {
		return Help(";" + name)
	}
	tokens := lex(nil, text[from:end], from)
	for i, t := range slices.Backward(tokens) {
		if int(t.at) > offset || int(t.at)+len(t.text) < offset {
			continue
		}
		if i > 0 && tokens[i-1].kind == '.' {
			t.text = "." + t.text
		}
		if topic, ok := Help(t.text); ok && (topic.Kind != "constant" || topic.Word == t.text) {
			return topic, true
		}
	}
	return Topic{}, false
}

// Words lists what can be typed in a source, finished or not: its own labels
// and EQU names, then the opcodes, pseudo-ops and constants.
func Words(text string) []string {
	var words []string
	var tokens []token
	for l := range logicalLines(text, span{0, min(len(text), MaxSourceSize)}) {
		tokens = lex(tokens[:0], l.text, 0)
		names := leadingNames(tokens)
		if len(names) == len(tokens) && kindAt(names, 1) != ':' {
			continue // more likely the word being typed than a label
		}
		for _, t := range names {
			if t.isName() {
				words = append(words, t.text)
			}
		}
	}
	slices.Sort(words)
	words = slices.Compact(words)
	for _, t := range Topics() {
		if isLetter(t.Word[0]) {
			words = append(words, t.Word)
		}
	}
	return words
}

// Topics lists all that Help can explain.
func Topics() []Topic {
	const opcode, modifier, mode = "opcode", "modifier", "mode"
	const pseudo, constant, directive = "pseudo-op", "constant", "directive"
	return []Topic{
		{"DAT", opcode, "Holds data. A process that runs it dies, so it is also the usual bomb. One number goes into the B-field. From '88 on it may have two, as in DAT #1, #5.", "DAT 5"},
		{"MOV", opcode, "Copies A to B. With #n it writes only the B-field, except in '86 and kdk, where it writes a whole DAT n.", "MOV 0, 1"},
		{"ADD", opcode, "Adds A to B. With #n it changes the B-field, except in '86, where it changes both fields.", "ADD #4, 3"},
		{"SUB", opcode, "Subtracts A from B. With #n it changes the B-field, except in '86, where it changes both fields.", "SUB #1, 3"},
		{"MUL", opcode, "Multiplies B by A.", "MUL #2, 3"},
		{"DIV", opcode, "Divides B by A, as numbers from 0 up. Dividing by zero kills the process.", "DIV #2, 3"},
		{"MOD", opcode, "Replaces B by its remainder when divided by A. Dividing by zero kills the process.", "MOD #10, 3"},
		{"JMP", opcode, "Jumps to A.", "JMP -2"},
		{"JMZ", opcode, "Jumps to A if B is zero.", "JMZ -1, @2"},
		{"JMN", opcode, "Jumps to A if B is not zero.", "JMN -1, @2"},
		{"DJN", opcode, "Subtracts 1 from B, then jumps to A if B is not zero.", "DJN -1, 2"},
		{"SPL", opcode, "Starts a new process at A, if the process limit allows. The next line runs before it, except in kdk.", "SPL 2"},
		{"SLT", opcode, "Skips the next instruction if A is less than B, as numbers from 0 up.", "SLT #10, 3"},
		{"CMP", opcode, "Skips the next instruction if A equals B: the older name of SEQ. In '84 it skips if they differ.", "CMP 10, 20"},
		{"SEQ", opcode, "Skips the next instruction if A equals B.", "SEQ 10, 20"},
		{"SNE", opcode, "Skips the next instruction if A differs from B.", "SNE 10, 20"},
		{"NOP", opcode, "Does nothing, though its modes still increment and decrement.", "NOP 0, >5"},
		{"LDP", opcode, "Loads cell A of P-space into B. Cell 0 holds the last round's result: 0 for a loss, else the number of survivors; -1 in the first round.", "LDP #0, 3"},
		{"STP", opcode, "Stores A in cell B of P-space, which lasts from round to round.", "STP.AB #7, #1"},

		{".A", modifier, "From the A-field to the A-field.", "MOV.A 1, 2"},
		{".B", modifier, "From the B-field to the B-field.", "MOV.B 1, 2"},
		{".AB", modifier, "From the A-field to the B-field.", "MOV.AB #5, 2"},
		{".BA", modifier, "From the B-field to the A-field.", "MOV.BA 1, 2"},
		{".F", modifier, "Both fields: A to A, and B to B.", "ADD.F 1, 2"},
		{".X", modifier, "Both fields, crossed: A to B, and B to A.", "MOV.X 1, 1"},
		{".I", modifier, "The whole instruction, for MOV, CMP, SEQ and SNE. For other opcodes it is .F.", "MOV.I 0, 1"},

		{"#", mode, "Immediate: the number itself. The operand's cell is the running instruction.", "ADD #4, 3"},
		{"$", mode, "Direct: the cell that far from the running instruction. It is the mode when none is written.", "MOV $0, $1"},
		{"@", mode, "Indirect: go to that cell, then on by its B-field.", "MOV 2, @2"},
		{"<", mode, "Like @, but first subtracts 1 from that B-field.", "MOV 2, <2"},
		{">", mode, "Like @, and then adds 1 to that B-field.", "MOV 2, >2"},
		{"*", mode, "Indirect: go to that cell, then on by its A-field. In '86, * is the current line instead.", "MOV 2, *2"},
		{"{", mode, "Like *, but first subtracts 1 from that A-field.", "MOV 2, {2"},
		{"}", mode, "Like *, and then adds 1 to that A-field.", "MOV 2, }2"},

		{"ORG", pseudo, "Sets the entry: the first instruction to run.", "      ORG start\n      DAT 0\nstart JMP 0"},
		{"END", pseudo, "Ends the source. An operand sets the entry.", "      DAT 0\nstart JMP 0\n      END start"},
		{"EQU", pseudo, "Names a piece of text, which replaces the name wherever it is used. Put a sum in parentheses. Further lines that start with EQU continue it.", "step EQU 4\n     ADD #step, 3"},
		{"FOR", pseudo, "Repeats the lines up to ROF. A label before it counts from 1, and name&label joins the count to a name.", "i FOR 3\n  DAT i\n  ROF"},
		{"ROF", pseudo, "Ends a FOR.", "FOR 3\nDAT 0\nROF"},
		{"PIN", pseudo, "Warriors with the same number share their P-space.", "PIN 7\nLDP #1, 3"},

		{"CORESIZE", constant, "The number of cells in the core.", "JMP CORESIZE/2"},
		{"MAXCYCLES", constant, "The cycles after which a round is a tie.", "DAT MAXCYCLES/100"},
		{"MAXPROCESSES", constant, "The most processes that a warrior may have.", "DAT MAXPROCESSES"},
		{"MAXLENGTH", constant, "The most instructions that a warrior may have.", "DAT MAXLENGTH"},
		{"MINDISTANCE", constant, "The least distance between warriors.", "DAT MINDISTANCE"},
		{"PSPACESIZE", constant, "The number of cells of P-space.", "DAT PSPACESIZE"},
		{"ROUNDS", constant, "The number of rounds in the match.", "DAT ROUNDS"},
		{"WARRIORS", constant, "The number of warriors in the match.", "DAT WARRIORS"},
		{"VERSION", constant, "92, for pMARS 0.9.2.", "DAT VERSION"},
		{currentLine, constant, "The number of instructions before this one.", "JMP -CURLINE"},

		{";redcode", directive, "Starts the warrior; what comes before is ignored. ;redcode-86, -84 and -kdk choose a historic dialect.", ";redcode-94\nMOV 0, 1"},
		{";name", directive, "The warrior's name.", ";name Imp\nMOV 0, 1"},
		{";author", directive, "Who wrote the warrior.", ";author A. K. Dewdney\nMOV 0, 1"},
		{";strategy", directive, "How the warrior works. There may be several such lines.",
			";strategy Copies itself one cell ahead.\nMOV 0, 1"},
		{";assert", directive, "The warrior refuses to play under rules for which this is false.", ";assert CORESIZE == 8000\nMOV 0, 1"},
	}
}
