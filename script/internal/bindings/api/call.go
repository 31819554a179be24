package api

import (
	"context"
	"fmt"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A Call is one call from JavaScript, whose arguments have all been checked.
type Call struct {
	Context context.Context // ends when the cell is stopped
	Out     display.Output  // the cell's output
	*Binder
	declared Params
	given    []argument
}

type argument struct {
	param *spec
	value any
}

// readArguments checks and converts every argument before any work starts.
func (c *Call) readArguments(ordered, options []*spec, arguments []goja.Value) error {
	required := 0
	for required < len(ordered) && ordered[required].required {
		required++
	}
	c.given = make([]argument, 0, len(ordered)+min(len(options), 3))
	var optionObject *goja.Object // It comes last, in the place of any argument that is not required.
	if last := len(arguments) - 1; len(options) > 0 && last >= required {
		if IsPlainObject(arguments[last]) {
			optionObject, arguments = arguments[last].(*goja.Object), arguments[:last]
		} else if goja.IsUndefined(arguments[last]) && len(arguments) > 2 {
			arguments = arguments[:last] // as in match(a, b, options), where there are none
		}
	}
	for _, param := range ordered {
		if param.kind == rest {
			values, err := param.readRest(c, arguments)
			if err != nil {
				return err
			}
			c.given, arguments = append(c.given, argument{param, values}), nil
			continue
		}
		var value goja.Value
		if len(arguments) > 0 {
			value, arguments = arguments[0], arguments[1:]
		}
		if err := c.read(param, value); err != nil {
			return err
		}
	}
	if err := c.checkSurplus(arguments, options); err != nil {
		return err
	}
	return c.readOptions(options, optionObject)
}

func (c *Call) checkSurplus(arguments []goja.Value, options []*spec) error {
	// Array methods pass (element, index, array), so files.map(load) must work.
	if len(arguments) == 2 && goja.IsNumber(arguments[0]) && native.IsArray(arguments[1]) {
		return nil
	}
	for _, surplus := range arguments {
		switch {
		case goja.IsUndefined(surplus):
		case len(options) > 0:
			return fmt.Errorf("options go last, in one object such as {%s: …}; found %s", options[0].name, Describe(surplus))
		default:
			return fmt.Errorf("too many arguments; found %s after the last", Describe(surplus))
		}
	}
	return nil
}

// readOptions reads the properties of object, which may be nil.
func (c *Call) readOptions(options []*spec, object *goja.Object) error {
	if object == nil {
		return nil
	}
	for _, key := range object.Keys() {
		if !slices.ContainsFunc(options, func(s *spec) bool { return s.name == key }) {
			return Unknown("option", key, names(options))
		}
	}
	for _, param := range options {
		if err := c.read(param, object.Get(param.name)); err != nil {
			return err
		}
	}
	return nil
}

// read converts a value, which is nil if it was left out. Undefined counts as left
// out too, unless the value is required: then its type says whether that will do.
func (c *Call) read(param *spec, value goja.Value) error {
	switch {
	case value == nil && param.required:
		return fmt.Errorf("%s is missing", param.name)
	case value == nil, goja.IsUndefined(value) && !param.required:
		return nil
	}
	if text, ok := value.(goja.String); ok {
		guard.CheckString(c.Runtime, int64(text.Length()))
	}
	converted, err := param.read(c, value)
	if err != nil {
		return about(param.name, err)
	}
	c.given = append(c.given, argument{param, converted})
	return nil
}

func names(specs []*spec) []string {
	list := make([]string, len(specs))
	for i, s := range specs {
		list[i] = s.name
	}
	return list
}
