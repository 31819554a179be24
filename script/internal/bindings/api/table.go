// Package api describes a JavaScript API once, as a table, and derives the rest
// from it: bindings, argument checks, help, the reference page and TypeScript
// declarations. It knows nothing of Core War.
//
// A function declares its parameters as typed values and reads them back from
// the Call. What it returns is converted, and documented, from its Go type: see
// [Binder.Value].
package api

import (
	"io"
	"reflect"

	"github.com/corebook/corebook/display"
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

// A Class makes Go values of type T, usually a pointer, into result objects.
// Fields look like plain data to scripts, but none is computed until it is read.
// They are read-only, with all that they hold.
type Class[T any] struct {
	Name, Doc string
	Fields    []Member
	Methods   []Function
	// Live is for a T that its methods change: its fields are computed again during and after each call.
	Live bool
	// ToChange tells whoever tries an edit what to do, if that is not to copy some rows.
	ToChange string
	// Editable is for a T that is no result: scripts may change its fields.
	Editable bool
	// Indexed names a field that is an array. The result then reads as that array too.
	Indexed string
	// IsArray makes an Indexed result one for Array.isArray, concat and JSON too.
	IsArray bool
	// WarnsOfTypos is for a T whose fields people guess at: reading a near miss prints a warning.
	WarnsOfTypos bool

	// Show is what a cell shows. Without it, that is Text, or else the fields.
	Show func(T, *Call) (display.Bundle, error)
	// Text is what console.log and String give. Set it if Show is costly.
	Text func(T) string
	// Brief stands for the value inside an array or object, in place of its fields.
	Brief func(T) string
	// Save writes the value for extensions such as ".csv". Without an entry,
	// .json comes from the fields, and .png, .html and .txt from Show.
	Save map[string]func(T, *Call, io.Writer) error
}

// AnyClass is a Class of any T.
type AnyClass interface{ erased() *class }

// class is a Class without its type parameter.
type class struct {
	name, doc             string
	goType                reflect.Type
	fields                []Member
	methods               []Function
	live                  bool
	editable              bool
	toChange              string
	isArray, warnsOfTypos bool
	indexed               string
	show                  func(any, *Call) (display.Bundle, error)
	text, brief           func(any) string
	save                  map[string]func(any, *Call, io.Writer) error
}

func (k Class[T]) erased() *class {
	erased := &class{
		name: k.Name, doc: k.Doc, goType: reflect.TypeFor[T](), fields: k.Fields, methods: k.Methods,
		live: k.Live, editable: k.Editable, toChange: k.ToChange, indexed: k.Indexed,
		isArray: k.IsArray, warnsOfTypos: k.WarnsOfTypos,
		save: map[string]func(any, *Call, io.Writer) error{},
	}
	if k.Show != nil {
		erased.show = func(v any, c *Call) (display.Bundle, error) { return k.Show(v.(T), c) }
	}
	if k.Text != nil {
		erased.text = func(v any) string { return k.Text(v.(T)) }
	}
	if k.Brief != nil {
		erased.brief = func(v any) string { return k.Brief(v.(T)) }
	}
	for extension, save := range k.Save {
		erased.save[extension] = func(v any, c *Call, w io.Writer) error { return save(v.(T), c, w) }
	}
	return erased
}

// A Member is a field of a Class.
type Member struct {
	name, doc  string
	goType     reflect.Type
	typeScript string
	unlisted   bool
	get        func(any) any
}

// Field declares a field of the Class for T.
func Field[T, V any](name, doc string, get func(T) V) Member {
	return Member{name: name, doc: doc, goType: reflect.TypeFor[V](), get: func(v any) any { return get(v.(T)) }}
}

// Typed gives the field's TypeScript type, for when its Go type does not say enough.
func (m Member) Typed(typeScript string) Member {
	m.typeScript = typeScript
	return m
}

// Unlisted leaves the field out of Object.keys and JSON.
func (m Member) Unlisted() Member {
	m.unlisted = true
	return m
}

// A Table is a whole API.
type Table struct {
	sections []Section
	classes  map[reflect.Type]*class
	chapters []Chapter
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
