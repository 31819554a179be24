package mars

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/redcode"
)

// Assemble assembles a warrior to play a match of that many warriors and rounds
// under these rules. If it does not suit them, the error names a preset that fits.
func (c Config) Assemble(s redcode.Source, warriors, rounds int) (*redcode.Warrior, error) {
	w, err := redcode.Assemble(s, c.Environment(warriors, rounds))
	if problems, ok := errors.AsType[redcode.Diagnostics](err); ok {
		namePreset(problems, s, warriors, rounds)
		nameHeader(problems, s)
	}
	return w, err
}

// A warrior that is not in a match yet is assembled as if for this one.
const inspectedWarriors, inspectedRounds = 2, 100

// Inspect assembles a warrior that is being loaded or shown, not yet played: a
// failed ;assert or too great a length is only a warning. Rules and their dialect
// stay with the warrior's Source; with nil, it keeps its own, or its header chooses.
func Inspect(s redcode.Source, rules *Config) (*redcode.Warrior, error) {
	if rules != nil {
		s.Rules, s.Dialect = *rules, cmp.Or(s.Dialect, rules.Dialect)
	}
	own, _ := AgreedRules(s) // Rules that cannot be read are an error only in a match.
	w, err := redcode.Inspect(s, own.Environment(inspectedWarriors, inspectedRounds))
	problems, _ := errors.AsType[redcode.Diagnostics](err)
	if err == nil {
		problems = w.Warnings
	}
	namePreset(problems, s, inspectedWarriors, inspectedRounds)
	nameHeader(problems, s)
	return w, err
}

// namePreset adds a preset that fits to the first problem that other rules could cure.
func namePreset(problems redcode.Diagnostics, s redcode.Source, warriors, rounds int) {
	i := slices.IndexFunc(problems, func(d redcode.Diagnostic) bool { return d.Misfit })
	if i < 0 {
		return
	}
	header := s.Header()
	candidates := Presets()
	if named, ok := findPreset(header.Hill); ok {
		candidates = slices.Insert(candidates, 0, named)
	}
	s.Dialect = "" // The user would load it again under the rules that we name.
	for _, c := range candidates {
		if c.Dialect.Historic() && c.Dialect != header.Dialect {
			continue // It might assemble there, but would mean something else.
		}
		if _, err := redcode.Assemble(s, c.Environment(warriors, rounds)); err == nil {
			problems[i].Message += fmt.Sprintf(": try rules %q", c.Preset)
			return
		}
	}
}

// nameHeader corrects the advice to add ;redcode-86, for a program that lives only with the CMP of 1984.
func nameHeader(problems redcode.Diagnostics, s redcode.Source) {
	const header86, header84 = "`;redcode-86`", "`;redcode-84`"
	advises86 := func(d redcode.Diagnostic) bool { return strings.HasSuffix(d.Message, header86) }
	if !slices.ContainsFunc(problems, advises86) || livesAlone(s, "86") || !livesAlone(s, "84") {
		return
	}
	for i, d := range problems {
		if advises86(d) {
			problems[i].Message = strings.TrimSuffix(d.Message, header86) + header84 + ", as it needs the CMP of that year"
		}
	}
}

// livesAlone reports whether a source, read in a preset's dialect, lasts a whole round with no opponent.
func livesAlone(s redcode.Source, preset string) bool {
	c, _ := findPreset(preset)
	s.Dialect = c.Dialect
	w, err := redcode.Assemble(s, c.Environment(1, 1))
	if err != nil {
		return false
	}
	m, err := NewMachine(c, []redcode.Program{w.Program}, Placement{At: []int{0}}, nil)
	if err != nil {
		return false
	}
	m.RunTo(c.Cycles)
	return m.ProcessCount(0) > 0
}
