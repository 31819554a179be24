// Package process binds what surrounds a script: its arguments, environment and exit code.
package process

import (
	"os"
	"strconv"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/dop251/goja"
)

// process is the value of the global of that name.
type process struct{}

const maxExitCode = 255

// An Exit is the error of a script that ended itself with that exit code.
type Exit int

func (code Exit) Error() string { return "exit with code " + strconv.Itoa(int(code)) }

// Section is the API of a script that was given those arguments.
func Section(args []string) api.Section {
	code := api.Arg("code", api.Int(0, maxExitCode), "Without it, `process.exitCode`.").Optional()
	text := api.Arg("text", api.String(), "")
	return api.Section{
		Title: "Scripts",
		Variables: []api.Variable{
			{Name: "args", Doc: "The arguments after the script's name on the command line.",
				Example: "const rounds = Number(args[0] ?? 100)", Value: args},
			{Name: "process", Doc: "A script's surroundings, as in Node.",
				Example: `process.stdout.write("no line break")`, Value: process{}},
			{Name: "corebook", Doc: "Holds all that is on this page, for when a variable of yours has taken a name.", Example: "const range = corebook.range(3)", Value: api.Everything{}},
		},
		Classes: []api.AnyClass{
			api.Class[process]{
				Name: "Process", Doc: "The type of `process`.", Editable: true,
				Fields: []api.Member{
					api.Field("exitCode", "Set it to end the script with that code when it is done.", func(process) int { return 0 }),
					api.Field("env", "The environment variables.", environment).Unlisted(),
					api.Field("stdout", "Standard output.", func(process) display.Stream { return display.Stdout }).Unlisted(),
					api.Field("stderr", "Standard error.", func(process) display.Stream { return display.Stderr }).Unlisted(),
				},
				Methods: []api.Function{{
					Name: "exit", Doc: "Ends the script at once. In a notebook it ends only the cell.", Params: api.Params{code}, Returns: "never",
					Run: api.Method(func(_ process, c *api.Call) (goja.Value, error) {
						exit := ExitCode(c.Binder)
						if code, given := code.Given(c); given {
							exit = Exit(code)
						}
						c.Host.Abort(exit)
						return nil, nil
					}),
				}},
			},
			api.Class[display.Stream]{
				Name: "Stream", Doc: "Standard output or error.",
				Methods: []api.Function{{
					Name: "write", Doc: "Prints text with no line break after it.", Params: api.Params{text}, Returns: "void",
					Run: api.Method(func(stream display.Stream, c *api.Call) (goja.Value, error) {
						c.Out.Print(stream, text.From(c))
						return goja.Undefined(), nil
					}),
				}},
			},
		},
	}
}

// ExitCode returns process.exitCode. One that no system could report is a failure.
func ExitCode(b *api.Binder) Exit {
	value := b.Builtins.Get("process").(*goja.Object).Get("exitCode")
	if value == nil {
		return 0
	}
	if code := value.ToInteger(); code >= 0 && code <= maxExitCode {
		return Exit(code)
	}
	return 1
}

func environment(process) map[string]string {
	variables := map[string]string{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		variables[name] = value
	}
	return variables
}
