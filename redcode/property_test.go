package redcode_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/corebook/corebook/redcode"
)

// checkSource holds for any text: it gets errors that point into it, or a
// warrior whose listing assembles to the same again. It reports which.
func checkSource(t *testing.T, text string, d redcode.Dialect) bool {
	t.Helper()
	redcode.LooksLikeRedcode(text)
	redcode.Words(text)
	redcode.HelpAt(text, len(text)/2)
	_, _ = redcode.AssemblePMARS(redcode.Source{Text: text}, standard(d), redcode.Registers{}) // it must only not panic

	w, err := redcode.Assemble(redcode.Source{Text: text}, standard(d))
	if err != nil {
		var ds redcode.Diagnostics
		if !errors.As(err, &ds) || len(ds) == 0 || err.Error() == "" {
			t.Fatalf("%q: error %#v", text, err)
		}
		// A rare line break that ends its line anyway is shown as a space.
		shown := strings.NewReplacer("\v", " ", "\f", " ", "\u0085", " ", "\u2028", " ", "\u2029", " ").Replace(text)
		for _, problem := range ds {
			if problem.Message == "" || problem.Column > len(problem.Text) || !strings.Contains(shown, problem.Text) {
				t.Fatalf("%q: diagnostic %+v", text, problem)
			}
		}
		return false
	}
	w.Constants()
	again, err := redcode.Assemble(redcode.Source{Text: w.Listing()}, standard(d))
	if err != nil || !reflect.DeepEqual(again.Program, w.Program) || len(w.Lines) != len(w.Code) || len(w.Code) == 0 {
		t.Fatalf("%s %q lists as\n%s\nwhich gives\n%s", d, text, w.Listing(), outcome(again, err))
	}
	return true
}

func FuzzAssemble(f *testing.F) {
	for _, archive := range transcripts(f) {
		for i, file := range archive.Files {
			f.Add(parseTranscript(file).source, uint8(i))
		}
	}
	f.Fuzz(func(t *testing.T, text string, dialect uint8) {
		checkSource(t, text, dialects()[int(dialect)%len(dialects())])
	})
}

func TestRandomSources(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices string) string {
		all := strings.Split(choices, "|")
		return all[random.IntN(len(all))]
	}
	operand := func() string { return pick("||#|@|<|$|>") + pick("0|1|-7|4001|start|n|n + 1|(2-n)|9|3|*|x") }
	accepted := 0
	for range 8000 {
		text := "n EQU 3\n"
		for i := range 1 + random.IntN(3) {
			text += pick("||||start |a: |b\n") + pick("MOV |add |CMP |DJN |JMZ |SUB |slt |mov.x ")
			text += operand() + pick(", |,| ") + operand() + "\n"
			if i > 0 {
				text += pick("|||DAT |JMP |SPL |END |ORG |PIN |FOR |m EQU |;assert |ROF ") + pick("|1|n|start|#2|m") + "\n"
				text += pick("||||||||* a note\n|;assert\n|; a note\n")
			}
		}
		if checkSource(t, text, dialects()[random.IntN(len(dialects()))]) {
			accepted++
		}
	}
	if accepted < 400 {
		t.Errorf("only %d sources assembled", accepted)
	}
}

func TestAnyProgramListsAndParses(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		size := 2 + random.IntN(60000)
		env := redcode.Environment{CoreSize: size, Length: 30}
		p := redcode.Program{Code: make([]redcode.Instruction, 1+random.IntN(30))}
		p.Start = random.IntN(min(len(p.Code), size))
		for i := range p.Code {
			in := redcode.Instruction{
				Opcode:   redcode.Opcode(random.IntN(int(redcode.STP) + 1)),
				Modifier: redcode.Modifier(random.IntN(redcode.NumModifiers)),
				AMode:    redcode.Mode(random.IntN(redcode.NumModes)), BMode: redcode.Mode(random.IntN(redcode.NumModes)),
				A: random.Int32N(int32(size)), B: random.Int32N(int32(size)),
			}
			if w, err := redcode.Assemble(redcode.Source{Text: in.Format(size)}, env); err != nil || w.Code[0] != in {
				t.Fatalf("%s parses as %s", in.Format(size), outcome(w, err))
			}
			p.Code[i] = in
		}
		listing := p.Listing("two\nlines \\", redcode.Dialect94, size)
		w, err := redcode.Assemble(redcode.Source{Text: listing}, env)
		if err != nil || !reflect.DeepEqual(w.Program, p) {
			t.Fatalf("%s\ngives\n%s", listing, outcome(w, err))
		}
	}
}
