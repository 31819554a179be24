package mars

import (
	"fmt"
	"slices"

	"github.com/corebook/corebook/redcode"
)

// Limits on a Config, each far above what any hill uses.
const (
	MaxCoreSize  = 1 << 20       // 8 MB a core
	MaxCycles    = 1_000_000_000 // a count of cycles fits 32 bits
	MaxProcesses = 1 << 20       // 4 MB a queue
	MaxLength    = 10_000        // bounds the assembler's work
	MaxWarriors  = 36            // as in pMARS; a set of survivors fits one word
)

// A Config holds every rule of a round.
type Config struct {
	Preset  string          // the preset these rules started from
	Dialect redcode.Dialect // for warriors that declare none

	CoreSize  int
	Cycles    int // until a tie; in a cycle each living warrior runs one instruction
	Processes int // for each warrior
	Length    int // of the longest warrior allowed
	Distance  int // the least from one warrior's first cell to another's
	PSpace    int // cells of P-space for each warrior

	// ReadLimit and WriteLimit fold offsets into a window of that many cells
	// around the running instruction. 0 is no limit.
	ReadLimit, WriteLimit int

	// FreeDistance makes Distance count the empty cells between warriors.
	FreeDistance bool
	// FinishCycle lets the last warrior play out the cycle in which its rival
	// died, so that both can die in it and tie.
	FinishCycle bool
}

// A Rule is one of the numbers in a Config.
type Rule struct {
	Name, Words, Doc string // as a script names it, as a sentence does, and what it means
	least, most      int
}

// In returns the rule's field of a Config.
func (r Rule) In(c *Config) *int { return c.numbers()[slices.Index(rules[:], r)] }

// Rules lists the numbers of a Config.
func Rules() []Rule { return slices.Clone(rules[:]) }

var rules = [...]Rule{
	{"coreSize", "core size", "The number of cells in the core.", 2, MaxCoreSize},
	{"cycles", "cycles", "The cycles after which a round is a tie.", 1, MaxCycles},
	{"processes", "processes", "The most processes that a warrior may have.", 1, MaxProcesses},
	{"length", "length", "The most instructions that a warrior may have.", 1, MaxLength},
	{"distance", "distance", "The least distance between two warriors.", 1, MaxCoreSize},
	{"pspace", "P-space", "The cells of P-space for each warrior.", 1, MaxCoreSize},
	{"readLimit", "read limit", "How wide a window a warrior can read; 0 is the whole core.", 0, MaxCoreSize},
	{"writeLimit", "write limit", "How wide a window a warrior can write; 0 is the whole core.", 0, MaxCoreSize},
}

// numbers returns the fields of the rules, in their order.
func (c *Config) numbers() [len(rules)]*int {
	return [...]*int{&c.CoreSize, &c.Cycles, &c.Processes, &c.Length, &c.Distance, &c.PSpace, &c.ReadLimit, &c.WriteLimit}
}

// Validate reports the first rule that is impossible or past a limit.
func (c Config) Validate() error {
	for i, value := range c.numbers() {
		if rule := &rules[i]; *value < rule.least || *value > rule.most {
			return fmt.Errorf("%s must be from %d to %d, not %d", rule.Words, rule.least, rule.most, *value)
		}
	}
	switch {
	case c.Length > c.CoreSize:
		return fmt.Errorf("a length of %d does not fit a core of %d", c.Length, c.CoreSize)
	case !c.FreeDistance && c.Distance < c.Length:
		return fmt.Errorf("a distance of %d is less than the length of %d, so warriors could overlap", c.Distance, c.Length)
	case c.ReadLimit > 0 && c.CoreSize%c.ReadLimit != 0:
		return fmt.Errorf("a read limit of %d does not divide the core size, %d", c.ReadLimit, c.CoreSize)
	case c.WriteLimit > 0 && c.CoreSize%c.WriteLimit != 0:
		return fmt.Errorf("a write limit of %d does not divide the core size, %d", c.WriteLimit, c.CoreSize)
	}
	return nil
}

// Environment is what the assembler must know of a match under these rules.
func (c Config) Environment(warriors, rounds int) redcode.Environment {
	return redcode.Environment{
		Dialect: c.Dialect, CoreSize: c.CoreSize, Cycles: c.Cycles, Processes: c.Processes,
		Length: c.Length, Distance: c.Distance, PSpace: c.PSpace,
		ReadLimit: c.ReadLimit, WriteLimit: c.WriteLimit,
		Rounds: rounds, Warriors: warriors,
	}
}

// limited reports whether a read or write limit changes any address.
func (c *Config) limited() bool {
	return c.ReadLimit%c.CoreSize != 0 || c.WriteLimit%c.CoreSize != 0
}
