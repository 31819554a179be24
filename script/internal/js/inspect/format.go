package inspect

import (
	"strings"

	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// Format writes the arguments of console.log: a first string's %s, %d and so on
// are filled in, and what is left follows. whole writes a value that is no string.
func (p *Printer) Format(arguments []goja.Value, whole func(goja.Value) string) string {
	plain := func(v goja.Value) string {
		if goja.IsString(v) {
			guard.CheckString(p.runtime, native.Length(v))
			return v.String()
		}
		return whole(v)
	}
	var parts []string
	if len(arguments) > 1 && goja.IsString(arguments[0]) {
		var filled strings.Builder
		format := plain(arguments[0])
		arguments = arguments[1:]
		for i := 0; i < len(format); i++ {
			switch next := format[min(i+1, len(format)):]; {
			case format[i] != '%' || next == "":
				filled.WriteByte(format[i])
			case next[0] == '%':
				filled.WriteByte('%')
				i++
			case len(arguments) > 0 && strings.ContainsAny(next[:1], "sdifjoOc"):
				filled.WriteString(p.verb(next[0], arguments[0], plain))
				arguments = arguments[1:]
				i++
			default:
				filled.WriteByte('%')
			}
		}
		parts = append(parts, filled.String())
	}
	for _, argument := range arguments {
		parts = append(parts, plain(argument))
	}
	return strings.Join(parts, " ")
}

func (p *Printer) verb(verb byte, v goja.Value, plain func(goja.Value) string) string {
	global := p.runtime.GlobalObject()
	switch {
	case verb == 's', goja.IsBigInt(v) && verb != 'c':
		return plain(v)
	case verb == 'd':
		return p.Value(v.ToNumber())
	case verb == 'i':
		return p.Value(native.Must(native.Call(global, "parseInt", v)))
	case verb == 'f':
		return p.Value(native.Must(native.Call(global, "parseFloat", v)))
	case verb == 'j':
		return native.Must(native.Call(global.Get("JSON"), "stringify", v)).String()
	case verb == 'c': // a style, which text cannot have
		return ""
	}
	return p.Value(v)
}
