package game

import (
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/dop251/goja"
)

// RulesFor returns the rules that a call was given, or else those that suit its warriors.
func (s *Session) RulesFor(c *api.Call, sources ...redcode.Source) (mars.Config, error) {
	if config, given := s.Rules.Given(c); given {
		return config, nil
	}
	return mars.AgreedRules(sources...)
}

func newRulesOption() *api.Param[mars.Config] {
	names, presets := presetNames(), mars.Presets()
	preset := api.Type[mars.Config]{Name: "Preset", Words: names}
	preset.Read = func(_ *api.Call, v goja.Value) (mars.Config, error) {
		if !goja.IsString(v) && !goja.IsNumber(v) { // nobody who writes 94 means anything else
			return mars.Config{}, api.Expected(`a preset's name such as "94", or an object such as {coreSize: 800}`, v)
		}
		if i := slices.Index(names, v.String()); i >= 0 {
			return presets[i], nil
		}
		return mars.Preset(v.String()) // for its error
	}
	custom := customRules(preset)
	return api.Option("rules", api.Type[mars.Config]{
		Name: "Preset | CustomRules", Words: names, Keys: custom.Keys,
		Read: func(c *api.Call, v goja.Value) (mars.Config, error) {
			if config, ok := api.As[mars.Config](v); ok {
				return config, nil
			}
			if api.IsPlainObject(v) {
				return custom.Read(c, v)
			}
			return preset.Read(c, v)
		},
	}, "A preset's name, or an object that changes some of a preset's rules. Without it, those that the warriors were loaded under, or that their headers name, or else \"94\".")
}

// customRules accepts an object such as {preset: "88", cycles: 1000}.
func customRules(presetType api.Type[mars.Config]) api.Type[mars.Config] {
	preset := api.Option("preset", presetType, "The rules to start from.").Default(mars.Presets()[0])
	keys, rules, options := api.Params{preset}, mars.Rules(), map[string]*api.Param[int]{}
	for _, rule := range rules {
		options[rule.Name] = api.Option(rule.Name, api.AnyInt(), rule.Doc)
		keys = append(keys, options[rule.Name])
	}
	return api.Record(keys, func(c *api.Call) (mars.Config, error) {
		config := preset.From(c)
		for _, rule := range rules {
			if value, given := options[rule.Name].Given(c); given {
				*rule.In(&config) = value
			}
		}
		given := func(name string) bool { _, ok := options[name].Given(c); return ok }
		if !given("pspace") && config.CoreSize > 0 {
			config.PSpace = mars.DefaultPSpace(config.CoreSize)
		}
		settleSpacing(&config, given("length"), given("distance"))
		return config, config.Validate()
	})
}

// settleSpacing makes the length and distance that were not given suit the other rules.
func settleSpacing(config *mars.Config, lengthGiven, distanceGiven bool) {
	if lengthGiven && !distanceGiven && !config.FreeDistance { // as in pMARS
		config.Distance = config.Length
		return
	}
	crowded := config.CoreSize < 2*config.Distance || config.FreeDistance && config.CoreSize == 2*config.Distance
	if crowded && !distanceGiven {
		config.Distance = max(config.CoreSize/8, 1) // the share that it has under 86
	}
	if !lengthGiven && (!config.FreeDistance || config.Length > config.CoreSize) {
		config.Length = max(min(config.Length, config.Distance), 1)
	}
}

func rulesClass() api.Class[mars.Config] {
	fields := []api.Member{api.Field("preset", "The preset that the rules start from.",
		func(c mars.Config) string { return c.Preset }).Typed("Preset")}
	for _, rule := range mars.Rules() {
		fields = append(fields, api.Field(rule.Name, rule.Doc, func(c mars.Config) int { return *rule.In(&c) }))
	}
	return api.Class[mars.Config]{
		Name: "Rules", Fields: fields,
		Doc:      "The rules that a result was played under. They will do as the option `rules`.",
		ToChange: "Play again with others, as in {rules: {...m.rules, cycles: 1000}}",
		Methods: []api.Function{{
			Name: "toString", Doc: "Names the preset, and what differs from it.",
			Run: api.Method(func(config mars.Config, _ *api.Call) (string, error) { return config.String(), nil }),
		}},
	}
}

func rulesAliases() []api.Alias {
	return []api.Alias{
		{Name: "Preset", Type: api.OneOf(presetNames()...).Name,
			Doc: "The name of a set of rules. `rules?` lists what each means."},
		{Name: "CustomRules", Type: `object & Partial<Omit<Rules, "toString">>`, Doc: "An object with any of the fields of `Rules`. Where they are left out, " +
			"`preset` is \"94\", `pspace` follows `coreSize`, `distance` follows `length`, both shrink to fit a small core, and the rest are the preset's."},
	}
}

func presetNames() (names []string) {
	for _, config := range mars.Presets() {
		names = append(names, config.Preset)
	}
	return names
}
