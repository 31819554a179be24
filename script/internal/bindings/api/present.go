package api

import (
	"io"
	"maps"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/dop251/goja"
)

// Show returns what a result object shows, or nil if v has no look of its own.
func (c *Call) Show(v goja.Value) (*display.Bundle, error) {
	result := instanceOf(v)
	if result == nil || result.class.Show == nil {
		return nil, nil
	}
	if !c.progress.showing() {
		defer c.endProgress()
	}
	bundle, err := result.class.Show(result.value, c)
	return &bundle, err
}

// Display returns a value's own look, or else Node's, with its figures.
func (c *Call) Display(v goja.Value) (display.Bundle, error) {
	bundle, err := c.Show(v)
	if err != nil {
		return display.Bundle{}, err
	}
	if bundle == nil {
		bundle = &display.Bundle{Text: c.Printer.Value(v)}
	}
	return c.WithFigures(*bundle, v), nil
}

// Format returns the line that console.log prints for its arguments.
func (c *Call) Format(values ...goja.Value) string {
	return c.Printer.Format(values, func(v goja.Value) string {
		if text, ok := c.Text(v); ok {
			return text
		}
		return c.Printer.Value(v)
	})
}

// Text returns what a result object prints as; ok is false if v has no text of its own.
// Like goja's own conversions, it panics with what goes wrong.
func (c *Call) Text(v goja.Value) (text string, ok bool) {
	result := instanceOf(v)
	if result == nil || result.class.Show == nil {
		return "", false
	}
	text, err := result.class.textOf(result.value, c)
	if err != nil {
		c.throw("Error", err)
	}
	return text, true
}

func (k *class) textOf(value any, c *Call) (string, error) {
	if k.Text != nil {
		return k.Text(value), nil
	}
	bundle, err := k.Show(value, c)
	return bundle.Text, err
}

// Brief returns what stands for a result object inside another value, or "".
func Brief(v goja.Value) string {
	if result := instanceOf(v); result != nil && result.class.Brief != nil {
		return result.class.Brief(result.value)
	}
	return ""
}

// Saver returns what writes a result object for an extension of its Class, or nil.
func (c *Call) Saver(v goja.Value, extension string) func(io.Writer) error {
	result := instanceOf(v)
	if result == nil || result.class.Save[extension] == nil {
		return nil
	}
	return func(w io.Writer) error { return result.class.Save[extension](result.value, c, w) }
}

// Extensions lists those for which Saver has an answer.
func Extensions(v goja.Value) []string {
	if result := instanceOf(v); result != nil {
		return slices.Sorted(maps.Keys(result.class.Save))
	}
	return nil
}

// Writing adapts a function that makes a file's bytes to a Class's Save.
func Writing[T any](encode func(T) []byte) func(T, *Call, io.Writer) error {
	return func(value T, _ *Call, w io.Writer) error {
		_, err := w.Write(encode(value))
		return err
	}
}
