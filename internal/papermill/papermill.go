// Package papermill lets a JavaScript kernel take parameters from papermill.
//
// papermill has no translator for JavaScript, and no kernel can give it one.
// With "--language python" it writes the parameters as a cell of Python
// literals under "# Parameters". No JavaScript starts so, and this package
// reads such a cell as the declarations it stands for.
package papermill

import (
	"context"
	"regexp"
	"strings"
	"sync"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/kernel"
)

// Wrap returns an interpreter that also runs papermill's parameter cells.
func Wrap(javascript kernel.Interpreter) kernel.Interpreter { return translating{javascript} }

type translating struct{ kernel.Interpreter }

func (t translating) Execute(ctx context.Context, code string, out display.Output) (*display.Bundle, error) {
	return t.Interpreter.Execute(ctx, Translate(code), out)
}

// token matches a string, so that its inside is left alone, or what JavaScript
// writes in another way.
var token = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|^[\pL_$][\pL\pN_$]* =|float\(["'][-a-z]+["']\)|\b(?:True|False|None)\b`)
})

var escape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\U[[:xdigit:]]{8}|\\.`) })

// Translate returns a parameter cell as JavaScript, line for line, and any other
// cell as it is. Each name is declared anew, so that it replaces a const too.
func Translate(code string) string {
	if !strings.HasPrefix(code, "# Parameters\n") {
		return code
	}
	return "//" + token().ReplaceAllStringFunc(code[1:], translateToken)
}

func translateToken(python string) string {
	switch {
	case python[0] == '"' || python[0] == '\'':
		return escape().ReplaceAllStringFunc(python, func(e string) string {
			if len(e) == len(`\U0001f600`) {
				return `\u{` + e[2:] + `}`
			}
			return e
		})
	case strings.HasSuffix(python, "="):
		return "let " + python
	case strings.HasPrefix(python, "float("):
		return strings.NewReplacer("nan", "NaN", "inf", "Infinity").Replace(python[len(`float("`) : len(python)-len(`")`)])
	case python == "None":
		return "null"
	}
	return strings.ToLower(python)
}
