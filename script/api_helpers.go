package script

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/dop251/goja"
)

func (h *Host) helperAPI() api.Section {
	n := api.Arg("n", api.Int(0, api.MaxInt), "").Default(0)
	seed := api.Function{
		Name: "seed", Doc: "Restarts the random stream, from which `Math.random` and every call without a `seed` draw. A session starts as if with `seed(0)`.",
		Example: "seed(7)\nMath.random()",
		Params:  api.Params{n},
		Run:     api.Does(func(c *api.Call) error { h.restartRandom(uint64(n.From(c))); return nil }),
	}
	return api.Section{
		Title:     "Helpers",
		Functions: slices.Concat([]api.Function{h.helpFunction(), h.rangeFunction(), seed, h.exerciseFunction()}, h.assertFunctions()),
		Classes:   []api.AnyClass{exerciseClass()},
	}
}

func (h *Host) helpFunction() api.Function {
	topic := api.Arg("topic", api.Any(), "A function, a result, the name of either, or a word or sign of Redcode.").Optional()
	return api.Function{
		Name: "help", Doc: "Explains something, or lists all there is. A cell that is a name and a question mark, such as `match?`, does the same.",
		Example: `help("DJN")`,
		Params:  api.Params{topic},
		Run: api.Returns(func(c *api.Call) (display.Bundle, error) {
			topic, given := topic.Given(c)
			if !given {
				return h.overview(), nil
			} else if !goja.IsString(topic) {
				return h.helpOnValue(topic), nil
			}
			bundle, err := h.helpOn(topic.String())
			if err != nil {
				return display.Bundle{}, err
			}
			return *bundle, nil
		}),
	}
}

func (h *Host) rangeFunction() api.Function {
	from := api.Arg("from", api.Number(), "The first number; alone, it is `to`, and the first is 0.")
	to := api.Arg("to", api.Number(), "Where to stop. It is left out.").Optional()
	step := api.Arg("step", api.Number(), "It may be negative.").Default(1)
	return api.Function{
		Name: "range", Doc: "Returns an array of evenly spaced numbers.",
		Example: "range(0, 20, 5)",
		Params:  api.Params{from, to, step},
		Returns: "number[]",
		Run: api.Returns(func(c *api.Call) (*goja.Object, error) {
			first, step := from.From(c), step.From(c)
			end, given := to.Given(c)
			if !given {
				first, end = 0, first
			}
			if step == 0 {
				return nil, errors.New("range: step must not be 0")
			}
			count := max(math.Ceil(tidy((end-first)/step)), 0)
			guard.CheckArray(c.Runtime, count)
			numbers := make([]any, int(count))
			for i := range numbers {
				h.engine.Poll()
				numbers[i] = c.Runtime.ToValue(tidy(first + tidy(float64(i)*step)))
			}
			return c.Runtime.NewArray(numbers...), nil
		}),
	}
}

// tidy drops the error of binary fractions, so that 3 steps of 0.1 are 0.3.
func tidy(x float64) float64 {
	if x == math.Trunc(x) {
		return x
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 14, 64), 64)
	return x
}
