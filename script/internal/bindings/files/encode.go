package files

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/tables"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// encode returns the whole content of the file, so that a failure writes nothing.
func encode(c *api.Call, thing goja.Value, path string) ([]byte, error) {
	extension := strings.ToLower(filepath.Ext(path))
	if save := c.Saver(thing, extension); save != nil {
		var data bytes.Buffer
		err := save(&data)
		return data.Bytes(), err
	}
	switch {
	case goja.IsUndefined(thing):
		return nil, errors.New("the thing to save is undefined")
	case goja.IsString(thing) && extension != ".png" && extension != ".gif":
		return []byte(thing.String()), nil
	case extension == ".json":
		text, err := native.Call(c.Runtime.Get("JSON"), "stringify", thing, withCollections(c.Runtime), c.Value(2))
		if err != nil {
			return nil, err
		}
		if goja.IsString(text) {
			return []byte(text.String() + "\n"), nil
		}
	case extension == ".txt":
		if text, ok := c.Text(thing); ok {
			return []byte(text + "\n"), nil
		}
	case extension == ".png" || extension == ".html":
		bundle, err := c.Show(thing)
		switch {
		case err != nil:
			return nil, err
		case bundle != nil && extension == ".html":
			return display.Page(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), *bundle), nil
		case bundle != nil && bundle.PNG != nil:
			return bundle.PNG, nil
		}
	}
	view, err := viewFor(c, thing, extension)
	switch {
	case err != nil:
		return nil, err
	case view == nil:
		return nil, noForm(thing, extension)
	}
	return encode(c, view, path)
}

// noForm names the extensions that would suit a thing.
func noForm(thing goja.Value, extension string) error {
	formats := append(api.Extensions(thing), ".json")
	if api.ClassName(thing) != "" {
		formats = append(formats, ".html", ".txt")
	} else if isTabular(thing) {
		formats = append(formats, ".csv", ".html", ".txt")
	}
	slices.Sort(formats)
	return fmt.Errorf("%s has no form for the extension %q; try %s",
		api.Describe(thing), extension, strings.Join(slices.Compact(formats), " "))
}

// viewFor returns the table of a user's data or the plot of a result, if that suits the extension.
func viewFor(c *api.Call, thing goja.Value, extension string) (goja.Value, error) {
	switch extension {
	case ".csv", ".html", ".txt":
		if isTabular(thing) {
			return native.Call(c.Builtins, "table", thing)
		}
	case ".png", ".svg":
		if tables.HasPlot(thing) {
			return native.Call(thing, "plot")
		}
	}
	return nil, nil
}

func isTabular(v goja.Value) bool { return native.IsCollection(v) || api.IsPlainObject(v) }

// withCollections is a replacer that writes a Map, a Set or a typed array as the
// array of its members. JSON.stringify alone would write {} for the first two.
func withCollections(runtime *goja.Runtime) goja.Value {
	return runtime.ToValue(func(call goja.FunctionCall) goja.Value {
		value := call.Argument(1)
		if _, isPlot := api.As[*tables.Plot](value); isPlot {
			native.Throw(runtime, "Error", errors.New("a Plot has no form as JSON; save it as .png or .svg, or save its data"))
		}
		if native.IsArray(value) || !native.IsCollection(value) {
			return value
		}
		return native.Must(native.Call(runtime.NewArray().Get("constructor"), "from", value))
	})
}
