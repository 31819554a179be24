package api

import (
	"context"
	"fmt"
	"reflect"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A Binder joins a Table to one JavaScript runtime.
type Binder struct {
	Runtime *goja.Runtime
	// Cell returns the context and output of the cell that is running.
	Cell func() (context.Context, display.Output)
	// Annotate may add properties to the JavaScript error that stands for err.
	Annotate func(thrown *goja.Object, err error)

	table      *Table
	prototypes map[*class]*goja.Object
	records    map[reflect.Type]*class
	topics     map[*goja.Object]string // the help topic of each bound function
}

// Bind defines the table's globals in runtime, and returns them in one object
// too, where they outlive a user's variables of the same names.
func (t *Table) Bind(runtime *goja.Runtime) (*Binder, *goja.Object) {
	b := &Binder{
		Runtime: runtime, table: t, prototypes: map[*class]*goja.Object{},
		records: map[reflect.Type]*class{}, topics: map[*goja.Object]string{},
	}
	all := runtime.NewObject()
	for _, section := range t.sections {
		for _, variable := range section.Variables {
			var value goja.Value
			switch variable.Value.(type) {
			case nil:
				value = runtime.NewObject()
			case Everything:
				value = all
			default:
				value = b.Value(variable.Value)
			}
			b.topics[value.ToObject(runtime)] = variable.Name
			define(all, variable.Name, value, goja.FLAG_TRUE)
		}
		for _, function := range section.Functions {
			owner, name := all, function.Name
			if parent, child, nested := strings.Cut(name, "."); nested {
				owner, name = all.Get(parent).ToObject(runtime), child
			}
			define(owner, name, b.bind(function, nil), goja.FLAG_TRUE)
		}
	}
	for _, name := range all.Keys() {
		define(runtime.GlobalObject(), name, all.Get(name), goja.FLAG_FALSE)
	}
	return b, all
}

// define adds a property to an ordinary object of our own, which cannot fail.
func define(object *goja.Object, name string, value goja.Value, enumerable goja.Flag) {
	_ = object.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, enumerable)
}

// NewCall returns a Call without arguments, in the running cell.
func (b *Binder) NewCall() *Call {
	c := &Call{Binder: b}
	c.Context, c.Out = b.Cell()
	return c
}

// bind makes a JavaScript function. For a method, of is its class.
func (b *Binder) bind(function Function, of *class) *goja.Object {
	ordered, options := function.Params.of(positional, rest), function.Params.of(option)
	name := function.Name[strings.LastIndex(function.Name, ".")+1:]
	bound := native.Function(b.Runtime, name, func(call goja.FunctionCall) goja.Value {
		var receiver any
		if of != nil {
			this := instanceOf(call.This)
			if this == nil || this.class != of {
				b.throw("TypeError", fmt.Errorf("%s must be called on %s, as in x.%[1]s(…)", function.Name, withArticle(of.name)))
			}
			receiver = this.value
		}
		c := b.NewCall()
		if err := c.readArguments(ordered, options, call.Arguments); err != nil {
			b.throw("TypeError", fmt.Errorf("%s: %w", function.Name, err))
		}
		result, err := function.Run.run(receiver, c)
		switch {
		case err != nil:
			b.throw("Error", err)
		case function.Run.result == nil:
			return goja.Undefined()
		case of != nil && function.Run.result == of.goType && of.live && result == receiver:
			return call.This
		}
		return b.Value(result)
	})
	b.topics[bound] = function.Name
	if of != nil {
		b.topics[bound] = of.name + "." + function.Name
	}
	return bound
}

func (b *Binder) throw(kind string, err error) {
	object := native.NewError(b.Runtime, kind, err)
	if ctx, _ := b.Cell(); ctx.Err() != nil {
		b.Runtime.Interrupt(context.Cause(ctx)) // so that no catch block swallows a Stop
	} else if b.Annotate != nil {
		b.Annotate(object, err)
	}
	panic(object)
}
