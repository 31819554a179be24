package inspect

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/dop251/goja"
)

func (w *walk) primitive(v goja.Value) string {
	switch value := v.(type) {
	case goja.String:
		return w.string(value)
	case *goja.Symbol:
		return "Symbol(" + value.String() + ")"
	}
	switch {
	case goja.IsBigInt(v):
		return v.String() + "n"
	case goja.IsNumber(v) && v.ToFloat() == 0 && math.Signbit(v.ToFloat()):
		return "-0"
	}
	return v.String()
}

func (w *walk) string(value goja.String) string {
	length, trailer := value.Length(), ""
	if length > guard.MaxString {
		return "<a string of " + plural(int64(length), "character") + ">" // to read any of it would make all of it
	}
	if length > w.characters {
		value, trailer = value.Substring(0, w.characters), "... "+plural(int64(length-w.characters), "more character")
	}
	if w.oneLine || length <= 16 || length <= lineWidth-w.indent-4 {
		return quote(value.String())
	}
	var lines []string
	for line := range strings.Lines(value.String()) {
		lines = append(lines, quote(line))
	}
	return strings.Join(lines, " +\n"+strings.Repeat(" ", w.indent+2)) + trailer
}

// quote chooses the quotation mark that needs no escaping, if there is one.
func quote(s string) string {
	mark := '\''
	switch {
	case !strings.Contains(s, "'"):
	case !strings.Contains(s, `"`):
		mark = '"'
	case !strings.Contains(s, "`") && !strings.Contains(s, "${"):
		mark = '`'
	}
	var b strings.Builder
	b.WriteRune(mark)
	for _, r := range s {
		switch i := strings.IndexRune("\b\t\n\f\r", r); {
		case i >= 0:
			b.WriteString(`\` + "btnfr"[i:i+1])
		case unicode.IsControl(r):
			fmt.Fprintf(&b, `\x%02X`, r)
		case r == mark || r == '\\':
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	b.WriteRune(mark)
	return b.String()
}
