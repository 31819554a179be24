package api

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A mismatch is a value of the wrong kind. Its text follows a subject.
type mismatch struct{ wanted, found string }

func (m *mismatch) Error() string { return "must be " + m.wanted + ", not " + m.found }

// Expected is the error of a Type's Read for a value that is not, say, "a number".
func Expected(wanted string, found goja.Value) error { return &mismatch{wanted, Describe(found)} }

// about says which argument, option or element an error is about.
func about(subject string, err error) error {
	if wrong, ok := errors.AsType[*mismatch](err); ok {
		return errors.New(subject + " " + wrong.Error())
	}
	return fmt.Errorf("%s: %w", subject, err)
}

// Unknown is the error for a name that is not among the known ones.
func Unknown(what, name string, known []string) error {
	if nearest, ok := suggest.Nearest(name, known); ok {
		return fmt.Errorf("unknown %s %q; did you mean %q?", what, name, nearest)
	}
	return fmt.Errorf("unknown %s %q; there are: %s", what, name, strings.Join(known, ", "))
}

// Describe names a value briefly, for an error message.
func Describe(v goja.Value) string {
	object, isObject := v.(*goja.Object)
	switch {
	case goja.IsString(v):
		return strconv.Quote(text.Shorten(v.String(), 41))
	case !isObject:
		return v.String()
	case native.IsFunction(v):
		return "a function"
	case native.IsArray(v):
		return "an array"
	case ClassName(v) != "":
		return withArticle(ClassName(v))
	case native.IsCollection(v):
		return withArticle(native.Kind(object))
	case native.IsPromise(v):
		return "a promise (is an await missing?)"
	}
	return "an object"
}

func withArticle(class string) string {
	if strings.ContainsAny(class[:1], "AEIO") {
		return "an " + class
	}
	return "a " + class
}
