package redcode_test

import (
	"testing"

	"github.com/corebook/corebook/redcode"
)

func TestLooksLikeRedcode(t *testing.T) {
	for want, cells := range map[bool][]string{
		true: {
			"MOV 0, 1", "mov 0 1", "JMP -2", "jmp loop", "mov.i #0, }1", "DAT #0", "loop: add #4, 3", "mov <-1, 2",
			"JMP (3)+1\nDAT 0", "start SPL 2", "step EQU (4)", ";redcode\nanything", "\n;name X", "; my imp\nMOV 0, 1",
			"MOVE 0, 1\nJMP -1", dwarf, "MOV $0, $1", "mov \u22121, 2", "MOVE 0, 1", "data #5",
		},
		false: {
			"", "add(1, 2)", "add (1, 2)", "mod = 5", "mod", "add - 2", "sub.x", "sub.x + 1", "div * 2", "end < 5",
			"let mod = 5", "let end", "const add = 1", "for (const x of xs) {}", "for await (x of y) {}", "mod in table",
			"add ++", "sub -= 2", "// MOV 0, 1", "assemble(`\nMOV 0, 1\nJMP -1\n`)", "w = `\n;redcode\nMOV 0, 1`",
			"/*\nMOV 0, 1\n*/", ";assert(x)", ";[1].map(f)", "match?", "end -start", "yield 1", "x #y", "pin.a = 3", "org.name",
			"function add(a, b) {}", "import add from 'x'",
		},
	} {
		for _, cell := range cells {
			if redcode.LooksLikeRedcode(cell) != want {
				t.Errorf("%q: want %v", cell, want)
			}
		}
	}
}
