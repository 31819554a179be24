package guard

import (
	"strings"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// strings guards what makes long strings. The + operator only links its operands,
// so a string that doubles itself costs nothing until a method reads it.
func (g *guards) strings() {
	prototype := native.Prototype(g.runtime, "String")
	check := func(call goja.FunctionCall) { CheckString(g.runtime, native.Length(call.This)) }
	g.before(prototype, check,
		"at", "charAt", "endsWith", "includes", "indexOf", "lastIndexOf", "replace", "slice", "startsWith", "substring",
		"toLowerCase", "toUpperCase", "trim")
	g.before(prototype, func(call goja.FunctionCall) {
		CheckString(g.runtime, float64(native.Length(call.This))*max(call.Argument(0).ToFloat(), 0))
	}, "repeat")
	g.before(prototype, func(call goja.FunctionCall) {
		total := native.Length(call.This)
		for _, argument := range call.Arguments {
			total += native.Length(argument)
		}
		CheckString(g.runtime, total)
	}, "concat")
	g.before(prototype, func(call goja.FunctionCall) {
		CheckString(g.runtime, max(call.Argument(0).ToFloat(), 0))
	}, "padStart", "padEnd")
	g.before(prototype, func(call goja.FunctionCall) {
		check(call)
		if separator := call.Argument(0); goja.IsString(separator) && native.Length(call.This) > maxGrown {
			if strings.Count(call.This.String(), separator.String()) > maxGrown {
				refuse(g.runtime, "Invalid array length: the limit for split is %s elements", maxGrown)
			}
		}
	}, "split")
	g.before(prototype, func(call goja.FunctionCall) {
		check(call)
		if old, replacement := call.Argument(0), call.Argument(1); goja.IsString(old) && goja.IsString(replacement) {
			CheckString(g.runtime, float64(strings.Count(call.This.String(), old.String()))*float64(native.Length(replacement)))
		}
	}, "replaceAll")
}
