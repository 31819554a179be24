package mars

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/redcode"
)

// Presets returns the named sets of rules. The first is the default.
func Presets() []Config {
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
}

// Preset returns the rules of that name.
func Preset(name string) (Config, error) {
	if c, ok := findPreset(name); ok {
		return c, nil
	}
	var names []string
	for _, c := range Presets() {
		names = append(names, c.Preset)
	}
	hint := ""
	if nearest, ok := suggest.Nearest(name, names); ok {
		hint = fmt.Sprintf("; did you mean %q?", nearest)
	}
	return Config{}, fmt.Errorf("unknown rules %q%s (the presets are %s)", name, hint, strings.Join(names, ", "))
}

func findPreset(name string) (Config, bool) {
	for _, c := range Presets() {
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

// AgreedRules returns the rules for a match that was given none: those that its
// warriors were loaded under or, if none was, what RulesFor makes of their headers.
// Presets that differ only in dialect agree, as each warrior keeps its own.
func AgreedRules(sources ...redcode.Source) (Config, error) {
	var (
		agreed Config
		first  *redcode.Source
	)
	for i, source := range sources {
		switch own, named := source.Rules.(Config); {
		case !named, own == agreed:
		case first == nil:
			agreed, first = own, &sources[i]
		case own.inCommonDialect() == agreed.inCommonDialect():
			agreed = own.inCommonDialect()
		default:
			return Config{}, fmt.Errorf("%s was loaded under rules %s, but %s under %s; say which to play, as in {rules: %q}",
				first.Title(), first.Rules, source.Title(), own, own.Preset)
		}
	}
	if first == nil {
		return headerRules(sources)
	}
	return agreed, nil
}

// inCommonDialect returns the same rules under the name of 94 or 86, if they are but a dialect of those.
func (c Config) inCommonDialect() Config {
	switch c.Preset {
	case "94nop", "88":
		c.Preset, c.Dialect = "94", redcode.Dialect94
	case "84":
		c.Preset, c.Dialect = "86", redcode.Dialect86
	}
	return c
}

// RulesFor returns the rules that some warriors' headers ask for: 94, unless all
// have the same [redcode.Header] Rules. Those of 86 and 84 agree as 86.
func RulesFor(sources ...redcode.Source) Config {
	c, _ := headerRules(sources)
	return c
}

// headerRules is RulesFor, with an error if the rules that it passed over cannot be read.
func headerRules(sources []redcode.Source) (Config, error) {
	var asked []string
	for _, source := range sources {
		asked = append(asked, cmp.Or(source.Header().Rules, "94"))
	}
	slices.Sort(asked)
	asked = slices.Compact(asked)
	switch {
	case slices.Equal(asked, []string{"84", "86"}):
		return Preset("86")
	case len(asked) != 1:
		return Preset("94")
	}
	c, err := parseRules(asked[0])
	if err != nil {
		return Presets()[0], fmt.Errorf("the line `;corebook rules` of %s cannot be read: %w", sources[0].Title(), err)
	}
	return c, nil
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
