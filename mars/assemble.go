package mars

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/corebook/corebook/redcode"
)

// Assemble assembles a warrior to play a match of that many warriors and rounds
// under these rules. If it does not suit them, the error names a preset that fits.
func (c Config) Assemble(s redcode.Source, warriors, rounds int) (*redcode.Warrior, error) {
	w, err := redcode.Assemble(s, c.Environment(warriors, rounds))
	if problems, ok := errors.AsType[redcode.Diagnostics](err); ok {
		namePreset(problems, s, warriors, rounds)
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
	own, _ := AgreedRules(s) // One warrior agrees with itself.
	w, err := redcode.Inspect(s, own.Environment(inspectedWarriors, inspectedRounds))
	problems, _ := errors.AsType[redcode.Diagnostics](err)
	if err == nil {
		problems = w.Warnings
	}
	namePreset(problems, s, inspectedWarriors, inspectedRounds)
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
