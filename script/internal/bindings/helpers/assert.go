package helpers

import (
	"errors"
	"fmt"
	"math"

	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/corebook/corebook/script/internal/js/standard"
	"github.com/dop251/goja"
)

// A failedAssertion is what assert throws.
type failedAssertion string

func (f failedAssertion) Error() string { return string(f) }

// ErrorName is the name of the JavaScript error.
func (failedAssertion) ErrorName() string { return AssertionError }

// AssertionError is the name of what a failed assertion throws.
const AssertionError = "AssertionError"

const referenceErrorName = "ReferenceError"

func assertFunctions() []api.Function {
	hint := api.Arg("hint", api.String(), "What to tell whoever got it wrong.").Optional()
	fail := func(c *api.Call, format string, values ...any) error {
		message := fmt.Sprintf(format, values...)
		if hint := hint.From(c); hint != "" {
			message = hint + "\n(" + message + ")"
		}
		return failedAssertion(message)
	}
	condition := api.Arg("condition", api.Any(), "What must be true.")
	actual := api.Arg("actual", api.Any(), "The value to check.")
	expected := api.Arg("expected", api.Any(), "What it must be.")
	measured := api.Arg("actual", api.Number(), "The number to check.")
	target := api.Arg("expected", api.Number(), "What it must be close to.")
	tolerance := api.Arg("tolerance", api.Number(), "The greatest difference allowed.")
	action := api.Arg("action", api.Func("() => any"), "What must throw when it is called.")
	return []api.Function{{
		Name: "assert", Doc: "Throws an AssertionError with the hint unless the condition holds. Inside `exercise`, the hint is shown and the cell goes on.",
		Example: `assert(classics.imp.length === 1, "An imp needs only one instruction.")`,
		Params:  api.Params{condition, hint},
		Run: api.Does(func(c *api.Call) error {
			switch {
			case native.IsFunction(condition.From(c)):
				return errors.New("assert: the condition is a function, which is always true; call it")
			case native.IsPromise(condition.From(c)):
				return errors.New("assert: the condition is a promise, which is always true; await it")
			case condition.From(c).ToBoolean():
				return nil
			case hint.From(c) != "":
				return failedAssertion(hint.From(c))
			}
			return fail(c, "the condition is %s", c.Printer.Value(condition.From(c)))
		}),
	}, {
		Name: "assert.equal", Doc: "Asserts that two values are the same, comparing arrays and objects by what they hold.",
		Example: `assert.equal(classics.imp.code, ["MOV.I $0, $1"], "Copy this cell to the next.")`,
		Params:  api.Params{actual, expected, hint},
		Run: api.Does(func(c *api.Call) error {
			if standard.Equal(c.Runtime, actual.From(c), expected.From(c)) {
				return nil
			}
			return fail(c, "expected %s, but got %s", c.Printer.Value(expected.From(c)), c.Printer.Value(actual.From(c)))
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
		Name:    "assert.throws",
		Doc:     "Asserts that a function throws. A ReferenceError does not count, since a blank answer gives one.",
		Example: `assert.throws(() => assemble("MOVE 0, 1"))`,
		Params:  api.Params{action, hint},
		Run: api.Does(func(c *api.Call) error {
			result, err := action.From(c)()
			if err == nil {
				return fail(c, "expected an error, but got %s", c.Printer.Value(result))
			}
			thrown, ok := errors.AsType[*goja.Exception](err)
			if !ok {
				return err
			}
			if name, _ := errorParts(c, thrown.Value()); name == referenceErrorName {
				return err
			}
			return nil
		}),
	}}
}
