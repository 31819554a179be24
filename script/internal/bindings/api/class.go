package api

import (
	"context"
	"io"
	"reflect"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/dop251/goja"
)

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

	// Show is what a cell shows. Without it, that is the fields.
	Show func(T, *Call) (display.Bundle, error)
	// Text is what console.log and String give. Set it beside a Show that is costly.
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
	Class[any]
	goType reflect.Type

	// The results of the class share these.
	listed                 []string // the fields that Object.keys has
	prototype              *goja.Object
	resultTraps, partTraps *goja.ProxyTrapConfig
}

func (k Class[T]) erased() *class {
	erased := Class[any]{
		Name: k.Name, Doc: k.Doc, Fields: k.Fields, Methods: k.Methods, Live: k.Live, ToChange: k.ToChange,
		Editable: k.Editable, Indexed: k.Indexed, IsArray: k.IsArray, WarnsOfTypos: k.WarnsOfTypos,
		Save: map[string]func(any, *Call, io.Writer) error{},
	}
	if show := k.Show; show != nil {
		erased.Show = func(v any, c *Call) (display.Bundle, error) { return show(v.(T), c) }
	}
	if text := k.Text; text != nil {
		erased.Text = func(v any) string { return text(v.(T)) }
	}
	if brief := k.Brief; brief != nil {
		erased.Brief = func(v any) string { return brief(v.(T)) }
	}
	for extension, save := range k.Save {
		erased.Save[extension] = func(v any, c *Call, w io.Writer) error { return save(v.(T), c, w) }
	}
	return &class{Class: erased, goType: reflect.TypeFor[T]()}
}

// A Member is a field of a Class.
type Member struct {
	name, doc  string
	goType     reflect.Type
	typeScript string
	unlisted   bool
	get        func(owner any, host Host) any
}

// Field declares a field of the Class for T.
func Field[T, V any](name, doc string, get func(T) V) Member {
	return Member{name: name, doc: doc, goType: reflect.TypeFor[V](), get: func(v any, _ Host) any { return get(v.(T)) }}
}

// CostlyField declares a field that takes long enough to work out that Stop must end it.
// It is unlisted, so that only a script that names it pays for it.
func CostlyField[T, V any](name, doc string, get func(T, context.Context) (V, error)) Member {
	return Member{name: name, doc: doc, goType: reflect.TypeFor[V](), unlisted: true, get: func(v any, host Host) any {
		value, err := get(v.(T), host.Context())
		if err != nil {
			host.Poll()
			host.Abort(err)
		}
		return value
	}}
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

func fieldIndex(fields []Member, name string) int {
	return slices.IndexFunc(fields, func(field Member) bool { return field.name == name })
}

func fieldNames(fields []Member) []string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = field.name
	}
	return names
}
