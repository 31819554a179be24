package api

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"
)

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
