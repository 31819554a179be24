// Package locale replaces goja's locale methods, which ignore their arguments. A locale or
// option gives what it gives in Node, or is refused by name. The default is American
// English and not the machine's own, so that a notebook reads the same everywhere.
package locale

import (
	"slices"
	"strings"

	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A locale is how one country writes. The formats in golang.org/x/text are from 2017,
// and differ from Node's; it has none for dates.
type locale struct {
	tags                  []string
	point, group, percent string
	fourDigitsUngrouped   bool
	calendar              *calendar // nil if its dates are not known
}

const (
	noBreakSpace = "\u00a0"
	narrowSpace  = "\u202f"
)

// locales begins with the default.
var locales = []locale{
	{[]string{"en-US", "en"}, ".", ",", "%", false, &american},
	{[]string{"en-GB"}, ".", ",", "%", false, &british},
	{[]string{"de-DE", "de"}, ",", ".", noBreakSpace + "%", false, &german},
	{[]string{"de-AT"}, ",", noBreakSpace, noBreakSpace + "%", false, nil},
	{[]string{"de-CH"}, ".", "'", "%", false, nil},
	{[]string{"es-ES", "es"}, ",", ".", noBreakSpace + "%", true, nil},
	{[]string{"fr-FR", "fr"}, ",", narrowSpace, noBreakSpace + "%", false, nil},
	{[]string{"it-IT", "it"}, ",", ".", "%", true, nil},
	{[]string{"nl-NL", "nl"}, ",", ".", "%", false, nil},
	{[]string{"pt-BR", "pt"}, ",", ".", "%", false, nil},
}

// Install replaces the locale methods of numbers, dates, strings and arrays.
func Install(runtime *goja.Runtime) {
	define := func(owner *goja.Object, name string, run func(request) string) {
		native.Define(runtime, owner, name, func(call goja.FunctionCall) goja.Value {
			return runtime.ToValue(run(request{runtime, name, call.This, call.Argument(0), call.Argument(1)}))
		})
	}
	for _, kind := range []string{"Number", "BigInt"} {
		prototype := native.Prototype(runtime, kind)
		valueOf := native.Method(prototype, "valueOf")
		define(prototype, "toLocaleString", func(r request) string {
			return formatNumber(r, valueOf(goja.FunctionCall{This: r.this}))
		})
	}

	dates := native.Prototype(runtime, "Date")
	define(dates, "toLocaleString", func(r request) string { return formatDate(r, datePart|timePart) })
	define(dates, "toLocaleDateString", func(r request) string { return formatDate(r, datePart) })
	define(dates, "toLocaleTimeString", func(r request) string { return formatDate(r, timePart) })

	lists := &listFormatter{}
	define(native.Prototype(runtime, "Array"), "toLocaleString", lists.format)
	define(native.Prototype(runtime, "Uint8Array").Prototype(), "toLocaleString", lists.format)

	installStrings(runtime)
}

// A listFormatter hands a list's arguments on to each of its elements.
type listFormatter struct {
	open []*goja.Object // lists being formatted, which a cycle meets again
}

func (f *listFormatter) format(r request) string {
	list := r.this.ToObject(r.runtime)
	if slices.Contains(f.open, list) {
		return ""
	}
	f.open = append(f.open, list)
	defer func() { f.open = slices.Delete(f.open, len(f.open)-1, len(f.open)) }()
	guard.CheckDepth(r.runtime, len(f.open))
	length := native.Length(list)
	guard.CheckArray(r.runtime, float64(length))

	var text strings.Builder
	for i := range length {
		if i > 0 {
			text.WriteByte(',')
		}
		element := native.Element(list, i)
		if native.IsNothing(element) {
			continue
		}
		method, ok := goja.AssertFunction(element.ToObject(r.runtime).Get("toLocaleString"))
		if !ok {
			r.refuse("TypeError", "element %d has no toLocaleString", i)
		}
		text.WriteString(native.Must(method(element, r.locales, r.options)).String())
		guard.CheckString(r.runtime, int64(text.Len()))
	}
	return text.String()
}
