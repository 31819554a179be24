package script

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/corebook/corebook/internal/disk"
	"github.com/corebook/corebook/kernel/display"
	"github.com/corebook/corebook/script/internal/api"
	"github.com/corebook/corebook/script/internal/native"
)

func (h *Host) fileAPI() api.Section {
	return api.Section{Title: "Files", Functions: []api.Function{h.saveFunction(), h.readFileFunction(), h.requireFunction()}}
}

func (h *Host) readFileFunction() api.Function {
	path := api.Arg("path", api.Type[string]{Name: "string | 0", Read: func(c *api.Call, v goja.Value) (string, error) {
		if v.StrictEquals(c.Value(0)) {
			return "-", nil
		}
		return api.String().Read(c, v)
	}}, `A file; 0 or "-" is all of a script's standard input.`)
	encoding := api.Arg("encoding", api.OneOf("utf8", "utf-8"), "Accepted as in Node; the result is text either way.").Optional()
	return api.Function{
		Name: "readFile", Doc: "Returns the text of a file.",
		Example: "save(\"steps.txt\", \"4 5 7\")\nreadFile(\"steps.txt\").split(\" \").map(Number)",
		Params:  api.Params{path, encoding},
		Run: api.Returns(func(c *api.Call) (string, error) {
			if path := path.From(c); path != "-" && path != "/dev/stdin" {
				return h.readText(path)
			}
			return h.readStdin()
		}),
	}
}

func (h *Host) requireFunction() api.Function {
	path := api.Arg("path", api.String(), "A local file, with or without its extension.")
	return api.Function{
		Name: "require", Doc: "Returns the `module.exports` of a .js file, or the value of a .json file. A file is run once, and again in a later cell if it has changed.",
		Example: "save(\"half.js\", \"module.exports = n => n / 2\")\nrequire(\"./half\")(8000)",
		Params:  api.Params{path},
		Run:     api.Returns(func(c *api.Call) (goja.Value, error) { return h.modules.Require(".", path.From(c)) }),
	}
}

func (h *Host) saveFunction() api.Function {
	path := api.Arg("path", api.String(), "Its extension chooses the format: .red .csv .json .png .svg .gif .html or .txt.")
	thing := api.Arg("thing", api.Any(), "A warrior, a result, or your own data. A string is written as it is.")
	return api.Function{
		Name: "save", Doc: "Writes a file, and any folders above it. If that fails, an older file of the same name stays whole.",
		Example: `save("dwarf.red", classics.dwarf)`,
		Params:  api.Params{path, thing},
		Run: api.Does(func(c *api.Call) error {
			path := path.From(c)
			if info, err := os.Stat(h.path(path)); err == nil && !info.Mode().IsRegular() {
				return fmt.Errorf("cannot save %s: it is a folder or a device", path)
			}
			data, err := h.encode(c, thing.From(c), path)
			if err != nil {
				return fmt.Errorf("cannot save %s: %w", path, err)
			}
			if err := disk.Write(h.path(path), data, 0o644); err != nil {
				return fmt.Errorf("cannot save %w", h.fileError(path, err))
			}
			return nil
		}),
	}
}

// encode returns the whole content of the file, so that a failure writes nothing.
func (h *Host) encode(c *api.Call, thing goja.Value, path string) ([]byte, error) {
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
		text, err := native.Call(c.Runtime.Get("JSON"), "stringify", thing, goja.Null(), c.Value(2))
		if err == nil && goja.IsString(text) {
			return []byte(text.String() + "\n"), nil
		} else if err != nil {
			return nil, err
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
	if view, err := h.view(thing, extension); err != nil {
		return nil, err
	} else if view != nil {
		return h.encode(c, view, path)
	}
	formats := append(api.Extensions(thing), ".json")
	if api.ClassName(thing) != "" {
		formats = append(formats, ".html", ".txt")
	}
	slices.Sort(formats)
	return nil, fmt.Errorf("%s has no form for the extension %q; try %s", api.Describe(thing), extension, strings.Join(slices.Compact(formats), " "))
}

// view returns the table of an array or the plot of a result, if that suits the extension.
func (h *Host) view(thing goja.Value, extension string) (goja.Value, error) {
	switch extension {
	case ".csv", ".html", ".txt":
		if api.IsArray(thing) {
			return native.Call(h.builtins, "table", thing)
		}
	case ".png", ".svg":
		if api.ClassName(thing) != "" && thing.(*goja.Object).Get("plot") != nil {
			return native.Call(thing, "plot")
		}
	}
	return nil, nil
}
