package api

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/suggest"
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

// Params lists a function's arguments, in order, and its options.
type Params []Parameter

// A Parameter is a Param of any T.
type Parameter interface{ declared() *spec }

type paramKind int

const (
	positional paramKind = iota
	rest
	option
)

// spec is a Param without its type parameter.
type spec struct {
	name, doc  string
	kind       paramKind
	required   bool
	fallback   string // the default, as JavaScript
	typeScript string
	words      []string
	keys       Params
	read       func(*Call, goja.Value) (any, error)
	readRest   func(*Call, []goja.Value) (any, error)
}

// A Param is an argument or option that is read as a T.
type Param[T any] struct {
	spec
	defaultValue T
}

func (s *spec) declared() *spec { return s }

func newParam[T any](kind paramKind, name string, of Type[T], doc string) *Param[T] {
	return &Param[T]{spec: spec{
		name: name, doc: doc, kind: kind, required: kind == positional,
		typeScript: of.Name, words: of.Words, keys: of.Keys,
		read: func(c *Call, v goja.Value) (any, error) { return of.Read(c, v) },
	}}
}

// Arg declares an argument, which is required unless it is made Optional or given a Default.
func Arg[T any](name string, of Type[T], doc string) *Param[T] {
	return newParam(positional, name, of, doc)
}

// Rest declares all further arguments, short of the options.
func Rest[T any](name string, of Type[T], doc string) *Param[[]T] {
	param := newParam(rest, name, ListOf(of), doc)
	param.readRest = func(c *Call, values []goja.Value) (any, error) { return readEach(c, of, values, "argument", 1) }
	return param
}

// Option declares a property of the object that comes last in a call.
func Option[T any](name string, of Type[T], doc string) *Param[T] {
	return newParam(option, name, of, doc)
}

// Default makes the parameter optional, and states its value in the help.
func (p *Param[T]) Default(value T) *Param[T] {
	p.required, p.defaultValue, p.fallback = false, value, fmt.Sprint(value)
	if _, isText := any(value).(string); isText {
		p.fallback = `"` + p.fallback + `"`
	}
	return p
}

// Optional lets an argument be left out. It is then the zero T.
func (p *Param[T]) Optional() *Param[T] {
	p.required = false
	return p
}

// From returns the parameter's value in a call.
func (p *Param[T]) From(c *Call) T {
	value, _ := p.Given(c)
	return value
}

// Given is From, and also reports whether the caller gave the value.
func (p *Param[T]) Given(c *Call) (T, bool) {
	for _, given := range c.given {
		if given.param == &p.spec {
			return given.value.(T), true
		}
	}
	if !slices.Contains(c.declared, Parameter(p)) {
		panic("the parameter " + p.name + " is read, but not declared")
	}
	return p.defaultValue, false
}

func (params Params) of(kinds ...paramKind) []*spec {
	var specs []*spec
	for _, param := range params {
		if s := param.declared(); slices.Contains(kinds, s.kind) {
			specs = append(specs, s)
		}
	}
	return specs
}

// readArguments checks and converts every argument before any work starts.
func (c *Call) readArguments(ordered, options []*spec, arguments []goja.Value) error {
	required := 0
	for required < len(ordered) && ordered[required].required {
		required++
	}
	c.given = make([]argument, 0, len(ordered)+min(len(options), 3))
	var optionObject *goja.Object
	if last := len(arguments) - 1; len(options) > 0 && last >= required {
		if IsPlainObject(arguments[last]) {
			optionObject, arguments = arguments[last].(*goja.Object), arguments[:last]
		} else if goja.IsUndefined(arguments[last]) && len(arguments) > 2 {
			arguments = arguments[:last]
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
		value := goja.Undefined()
		if len(arguments) > 0 {
			value, arguments = arguments[0], arguments[1:]
			if param.required && goja.IsUndefined(value) {
				// Given, if undefined: let the type say whether that will do.
				if err := c.convert(param, value); err != nil {
					return err
				}
				continue
			}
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
	if n := len(arguments); n == 2 && goja.IsNumber(arguments[0]) && native.IsArray(arguments[1]) {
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
	if object != nil {
		for _, key := range object.Keys() {
			if !slices.ContainsFunc(options, func(s *spec) bool { return s.name == key }) {
				return Unknown("option", key, names(options))
			}
		}
	}
	for _, param := range options {
		var value goja.Value
		if object != nil {
			value = object.Get(param.name)
		}
		if err := c.read(param, value); err != nil {
			return err
		}
	}
	return nil
}

func (c *Call) read(param *spec, value goja.Value) error {
	switch {
	case value != nil && !goja.IsUndefined(value):
		return c.convert(param, value)
	case param.required:
		return fmt.Errorf("%s is missing", param.name)
	}
	return nil
}

func (c *Call) convert(param *spec, value goja.Value) error {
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

// A mismatch is a value of the wrong kind. Its text follows a subject.
type mismatch struct{ wanted, found string }

func (m *mismatch) Error() string { return "must be " + m.wanted + ", not " + m.found }

// Expected is the error of a Type's Read for a value that is not, say, "a number".
func Expected(wanted string, found goja.Value) error { return &mismatch{wanted, Describe(found)} }

// about says which argument, option or element an error is about.
func about(subject string, err error) error {
	if wrong := (*mismatch)(nil); errors.As(err, &wrong) {
		return errors.New(subject + " " + wrong.Error())
	}
	return fmt.Errorf("%s: %w", subject, err)
}

// Unknown is the error for a name that is not among the known ones.
func Unknown(what, name string, known []string) error {
	if nearest, ok := suggest.Nearest(name, known); ok {
		return fmt.Errorf("unknown %s %q; did you mean %q?", what, name, nearest)
	}
	return fmt.Errorf("unknown %s %q; there are: %s", what, name, strings.Join(known, ", "))
}
