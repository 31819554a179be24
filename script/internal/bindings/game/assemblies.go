package game

import (
	"cmp"
	"fmt"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// assemblies remembers warriors, so that a loop of short matches does not spend
// its time in the assembler. When the newer half is full it becomes the older,
// and what nobody has asked for since the last turn is dropped.
type assemblies struct {
	newer, older map[assemblyKey]*redcode.Warrior
	size         int // of newer, roughly, in bytes
}

// halfSize holds about a thousand warriors from the archives.
const halfSize = 8 << 20

// An assemblyKey is all that an assembly depends on.
type assemblyKey struct {
	text, file, name, label, values string
	rules                           fmt.Stringer
	dialect                         redcode.Dialect
	environment                     redcode.Environment
}

// assemble assembles a warrior for a match.
func (a *assemblies) assemble(c mars.Config, source redcode.Source, warriors, rounds int) (*redcode.Warrior, error) {
	key := assemblyKey{
		text: source.Text, file: source.File, name: source.Name, label: source.Label,
		dialect: source.Dialect, rules: source.Rules, environment: c.Environment(warriors, rounds),
	}
	if len(source.Values) > 0 {
		key.values = fmt.Sprint(source.Values) // in the order of its keys
	}
	if w := a.newer[key]; w != nil {
		return w, nil
	}
	w, known := a.older[key]
	if !known {
		var err error
		w, err = c.Assemble(source, warriors, rounds)
		if err != nil {
			return nil, err
		}
	}
	a.keep(key, w)
	return w, nil
}

func (a *assemblies) keep(key assemblyKey, w *redcode.Warrior) {
	const perWarrior, perInstruction = 1024, 64
	if a.newer == nil || a.size > halfSize {
		a.newer, a.older, a.size = map[assemblyKey]*redcode.Warrior{}, a.newer, 0
	}
	a.newer[key] = w
	a.size += perWarrior + len(key.text) + perInstruction*len(w.Code)
}

// AssembleOne assembles a warrior for a match of that many warriors and rounds.
func (s *Session) AssembleOne(c mars.Config, source redcode.Source, warriors, rounds int) (*redcode.Warrior, error) {
	unseen := source.Unseen
	source.Unseen = false
	w, err := s.assemblies.assemble(c, source, warriors, rounds)
	if err == nil && unseen {
		s.showWarnings(w)
	}
	return w, err
}

// inspect assembles a warrior that is not yet to play.
func (s *Session) inspect(source redcode.Source, rules *mars.Config) (*redcode.Warrior, error) {
	source.Unseen = false
	w, err := mars.Inspect(source, rules)
	if err == nil {
		s.showWarnings(w)
	}
	return w, err
}

// Assemble assembles several warriors. An error says which of them it is about.
func (s *Session) Assemble(c mars.Config, sources []redcode.Source, warriors, rounds int) ([]*redcode.Warrior, error) {
	assembled := make([]*redcode.Warrior, len(sources))
	for i, source := range sources {
		var err error
		assembled[i], err = s.AssembleOne(c, source, warriors, rounds)
		if err != nil {
			return nil, NotAssembled(c, sources, i, err)
		}
	}
	return assembled, nil
}

// NotAssembled adds to an error that it is about one of the sources.
func NotAssembled(c mars.Config, sources []redcode.Source, i int, err error) error {
	s := sources[i]
	which := cmp.Or(s.Label, s.Name, s.Header().Name, fmt.Sprintf("warrior %d of %d", i+1, len(sources)))
	return fmt.Errorf("%s does not assemble under rules %s:\n%w", which, c, err)
}
