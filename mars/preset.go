package mars

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/redcode"
)

// Presets returns the named sets of rules. The first is the default.
func Presets() []Config { return slices.Clone(presets()) }

var presets = sync.OnceValue(func() []Config {
	preset := func(name string, dialect redcode.Dialect, core, cycles, processes, length int) Config {
		amiga := dialect == redcode.Dialect86 || dialect == redcode.Dialect84
		return Config{
			Preset: name, Dialect: dialect, CoreSize: core, Cycles: cycles, Processes: processes,
			Length: length, Distance: length, PSpace: DefaultPSpace(core),
			FreeDistance: amiga, FinishCycle: amiga,
		}
	}
	return []Config{
		preset("94", redcode.Dialect94, 8000, 80000, 8000, 100),
		preset("94nop", redcode.Dialect94NoP, 8000, 80000, 8000, 100),
		preset("88", redcode.Dialect88, 8000, 80000, 8000, 100),
		preset("94x", redcode.Dialect94, 55440, 500000, 10000, 200),
		preset("lp", redcode.Dialect94, 8000, 80000, 8, 200),
		preset("tiny", redcode.Dialect94, 800, 8000, 800, 20),
		preset("nano", redcode.Dialect94, 80, 800, 80, 5),
		preset("86", redcode.Dialect86, 8000, 32000, 64, 1000),
		preset("84", redcode.Dialect84, 8000, 32000, 64, 1000),
		preset("kdk", redcode.DialectKDK, 8000, 32000, 8000, 1000),
	}
})

// Preset returns the rules of that name.
func Preset(name string) (Config, error) {
	if c, ok := findPreset(name); ok {
		return c, nil
	}
	var names []string
	for _, c := range presets() {
		names = append(names, c.Preset)
	}
	hint := ""
	if nearest, ok := suggest.Nearest(name, names); ok {
		hint = fmt.Sprintf("; did you mean %q?", nearest)
	}
	return Config{}, fmt.Errorf("unknown rules %q%s (the presets are %s)", name, hint, strings.Join(names, ", "))
}

func findPreset(name string) (Config, bool) {
	for _, c := range presets() {
		if c.Preset == name {
			return c, true
		}
	}
	return Config{}, false
}

// DefaultPSpace is the size of P-space that goes with a core: the smallest
// whole fraction of it that is at least a sixteenth.
func DefaultPSpace(coreSize int) int { return smallestPart(coreSize, 16) }

// smallestPart divides n into as many equal whole parts as it can, up to a limit, and returns their size.
func smallestPart(n, parts int) int {
	for n%parts != 0 {
		parts--
	}
	return n / parts
}

// String names the preset and whatever differs from it: "94", or
// "94 (cycles 1000, processes 8)".
func (c Config) String() string {
	base, named := findPreset(c.Preset)
	base.PSpace = DefaultPSpace(c.CoreSize)
	var changes []string
	for _, rule := range rules {
		if value := *rule.In(&c); value != *rule.In(&base) {
			changes = append(changes, fmt.Sprint(rule.Words, " ", value))
		}
	}
	switch {
	case !named:
		return strings.Join(changes, ", ")
	case len(changes) == 0:
		return c.Preset
	}
	return c.Preset + " (" + strings.Join(changes, ", ") + ")"
}

// parseRules reads what Config.String writes.
func parseRules(written string) (Config, error) {
	name, changes, changed := strings.Cut(strings.TrimSuffix(written, ")"), " (")
	c, err := Preset(name)
	if err != nil || !changed {
		return c, err
	}
	c.PSpace = 0
	for change := range strings.SplitSeq(changes, ", ") {
		words := strings.TrimRight(change, "0123456789")
		i := slices.IndexFunc(rules[:], func(rule Rule) bool { return rule.Words+" " == words })
		value, err := strconv.Atoi(change[len(words):])
		if i < 0 || err != nil {
			return c, fmt.Errorf("%q is not a rule and its value, such as \"cycles 1000\"", change)
		}
		*rules[i].In(&c) = value
	}
	c.PSpace = cmp.Or(c.PSpace, DefaultPSpace(c.CoreSize))
	return c, c.Validate()
}
