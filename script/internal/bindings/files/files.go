// Package files binds save, readFile and require, and finds the warriors in a folder.
package files

import (
	"fmt"
	"io"

	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/engine"
	"github.com/dop251/goja"
)

// Section is the API of files. Only a script has a stdin.
func (f Folder) Section(stdin io.Reader, modules *engine.Modules) api.Section {
	functions := []api.Function{f.saveFunction(), f.readFileFunction(stdin), requireFunction(modules)}
	return api.Section{Title: "Files", Functions: functions}
}

func (f Folder) readFileFunction(stdin io.Reader) api.Function {
	path := api.Arg("path", api.Type[string]{Name: "string | 0", Read: func(c *api.Call, v goja.Value) (string, error) {
		if v.StrictEquals(c.Value(0)) {
			return "-", nil
		}
		return api.String().Read(c, v)
	}}, `A file; 0 or "-" is all of a script's standard input.`)
	utf8 := api.OneOf("utf8", "utf-8")
	encoding := api.Arg("encoding", utf8, "Accepted as in Node; the result is text either way.").Optional()
	return api.Function{
		Name: "readFile", Doc: "Returns the text of a file.",
		Example: "save(\"steps.txt\", \"4 5 7\")\nreadFile(\"steps.txt\").split(\" \").map(Number)",
		Params:  api.Params{path, encoding, api.Option("encoding", utf8, "The same, as an option.")},
		Run: api.Returns(func(c *api.Call) (string, error) {
			if path := path.From(c); path != "-" && path != "/dev/stdin" {
				return f.ReadText(path)
			}
			return readStdin(stdin)
		}),
	}
}

func requireFunction(modules *engine.Modules) api.Function {
	path := api.Arg("path", api.String(), "A local file, with or without its extension.")
	return api.Function{
		Name: "require", Doc: "Returns the `module.exports` of a .js file, or the value of a .json file. A file is run once, and again in a later cell if it has changed.",
		Example: "save(\"half.js\", \"module.exports = n => n / 2\")\nrequire(\"./half\")(8000)",
		Params:  api.Params{path},
		Run:     api.Returns(func(c *api.Call) (goja.Value, error) { return modules.Require(".", path.From(c)) }),
	}
}

func (f Folder) saveFunction() api.Function {
	path := api.Arg("path", api.String(), "Its extension chooses the format: .red .csv .json .png .svg .gif .html or .txt.")
	thing := api.Arg("thing", api.Any(), "A warrior, a result, or your own data. A string is written as it is.")
	return api.Function{
		Name: "save", Doc: "Writes a file, and any folders above it. If that fails, an older file of the same name stays whole.",
		Example: `save("dwarf.red", classics.dwarf)`,
		Params:  api.Params{path, thing},
		Run: api.Does(func(c *api.Call) error {
			path := path.From(c)
			data, err := encode(c, thing.From(c), path)
			if err != nil {
				return fmt.Errorf("cannot save %s: %w", path, err)
			}
			return f.Save(path, data)
		}),
	}
}
