package mars

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corebook/corebook/redcode"
)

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
		return presets()[0], fmt.Errorf("the line `;corebook rules` of %s cannot be read: %w", sources[0].Title(), err)
	}
	return c, nil
}
