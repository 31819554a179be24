// Package helpers binds help, range and seed, and the checks of exercises.
package helpers

import (
	"errors"
	"math"
	"strconv"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/game"
	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/dop251/goja"
)

// Section is the API of the helpers. Help explains a value or a name, or for nil lists all there is.
func Section(session *game.Session, help func(topic goja.Value) (*display.Bundle, error)) api.Section {
	n := api.Arg("n", api.Natural(), "").Default(0)
	seed := api.Function{
		Name: "seed", Doc: "Restarts the random stream, from which `Math.random` and every call without a `seed` draw. A session starts as if with `seed(0)`.",
		Example: "seed(7)\nMath.random()",
		Params:  api.Params{n},
		Run:     api.Does(func(c *api.Call) error { session.Restart(uint64(n.From(c))); return nil }),
	}
	functions := []api.Function{helpFunction(help), rangeFunction(), seed, exerciseFunction()}
	return api.Section{
		Title:     "Helpers",
		Functions: append(functions, assertFunctions()...),
		Classes:   []api.AnyClass{exerciseClass()},
	}
}

func helpFunction(help func(goja.Value) (*display.Bundle, error)) api.Function {
	topic := api.Arg("topic", api.Any(), "A function, a result, the name of either, or a word or sign of Redcode.").Optional()
	return api.Function{
		Name: "help", Doc: "Explains something, or lists all there is. A cell that is a name and a question mark, such as `match?`, does the same.",
		Example: `help("DJN")`,
		Params:  api.Params{topic},
		Run: api.Returns(func(c *api.Call) (display.Bundle, error) {
			bundle, err := help(topic.From(c))
			if err != nil {
				return display.Bundle{}, err
			}
			return *bundle, nil
		}),
	}
}

func rangeFunction() api.Function {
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
				c.Host.Poll()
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
