package redcode_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/notebooks/classics"
	"github.com/corebook/corebook/redcode"
)

const dwarf = `;redcode-94
;name Dwarf
;author A. K. Dewdney
;strategy Bombs every
;strategy fourth cell.
step EQU 4 ; cells
loop ADD #step, bomb
     MOV bomb, @bomb
     JMP -2
bomb DAT #0, #0
`

func assemble(t testing.TB, s redcode.Source) *redcode.Warrior {
	t.Helper()
	w, err := redcode.Assemble(s, standard(redcode.Dialect94))
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func refusal(s redcode.Source) redcode.Diagnostics {
	_, err := redcode.Assemble(s, standard(redcode.Dialect94))
	ds, _ := errors.AsType[redcode.Diagnostics](err)
	return ds
}

func standard(d redcode.Dialect) redcode.Environment {
	return redcode.Environment{
		Dialect: d, CoreSize: 8000, Cycles: 80000, Processes: 8000,
		Length: 100, Distance: 100, PSpace: 500, Rounds: 1, Warriors: 2,
	}
}

// outcome is the errors, or else the instructions with the entry marked, and the warnings.
func outcome(w *redcode.Warrior, err error) string {
	if err != nil {
		return err.Error() + "\n"
	}
	var out strings.Builder
	for i, in := range w.Code {
		mark := "  "
		if i == w.Start {
			mark = "> "
		}
		fmt.Fprintln(&out, mark+in.Format(w.CoreSize))
	}
	if w.PIN != nil {
		fmt.Fprintln(&out, "PIN", *w.PIN)
	}
	for _, warning := range w.Warnings {
		fmt.Fprintln(&out, "warning:", warning.Summary())
	}
	return out.String()
}

func dialects() []redcode.Dialect { return []redcode.Dialect{"94", "94nop", "88", "86", "84", "kdk"} }

func classicWarriors() []*redcode.Warrior {
	var warriors []*redcode.Warrior
	for _, name := range classics.Names() {
		source, _ := classics.Source(name)
		source.File = name
		warriors = append(warriors, arenatest.Must(mars.Inspect(source, nil)))
	}
	return warriors
}

// archiveWarriors loads every real warrior of the archive, under the rules that its folder names.
func archiveWarriors(t *testing.T) (warriors []*redcode.Warrior) {
	for _, source := range arenatest.Sources(t, "*/*") {
		preset, _, _ := strings.Cut(filepath.Base(filepath.Dir(source.File)), "_")
		if rules, err := mars.Preset(preset); err == nil { // Other folders hold test cases.
			warriors = append(warriors, arenatest.Must(mars.Inspect(source, &rules)))
		}
	}
	if len(warriors) == 0 {
		t.Fatal("no folder of the archive is named for a preset")
	}
	return warriors
}
