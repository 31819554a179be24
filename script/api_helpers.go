package script

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/corebook/corebook/kernel/display"
	"github.com/corebook/corebook/script/internal/api"
	"github.com/corebook/corebook/script/internal/guard"
	"github.com/corebook/corebook/script/internal/standard"
)

func (h *Host) helperAPI() api.Section {
	n := api.Arg("n", api.Int(0, api.MaxInt), "").Default(0)
	seed := api.Function{
		Name: "seed", Doc: "Restarts the random stream, from which `Math.random` and every call without a `seed` draw. A session starts as if with `seed(0)`.",
		Example: "seed(7)\nMath.random()",
		Params:  api.Params{n},
		Run:     api.Does(func(c *api.Call) error { h.restartRandom(uint64(n.From(c))); return nil }),
	}
	return api.Section{Title: "Helpers", Functions: slices.Concat([]api.Function{h.helpFunction(), rangeFunction(), seed}, h.assertFunctions())}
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
				numbers[i] = tidy(first + tidy(float64(i)*step))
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

// A failedAssertion is what assert throws.
type failedAssertion string

func (f failedAssertion) Error() string { return string(f) }

func (h *Host) assertFunctions() []api.Function {
	hint := api.Arg("hint", api.String(), "What to tell whoever got it wrong.").Optional()
	fail := func(c *api.Call, format string, values ...any) error {
		message := fmt.Sprintf(format, values...)
		if hint := hint.From(c); hint != "" {
			message = hint + "\n(" + message + ")"
		}
		return failedAssertion(message)
	}
	condition := api.Arg("condition", api.Any(), "")
	actual, expected := api.Arg("actual", api.Any(), ""), api.Arg("expected", api.Any(), "")
	measured, target := api.Arg("actual", api.Number(), ""), api.Arg("expected", api.Number(), "")
	tolerance := api.Arg("tolerance", api.Number(), "The greatest difference allowed.")
	action := api.Arg("action", api.Func("() => any"), "")
	show := h.engine.Printer.Value
	return []api.Function{{
		Name: "assert", Doc: "Throws an AssertionError with the hint unless the condition holds. It makes an exercise check itself.",
		Example: `assert(classics.imp.length === 1, "An imp needs only one instruction.")`,
		Params:  api.Params{condition, hint},
		Run: api.Does(func(c *api.Call) error {
			if _, isFunction := goja.AssertFunction(condition.From(c)); isFunction {
				return errors.New("assert: the condition is a function, which is always true; call it")
			} else if condition.From(c).ToBoolean() {
				return nil
			} else if hint := hint.From(c); hint != "" {
				return failedAssertion(hint)
			}
			return fail(c, "the condition is %s", show(condition.From(c)))
		}),
	}, {
		Name: "assert.equal", Doc: "Asserts that two values are the same, comparing arrays and objects by what they hold.",
		Example: `assert.equal(classics.imp.code, ["MOV.I $0, $1"], "Copy this cell to the next.")`,
		Params:  api.Params{actual, expected, hint},
		Run: api.Does(func(c *api.Call) error {
			if standard.Equal(c.Runtime, actual.From(c), expected.From(c)) {
				return nil
			}
			return fail(c, "expected %s, but got %s", show(expected.From(c)), show(actual.From(c)))
		}),
	}, {
		Name: "assert.near", Doc: "Asserts that a number is close to another, as suits a sampled rate.",
		Example: "assert.near(3594 / 11986, 0.3, 0.01)",
		Params:  api.Params{measured, target, tolerance, hint},
		Run: api.Does(func(c *api.Call) error {
			if tidy(math.Abs(measured.From(c)-target.From(c))) <= tolerance.From(c) {
				return nil
			}
			return fail(c, "expected %v ± %v, but got %v", target.From(c), tolerance.From(c), measured.From(c))
		}),
	}, {
		Name: "assert.throws", Doc: "Asserts that a function throws.",
		Example: `assert.throws(() => assemble("MOVE 0, 1"))`,
		Params:  api.Params{action, hint},
		Run: api.Does(func(c *api.Call) error {
			result, err := action.From(c)()
			if err == nil {
				return fail(c, "expected an error, but got %s", show(result))
			} else if errors.As(err, new(*goja.Exception)) {
				return nil
			}
			return err
		}),
	}}
}
