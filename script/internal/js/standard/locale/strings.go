package locale

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

func installStrings(runtime *goja.Runtime) {
	prototype := native.Prototype(runtime, "String")
	for _, name := range []string{"toLocaleLowerCase", "toLocaleUpperCase"} {
		// None of the locales has rules of its own for case, as Turkish would.
		convert := native.Method(prototype, name)
		native.Replace(runtime, prototype, name, func(call goja.FunctionCall) goja.Value {
			request{runtime: runtime, method: name, locales: call.Argument(0)}.locale(anyLocale)
			return convert(call)
		})
	}

	const name = "localeCompare"
	known := collators{}
	native.Replace(runtime, prototype, name, func(call goja.FunctionCall) goja.Value {
		r := request{runtime, name, call.This, call.Argument(1), call.Argument(2)}
		return runtime.ToValue(known.compare(r, call.Argument(0)))
	})
}

// collators keeps each collator that has been needed, as a sort asks for the same one many times.
type collators map[collation]*collate.Collator

type collation struct{ tag, sensitivity string }

func (c collators) get(key collation) *collate.Collator {
	if c[key] == nil {
		var options []collate.Option
		switch key.sensitivity {
		case "base", "case":
			options = append(options, collate.Loose)
		case "accent":
			options = append(options, collate.IgnoreCase)
		}
		c[key] = collate.New(language.Make(key.tag), options...)
	}
	return c[key]
}

func (c collators) compare(r request, other goja.Value) int {
	if native.IsNothing(r.this) {
		r.refuse("TypeError", "called on %s", r.this)
	}
	tag := r.locale(anyLocale).tags[0]
	r.allow("numeric", "sensitivity")
	sensitivity := r.choice("sensitivity", "base", "accent", "case", "variant")
	a, b := sortable(r.this), sortable(other)
	if numeric := r.option("numeric"); numeric != nil && numeric.ToBoolean() {
		a, b = lengthsFirst(a), lengthsFirst(b)
	}
	collator := c.get(collation{tag, sensitivity})
	order := collator.CompareString(a, b)
	if order == 0 && sensitivity == "case" {
		return bytes.Compare(capitals(collator, a), capitals(collator, b))
	}
	return order
}

// quotes makes curly quotes into straight ones with an accent, which is how Unicode sorts
// them today. The collator's older tables would put O’Brien after O'Connor.
var quotes = strings.NewReplacer("‘", "'\u0301", "’", "'\u0300", "‚", "'\u0306",
	"“", "\"\u0301", "”", "\"\u0300", "„", "\"\u0306")

func sortable(v goja.Value) string { return quotes.Replace(norm.NFD.String(v.ToString().String())) }

var numeral = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[0-9]+`) })

// lengthsFirst puts before each number its count of digits, so that numbers sort by
// value. collate.Numeric would put "a0b" after "a1b".
func lengthsFirst(s string) string {
	return numeral().ReplaceAllStringFunc(s, func(digits string) string {
		digits = strings.TrimLeft(digits, "0")
		return fmt.Sprintf("%09d%s", len(digits), digits)
	})
}

// capitals marks which bytes of a sort key come from capital letters. By the key,
// an accent counts as no letter and ß as two. The collator cannot heed case alone.
func capitals(collator *collate.Collator, s string) (marks []byte) {
	var buffer collate.Buffer
	for _, letter := range norm.NFC.String(s) {
		mark := byte(0)
		if unicode.IsUpper(letter) {
			mark = 1
		}
		buffer.Reset()
		for range collator.KeyFromString(&buffer, string(letter)) {
			marks = append(marks, mark)
		}
	}
	return marks
}
