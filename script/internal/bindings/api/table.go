// Package api describes a JavaScript API once, as a table, and derives the rest
// from it: bindings, argument checks, help, the reference page and TypeScript
// declarations. It knows nothing of Core War.
//
// A function declares its parameters as typed values and reads them back from
// the Call. What it returns is converted, and documented, from its Go type: see
// [Binder.Value].
package api

import (
	"reflect"
)

// A Section is a chapter of the table.
type Section struct {
	Title     string
	Functions []Function
	Variables []Variable
	Classes   []AnyClass
	Aliases   []Alias
}

// An Alias names a TypeScript type that signatures use.
type Alias struct{ Name, Doc, Type string }

// A Function is a global function, or a method of a Class.
type Function struct {
	Name    string // "display.clear" is a property of the global "display"
	Doc     string // plain text with `code`; the first sentence is the summary
	Example string // a whole cell; a test runs it in an empty folder
	Params  Params
	Run     Body
	Returns string // TypeScript, for when Run's Go type does not say enough
}

// A Body is the Go code behind a Function.
type Body struct {
	result reflect.Type // nil if there is none
	run    func(receiver any, c *Call) (any, error)
}

// Returns is the body of a global function that has a result.
func Returns[R any](run func(*Call) (R, error)) Body {
	return Body{reflect.TypeFor[R](), func(_ any, c *Call) (any, error) { return run(c) }}
}

// Does is the body of a global function that has no result.
func Does(run func(*Call) error) Body {
	return Body{nil, func(_ any, c *Call) (any, error) { return nil, run(c) }}
}

// Method is the body of a method of the Class for T.
func Method[T, R any](run func(T, *Call) (R, error)) Body {
	return Body{reflect.TypeFor[R](), func(receiver any, c *Call) (any, error) { return run(receiver.(T), c) }}
}

// A Variable is a global that is not a function.
type Variable struct {
	Name, Doc, Example string
	Value              any // nil for an object that only holds functions, such as console
}

// Everything is the Value of a Variable that holds all the table's globals.
type Everything struct{}

// A Table is a whole API.
type Table struct {
	sections []Section
	classes  map[reflect.Type]*class
	topics   []Topic
}

// NewTable indexes sections, which keep their order in the reference.
func NewTable(sections ...Section) *Table {
	t := &Table{sections: sections, classes: map[reflect.Type]*class{}}
	for _, section := range sections {
		for _, declared := range section.Classes {
			k := declared.erased()
			t.classes[k.goType] = k
		}
	}
	return t
}
