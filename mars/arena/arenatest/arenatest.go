// Package arenatest supplies rules and warriors to tests of many rounds.
package arenatest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/notebooks/classics"
	"github.com/corebook/corebook/redcode"
)

// Must returns the value, and panics if there is an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Options returns those for random placements under a preset.
func Options(t testing.TB, preset string, rounds int, seed uint64) arena.Options {
	t.Helper()
	config, err := mars.Preset(preset)
	if err != nil {
		t.Fatal(err)
	}
	return arena.Options{Config: config, Rounds: rounds, Series: arena.Random(seed)}
}

// Warriors assembles each text, which is Redcode or the name of a classic.
func Warriors(t testing.TB, o arena.Options, texts ...string) []*redcode.Warrior {
	t.Helper()
	warriors := make([]*redcode.Warrior, len(texts))
	for i, text := range texts {
		source, ok := classics.Source(text)
		if !ok {
			source = redcode.Source{Text: text}
		}
		var err error
		if warriors[i], err = o.Config.Assemble(source, 2, o.NominalRounds()); err != nil {
			t.Fatal(err)
		}
	}
	return warriors
}

// Programs is Warriors for their programs.
func Programs(t testing.TB, o arena.Options, texts ...string) []redcode.Program {
	t.Helper()
	return arena.Programs(Warriors(t, o, texts...))
}

// Small warriors of different strengths, which suit any rules of '94.
const (
	Duck    = "jmp 0"
	Suicide = "dat 0, 0"
	Imp     = "mov 0, 1"
	Dwarf   = "add #4, 3 \n mov 2, @2 \n jmp -2 \n dat #0, #0"
	Clear   = "spl #0, <-9 \n mov 2, <-3 \n djn -1, <-20"
	Sweeper = "mov 2, <-1 \n jmp -1"
	Leaper  = "spl #0 \n mov 3, @2 \n add #7, 1 \n jmp -2, 11"
	// Learner bombs after a round that it lost, and else waits.
	Learner = "ldp #0, #0 \n jmn 0, -1 \n mov 2, <-3 \n jmp -1"
)

// Archive assembles the warriors in a folder of $COREBOOK_CONFORMANCE/warriors
// that suit the options. It skips the test if that is not set.
func Archive(t testing.TB, o arena.Options, folder string) []redcode.Program {
	t.Helper()
	root := os.Getenv("COREBOOK_CONFORMANCE")
	if root == "" {
		t.Skip("COREBOOK_CONFORMANCE does not name the archive of warriors")
	}
	files, err := filepath.Glob(filepath.Join(root, "warriors", folder, "*.red"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no warriors in %s: %v", folder, err)
	}
	var programs []redcode.Program
	for _, file := range files {
		saved, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if w, err := redcode.Assemble(redcode.Source{Text: redcode.Decode(saved)}, o.Config.Environment(2, o.NominalRounds())); err == nil {
			programs = append(programs, w.Program)
		}
	}
	return programs
}
