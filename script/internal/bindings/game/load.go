package game

import (
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/files"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A loadFailure is a file of a folder or glob that gave no warrior.
type loadFailure struct {
	File, Message string
	Diagnostics   []Diagnostic
}

// failuresShown keeps a folder of broken files from filling the page.
const failuresShown = 20

func (s *Session) loadFunction(folder files.Folder) api.Function {
	path := api.Arg("path", api.String(), "A file, a folder, or a glob such as \"hill/**/*.red\".")
	return api.Function{
		Name: "load",
		Doc: "Loads a warrior from a file. For a folder or a glob it returns an array, sorted by path; " +
			"files that fail are shown, and listed in the array's `errors`. Every file that is not hidden counts, in subfolders too.",
		Example: "save(\"hill/imp.red\", classics.imp)\nload(\"hill\")",
		Params:  api.Params{path, s.Rules},
		Returns: "Warrior & Warrior[] & {errors: {file: string, message: string, diagnostics: {line: number, column: number, message: string}[]}[]}",
		Run: api.Returns(func(c *api.Call) (goja.Value, error) {
			found, err := folder.Warriors(c, path.From(c))
			if err != nil {
				return nil, err
			}
			if !found.Single {
				return s.loadAll(c, found)
			}
			if err := found.Files[0].Err; err != nil {
				return nil, err
			}
			w, err := s.inspect(found.Files[0].Source, ifGiven(s.Rules, c))
			return c.Value(w), err
		}),
	}
}

func (s *Session) loadAll(c *api.Call, found files.Found) (goja.Value, error) {
	rules := ifGiven(s.Rules, c)
	loaded := make([]*redcode.Warrior, len(found.Files))
	err := arena.Each(c.Context, len(loaded), func(i int) {
		if file := &found.Files[i]; file.Err == nil {
			loaded[i], file.Err = mars.Inspect(file.Source, rules)
		}
	})
	if err != nil {
		return nil, err
	}
	var (
		warriors []*redcode.Warrior
		failures []loadFailure
		warned   redcode.Diagnostics // the first warning of each file
	)
	for i, file := range found.Files {
		if file.Err != nil {
			failures = append(failures, loadFailure{file.Source.File, file.Err.Error(), Diagnostics(file.Err)})
			continue
		}
		warriors = append(warriors, loaded[i])
		if warnings := warningsUnderAnyRules(loaded[i]); len(warnings) > 0 {
			warned = append(warned, warnings[0])
		}
	}
	reportFailures(c.Out, failures)
	if len(warned) > 0 {
		s.warn(text.Plural(len(warned), "file") + " loaded with .warnings, such as " + warned[0].Summary())
	}
	array := c.Value(warriors).(*goja.Object)
	native.PutUnlisted(array, "errors", c.Value(failures))
	return array, nil
}

func reportFailures(out display.Output, failures []loadFailure) {
	if len(failures) == 0 {
		return
	}
	report := text.Plural(len(failures), "file") + " did not load; the array's .errors has the details.\n"
	for _, failure := range failures[:min(len(failures), failuresShown)] {
		first, _, _ := strings.Cut(failure.Message, "\n")
		report += "  " + text.Printable(first) + "\n"
	}
	if len(failures) > failuresShown {
		report += "  … and " + text.Count(len(failures)-failuresShown) + " more\n"
	}
	out.Print(display.Stderr, report)
}
