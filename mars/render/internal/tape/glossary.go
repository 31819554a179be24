package tape

import (
	"slices"
	"strings"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
)

// A glossary holds all the text of a tape. The stretches refer to it by number.
type glossary struct {
	CoreSize int       `json:"coreSize"`
	Programs []program `json:"programs"`
	Dialect  int       `json:"dialect"` // of a cell that is nobody's

	// For each form and dialect, four patterns with %a and %b for the fields, since a
	// dialect may leave out a 0: that for two zeros, for a B of 0, an A of 0, and neither.
	Forms    [][][4]string `json:"forms"`
	Wordings []wording     `json:"wordings"`

	setup    *replay.Setup
	dialects []redcode.Dialect
	origins  []int // for each warrior, the origin of what it builds; those of its lines follow

	formIDs    [redcode.NumOpcodes][redcode.NumModifiers][redcode.NumModes][redcode.NumModes]int32 // 1 + index
	wordingIDs map[replay.Wording]int
}

type program struct {
	At      int      `json:"at"`
	Dialect int      `json:"dialect"`
	Labels  []string `json:"labels"`
	Source  []string `json:"source"`
}

type wording struct {
	Operands  [2]replay.Operand `json:"operands"`
	Sentences []replay.Sentence `json:"sentences"`
}

func newGlossary(setup *replay.Setup) *glossary {
	g := &glossary{CoreSize: setup.Rules.CoreSize, setup: setup, wordingIDs: map[replay.Wording]int{}}
	origin := 1 // 0 is nobody's
	for i, warrior := range setup.Warriors {
		if !slices.Contains(g.dialects, warrior.Dialect) {
			g.dialects = append(g.dialects, warrior.Dialect)
		}
		p := program{At: setup.Placement.At[i], Dialect: slices.Index(g.dialects, warrior.Dialect)}
		for offset := range warrior.Code {
			p.Labels, p.Source = append(p.Labels, warrior.LabelAt(offset)), append(p.Source, setup.Statement(i, offset))
		}
		g.Programs, g.origins = append(g.Programs, p), append(g.origins, origin)
		origin += 1 + len(warrior.Code)
	}
	g.Dialect = slices.Index(g.dialects, setup.Dialect(replay.Nobody))
	return g
}

// origin numbers the line that a cell goes back to.
func (g *glossary) origin(now *replay.Snapshot, address int) int32 {
	if warrior, offset, ok := now.Origin(address); ok {
		return int32(g.origins[warrior] + 1 + offset)
	}
	if author := now.Author(address); author != replay.Nobody {
		return int32(g.origins[author])
	}
	return 0
}

// form numbers an instruction without its fields.
func (g *glossary) form(instruction redcode.Instruction) int32 {
	id := &g.formIDs[instruction.Opcode][instruction.Modifier][instruction.AMode][instruction.BMode]
	if *id == 0 {
		patterns := make([][4]string, len(g.dialects))
		for i, dialect := range g.dialects {
			patterns[i] = patternsOf(instruction, dialect)
		}
		g.Forms = append(g.Forms, patterns)
		*id = int32(len(g.Forms))
	}
	return *id - 1
}

func patternsOf(form redcode.Instruction, dialect redcode.Dialect) [4]string {
	format := func(a, b int32) string {
		form.A, form.B = a, b
		return strings.NewReplacer("111111", "%a", "222222", "%b").Replace(form.FormatIn(dialect, mars.MaxCoreSize))
	}
	both := format(111111, 222222)
	patterns := [4]string{both, both, both, both}
	if onlyA := format(111111, 0); !strings.Contains(onlyA, ",") {
		patterns[0], patterns[1] = onlyA, onlyA
	}
	if onlyB := format(0, 222222); !strings.Contains(onlyB, ",") {
		patterns[0], patterns[2] = onlyB, onlyB
	}
	return patterns
}

func (g *glossary) wording(w replay.Wording) int {
	id, known := g.wordingIDs[w]
	if !known {
		id = len(g.Wordings)
		g.wordingIDs[w] = id
		g.Wordings = append(g.Wordings, wording{w.Operands(), w.Sentences()})
	}
	return id
}
