package locale

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A request is one call of a locale method. Its methods throw at what cannot be honoured.
type request struct {
	runtime                *goja.Runtime
	method                 string
	this, locales, options goja.Value
}

func (r request) refuse(kind, format string, arguments ...any) {
	native.Throw(r.runtime, kind, fmt.Errorf(r.method+": "+format, arguments...))
}

// locale returns the locale asked for, which must be one that serves. Of a list
// that is the first, as Node knows nearly all and would look no further.
func (r request) locale(serves func(*locale) bool) *locale {
	tag := r.locales
	if native.IsArray(tag) {
		tag = native.Element(tag.(*goja.Object), 0)
	}
	if goja.IsUndefined(tag) {
		return &locales[0]
	}
	if !goja.IsString(tag) {
		r.refuse("TypeError", `the locale must be a string such as "en-US", or undefined; options come after it`)
	}
	name := tag.String()
	matches := func(known string) bool { return strings.EqualFold(known, name) }
	var supported []string
	for i := range locales {
		l := &locales[i]
		if !serves(l) {
			continue
		}
		if slices.ContainsFunc(l.tags, matches) {
			return l
		}
		supported = append(supported, l.tags[0])
	}
	r.refuse("RangeError", "the locale %.40q is not supported. There are %s.", name, strings.Join(supported, ", "))
	return nil
}

func anyLocale(*locale) bool { return true }

// allow refuses every option but those named.
func (r request) allow(names ...string) {
	if goja.IsUndefined(r.options) {
		return
	}
	options, ok := r.options.(*goja.Object)
	if !ok {
		r.refuse("TypeError", "the options must be an object")
	}
	for _, name := range options.Keys() {
		if !slices.Contains(names, name) && r.option(name) != nil {
			r.refuse("RangeError", "the option %.40q is not supported. There are %s.", name, strings.Join(names, ", "))
		}
	}
}

// option returns nil if the option is not given.
func (r request) option(name string) goja.Value {
	if options, ok := r.options.(*goja.Object); ok {
		if value := options.Get(name); !goja.IsUndefined(value) {
			return value
		}
	}
	return nil
}

// choice returns an option that is one of some words, or "" if it is not given.
func (r request) choice(name string, words ...string) string {
	value := r.option(name)
	if value == nil {
		return ""
	}
	word := value.String()
	if !slices.Contains(words, word) {
		r.refuse("RangeError", "%s: %.40q is not supported. It can be %s.", name, word, strings.Join(words, ", "))
	}
	return word
}

// count returns an option that is a number of digits.
func (r request) count(name string, least, most, fallback int) int {
	value := r.option(name)
	if value == nil {
		return fallback
	}
	n := value.ToFloat()
	if math.IsNaN(n) || n < float64(least) || n > float64(most) {
		r.refuse("RangeError", "%s must be from %d to %d", name, least, most)
	}
	return int(n)
}
