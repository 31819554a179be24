// Package states gives tests the states that pMARS 0.9.2 reaches with every
// opcode, modifier and pair of modes but those of P-space. The programs were
// written for this project, by a model.
package states

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/json"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/redcode"
)

// Each case is loaded at 0 in a core of CoreSize, and runs Steps instructions.
const (
	CoreSize = 12
	Steps    = 3
)

// A Case is a program and the state it leaves.
type Case struct {
	Name    string
	Program redcode.Program
	Core    [CoreSize]redcode.Instruction
	Queue   []int // the next process first
}

//go:embed states.jsonl.gz
var recorded []byte

// Cases returns every recorded case.
func Cases(t *testing.T) []Case {
	t.Helper()
	parse := func(lines []string) []redcode.Instruction {
		code := make([]redcode.Instruction, len(lines))
		for i, line := range lines {
			if line != "" {
				w, err := redcode.Assemble(redcode.Source{Text: line}, redcode.Environment{CoreSize: CoreSize, Length: 1})
				fixture.NoError(t, err)
				code[i] = w.Code[0]
			}
		}
		return code
	}
	text, err := gzip.NewReader(bytes.NewReader(recorded))
	fixture.NoError(t, err)
	var cases []Case
	for decoder := json.NewDecoder(text); decoder.More(); {
		var line struct {
			Code, Core []string
			Queue      []int
		}
		fixture.NoError(t, decoder.Decode(&line))
		c := Case{Name: line.Code[2], Program: redcode.Program{Code: parse(line.Code)}, Queue: line.Queue}
		copy(c.Core[:], parse(line.Core))
		cases = append(cases, c)
	}
	if want := 17 * redcode.NumModifiers * redcode.NumModes * redcode.NumModes; len(cases) != want {
		t.Fatalf("read %d cases, want %d", len(cases), want)
	}
	return cases
}
