package output

import (
	"fmt"
	"strings"
	"time"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/corebook/corebook/script/internal/js/inspect"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A console is the state behind the global of that name.
type console struct {
	indent  string
	counts  map[string]int
	started map[string]time.Time
}

func (k *console) print(c *api.Call, stream display.Stream, text string) {
	if k.indent != "" {
		text = k.indent + strings.ReplaceAll(text, "\n", "\n"+k.indent)
	}
	c.Out.Print(stream, text+"\n")
}

// Console is the API of the global console.
func Console() api.Section {
	k := &console{counts: map[string]int{}, started: map[string]time.Time{}}
	values := api.Rest("values", api.Any(), "")
	value := api.Arg("value", api.Any(), "")
	columns := api.Arg("columns", api.ListOf(api.String()), "Which to keep, in order.").Optional()
	label := api.Arg("label", api.String(), "").Default("default")
	depth := api.Option("depth", api.Any(), "How many levels to show; null is all.")
	method := func(name, doc string, run func(*api.Call), params ...api.Parameter) api.Function {
		return api.Function{Name: "console." + name, Doc: doc, Params: params, Run: api.Does(func(c *api.Call) error {
			run(c)
			return nil
		})}
	}
	printer := func(name, doc string, stream display.Stream) api.Function {
		return method(name, doc, func(c *api.Call) { k.print(c, stream, c.Format(values.From(c)...)) }, values)
	}
	return api.Section{
		Title:     "Console",
		Variables: []api.Variable{{Name: "console", Doc: "Prints text, as in Node.", Example: `console.log("%s has %d instructions", classics.dwarf.name, classics.dwarf.length)`}},
		Functions: []api.Function{
			printer("log", "Prints values on a line. In a first string, %s %d %i %f %j and %o stand for those that follow.", display.Stdout),
			printer("info", "The same as `console.log`.", display.Stdout),
			printer("debug", "The same as `console.log`.", display.Stdout),
			printer("warn", "Prints to standard error.", display.Stderr),
			printer("error", "Prints to standard error.", display.Stderr),
			method("dir", "Prints a value's fields, to a chosen depth.", func(c *api.Call) {
				k.print(c, display.Stdout, c.Printer.ValueTo(value.From(c), levels(depth.From(c))))
			}, value, depth),
			method("table", "Prints the text of `table(value, {columns})`.", func(c *api.Call) {
				k.table(c, value.From(c), columns.From(c))
			}, value, columns),
			method("assert", "Prints the values to standard error if the first is false. `assert` throws instead.", func(c *api.Call) {
				if !value.From(c).ToBoolean() {
					k.print(c, display.Stderr, strings.TrimSuffix("Assertion failed: "+c.Format(values.From(c)...), ": "))
				}
			}, value, values),
			method("group", "Prints values, and indents what follows.", func(c *api.Call) {
				if len(values.From(c)) > 0 {
					k.print(c, display.Stdout, c.Format(values.From(c)...))
				}
				k.indent += "  "
			}, values),
			method("groupEnd", "Ends an indent.", func(*api.Call) { k.indent = strings.TrimSuffix(k.indent, "  ") }),
			method("count", "Prints how often it has been called with this label.", func(c *api.Call) {
				k.counts[label.From(c)]++
				k.print(c, display.Stdout, fmt.Sprintf("%s: %d", label.From(c), k.counts[label.From(c)]))
			}, label),
			method("countReset", "Sets a count back to 0.", func(c *api.Call) { delete(k.counts, label.From(c)) }, label),
			method("time", "Starts a stopwatch.", func(c *api.Call) { k.started[label.From(c)] = time.Now() }, label),
			method("timeEnd", "Stops a stopwatch and prints its time, which will differ from run to run.", func(c *api.Call) { k.timeEnd(c, label.From(c)) }, label),
			method("clear", "Empties the cell's output.", func(c *api.Call) { c.Out.Clear(false) }),
		},
	}
}

func (k *console) table(c *api.Call, value goja.Value, columns []string) {
	if api.IsObject(value) {
		var options api.Object
		if columns != nil {
			options = api.Object{{Key: "columns", Value: columns}}
		}
		value = native.Must(native.Call(c.Builtins, "table", value, c.Value(options)))
	}
	k.print(c, display.Stdout, c.Format(value))
}

func (k *console) timeEnd(c *api.Call, label string) {
	start, ok := k.started[label]
	if !ok {
		k.print(c, display.Stderr, fmt.Sprintf("No such label '%s' for console.timeEnd()", label))
		return
	}
	delete(k.started, label)
	k.print(c, display.Stdout, fmt.Sprintf("%s: %.3fms", label, time.Since(start).Seconds()*1000))
}

// levels reads console.dir's depth, which may be absent, null or Infinity.
func levels(depth goja.Value) int {
	switch {
	case depth == nil:
		return inspect.DefaultDepth
	case goja.IsNull(depth):
		return guard.MaxDepth
	}
	return int(min(depth.ToInteger(), guard.MaxDepth))
}
