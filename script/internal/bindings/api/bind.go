package api

import (
	"context"
	"fmt"
	"reflect"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script/internal/js/inspect"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A Host is all that a binding may ask of the session that it runs in.
type Host interface {
	// Context and Output are those of the running cell.
	Context() context.Context
	Output() display.Output
	// Warn prints a warning, unless the cell has had it already.
	Warn(warning string)
	// Unsolved notes the verdict on a wrong answer. It fails the cell only where cells are graded.
	Unsolved(verdict string)
	// RestsOnFailure tries a check, and reports whether its answer comes from a cell that ended in an error.
	RestsOnFailure(check func()) bool
	// InScript reports whether the cell is a whole script, after which the session ends.
	InScript() bool
	// Define sets a global variable.
	Define(name string, value goja.Value)
	// Poll ends the cell if it has been stopped. Abort ends it in any case.
	Poll()
	Abort(reason error)
	// Annotate may add properties to the JavaScript error that stands for err.
	Annotate(thrown *goja.Object, err error)
}

// A Binder joins a Table to one JavaScript runtime.
type Binder struct {
	Host     Host
	Runtime  *goja.Runtime
	Printer  *inspect.Printer
	Table    *Table
	Builtins *goja.Object // the table's globals, even where a user's variable has taken the name

	progress   progress
	reflection native.Reflection
	records    map[reflect.Type][]Member
	topics     map[*goja.Object]string // the help topic of each bound function

	// These count the calls of live classes' methods that are running, and those that have ended.
	changing, changes int
}

// Bind defines the table's globals in a runtime that has run nothing yet. A Table serves only one.
func (t *Table) Bind(host Host, runtime *goja.Runtime, printer *inspect.Printer) *Binder {
	all := runtime.NewObject()
	b := &Binder{
		Host: host, Runtime: runtime, Printer: printer, Table: t, Builtins: all, reflection: native.Reflect(runtime),
		records: map[reflect.Type][]Member{}, topics: map[*goja.Object]string{},
	}
	defineGlobal := func(name string, value *goja.Object) {
		native.Put(all, name, value)
		native.PutUnlisted(runtime.GlobalObject(), name, value)
	}
	for _, section := range t.sections {
		for _, variable := range section.Variables {
			value := b.valueOf(variable)
			b.topics[value] = variable.Name
			defineGlobal(variable.Name, value)
		}
		for _, function := range section.Functions {
			if owner, name, nested := strings.Cut(function.Name, "."); nested {
				native.Put(all.Get(owner).(*goja.Object), name, b.bind(function, nil))
			} else {
				defineGlobal(function.Name, b.bind(function, nil))
			}
		}
	}
	return b
}

func (b *Binder) valueOf(variable Variable) *goja.Object {
	switch variable.Value.(type) {
	case nil:
		return b.Runtime.NewObject()
	case Everything:
		return b.Builtins
	}
	return b.Value(variable.Value).(*goja.Object)
}

// NewCall returns a Call without arguments, in the running cell.
func (b *Binder) NewCall() *Call {
	return &Call{Binder: b, Context: b.Host.Context(), Out: b.Host.Output()}
}

// bind makes a JavaScript function. For a method, of is its class.
func (b *Binder) bind(function Function, of *class) *goja.Object {
	ordered, options := function.Params.of(positional, rest), function.Params.of(option)
	bound := native.Function(b.Runtime, shortName(function.Name), func(call goja.FunctionCall) goja.Value {
		var receiver any
		if of != nil {
			this := instanceOf(call.This)
			if this == nil || this.class != of {
				class := withArticle(of.Name)
				b.throw("TypeError", fmt.Errorf("%s must be called on %s, as in x.%[1]s(…)", function.Name, class))
			}
			receiver = this.value
		}
		live := of != nil && of.Live
		if live {
			b.changing++
			defer b.endChange()
		}
		c := b.NewCall()
		c.declared = function.Params
		if err := c.readArguments(ordered, options, call.Arguments); err != nil {
			b.throw("TypeError", fmt.Errorf("%s: %w", function.Name, err))
		}
		if !b.progress.showing() {
			defer b.endProgress()
		}
		result, err := function.Run.run(receiver, c)
		switch {
		case err != nil:
			b.throw("Error", err)
		case function.Run.result == nil:
			return goja.Undefined()
		case live && function.Run.result == of.goType && result == receiver:
			return call.This
		case function.Run.result.Kind() == reflect.Struct: // An edit would not reach what it describes.
			return b.convert(result, of)
		}
		return b.Value(result)
	})
	b.topics[bound] = function.Name
	if of != nil {
		b.topics[bound] = of.Name + "." + function.Name
	}
	return bound
}

func (b *Binder) endChange() {
	b.changing--
	b.changes++
}

func (b *Binder) throw(kind string, err error) {
	object := native.NewError(b.Runtime, kind, err)
	if ctx := b.Host.Context(); ctx.Err() != nil {
		b.Runtime.Interrupt(context.Cause(ctx)) // so that no catch block swallows a Stop
	} else {
		b.Host.Annotate(object, err)
	}
	panic(object)
}
