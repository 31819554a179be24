package watching

import (
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

const stopFunction = "((debug: Debugger) => unknown)"

func conditionAlias() api.Alias {
	return api.Alias{
		Name: "Condition", Type: "number | string | " + stopFunction + " | " + stopObject().Name,
		Doc: "Where `runUntil` and `backUntil` stop: at a cycle, a label or \"death\", when a function returns true, or at the first of an object's events.",
	}
}

func stopType() api.Type[stop] {
	object, function := stopObject(), api.Func(stopFunction)
	return api.Type[stop]{
		Name: "Condition", Words: []string{"death"}, Keys: object.Keys,
		Read: func(c *api.Call, v goja.Value) (stop, error) {
			switch {
			case native.IsFunction(v):
				ask, err := function.Read(c, v)
				return stopWhen(ask), err
			case goja.IsNumber(v):
				cycle, err := api.Natural().Read(c, v)
				return stopAtCycle(cycle), err
			case goja.IsString(v) && v.String() == "death":
				return stopFor(replay.Anyone, replay.Dies), nil
			case goja.IsString(v):
				return stopAtLabel(place{label: new(v.String())}, replay.Anyone), nil
			case api.IsPlainObject(v):
				return object.Read(c, v)
			}
			return nil, api.Expected(`a cycle, a label, "death", a function, or an object such as {written: 3}`, v)
		},
	}
}

func stopObject() api.Type[stop] {
	warrior := api.Option("warrior", api.Natural(), "Only this warrior's labels and actions count.")
	cycle := api.Option("cycle", api.Natural(), "That many cycles are complete.")
	label := api.Option("label", placeType(), "The cell that was loaded with this label, or any copy of its line, is next to run.")
	line := api.Option("line", placeType(), "Any copy of the source line with this label or number is next to run.")
	places := []struct {
		option    *api.Param[span]
		condition func(warrior int, cells replay.Cells) replay.Condition
	}{
		{api.Option("executed", spanType(), "This address, or any of `[from, to]`, is next to run."), replay.ReachesAny},
		{api.Option("written", spanType(), "This address, or any of `[from, to]`, has been written."), replay.WritesAny},
		{api.Option("read", spanType(), "This address, or any of `[from, to]`, has been read."), replay.ReadsAny},
	}
	deaths := []struct {
		option    *api.Param[int]
		condition func(warrior int) replay.Condition
	}{
		{api.Option("death", whoType(), "A warrior has died: true for any, or its index."), replay.Dies},
		{api.Option("processDeath", whoType(), "A warrior has lost a process: true for any, or its index."),
			replay.LosesProcess},
	}
	keys := api.Params{cycle, label, line}
	for _, p := range places {
		keys = append(keys, p.option)
	}
	for _, d := range deaths {
		keys = append(keys, d.option)
	}
	return api.Record(append(keys, warrior), func(c *api.Call) (stop, error) {
		who, given := warrior.Given(c)
		if !given {
			who = replay.Anyone
		}
		var stops []stop
		if cycle, given := cycle.Given(c); given {
			stops = append(stops, stopAtCycle(cycle))
		}
		if at, given := label.Given(c); given {
			stops = append(stops, stopAtLabel(at, who))
		}
		if at, given := line.Given(c); given {
			stops = append(stops, stopAtLine(at, who))
		}
		for _, p := range places {
			if at, given := p.option.Given(c); given {
				stops = append(stops, stopAt(at, who, p.condition))
			}
		}
		for _, d := range deaths {
			dying, given := d.option.Given(c)
			if dying == replay.Anyone {
				dying = who
			}
			if given {
				stops = append(stops, stopFor(dying, d.condition))
			}
		}
		return func(s *search) (replay.Condition, error) {
			if err := s.checkWarrior(who); err != nil {
				return nil, err
			}
			return s.condition(stops)
		}, nil
	})
}

// whoType accepts a warrior's index, or true for replay.Anyone.
func whoType() api.Type[int] {
	return api.Type[int]{Name: "true | number", Read: func(c *api.Call, v goja.Value) (int, error) {
		if v.StrictEquals(c.Value(true)) {
			return replay.Anyone, nil
		}
		warrior, err := api.Natural().Read(c, v)
		if err != nil {
			return 0, api.Expected("true or a warrior's index", v)
		}
		return warrior, nil
	}}
}
