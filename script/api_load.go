package script

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/dop251/goja"
	"golang.org/x/sync/errgroup"
)

// A loadFailure is a file of a folder or glob that gave no warrior.
type loadFailure struct {
	File, Message string
	Diagnostics   []diagnostic
}

// failuresShown keeps a folder of broken files from filling the page.
const failuresShown = 20

func (h *Host) loadFunction() api.Function {
	path := api.Arg("path", api.String(), "A file, a folder, or a glob such as \"hill/**/*.red\".")
	return api.Function{
		Name: "load",
		Doc: "Loads a warrior from a file. For a folder or a glob it returns an array, sorted by path; " +
			"files that fail are shown, and listed in the array's `errors`. In a folder, hidden files and those that are not Redcode are passed over.",
		Example: "save(\"hill/imp.red\", classics.imp)\nload(\"hill\")",
		Params:  api.Params{path, h.rulesOption},
		Returns: "Warrior & Warrior[] & {errors: {file: string, message: string, diagnostics: {line: number, column: number, message: string}[]}[]}",
		Run: api.Returns(func(c *api.Call) (goja.Value, error) {
			path := path.From(c)
			info, err := os.Stat(h.path(path))
			if err == nil && info.IsDir() || err != nil && isGlob(path) {
				return h.loadAll(c, path, err == nil)
			}
			source, err := h.readSource(path)
			if err != nil {
				return nil, err
			}
			w, err := h.inspectWarrior(c, source)
			return c.Value(w), err
		}),
	}
}

func (h *Host) loadAll(c *api.Call, folderOrGlob string, isFolder bool) (goja.Value, error) {
	paths, err := h.findWarriors(folderOrGlob)
	if err != nil {
		return nil, err
	}
	rules := h.givenRules(c)
	loaded, problems := make([]*redcode.Warrior, len(paths)), make([]error, len(paths))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		group.Go(func() error {
			if err := c.Context.Err(); err != nil {
				return err
			}
			source, err := h.readSource(path)
			if isFolder && !hasRedcodeExtension(path) && !redcode.LooksLikeRedcode(source.Text) {
				return nil
			}
			if err == nil {
				loaded[i], err = mars.Inspect(source, rules)
			}
			problems[i] = err
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var failures []loadFailure
	for i, problem := range problems {
		if problem != nil {
			failures = append(failures, loadFailure{paths[i], problem.Error(), diagnosticsOf(problem)})
		}
	}
	loaded = slices.DeleteFunc(loaded, func(w *redcode.Warrior) bool { return w == nil })
	if len(loaded)+len(failures) == 0 {
		return nil, fmt.Errorf("the folder %s holds no Redcode", folderOrGlob)
	}
	reportFailures(c.Out, failures)
	if doubtful := slices.DeleteFunc(slices.Clone(loaded), func(w *redcode.Warrior) bool { return len(doubts(w)) == 0 }); len(doubtful) > 0 {
		h.out.warnOnce(fmt.Sprintf("%s loaded with .warnings, such as %s\n", text.Plural(len(doubtful), "file"), doubts(doubtful[0])[0].Summary()))
	}
	array := c.Value(loaded).(*goja.Object)
	return array, array.DefineDataProperty("errors", c.Value(failures), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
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

func isGlob(path string) bool { return strings.ContainsAny(path, "*?[{") }

func hasRedcodeExtension(path string) bool {
	return slices.Contains([]string{".red", ".rc", ".redcode"}, strings.ToLower(filepath.Ext(path)))
}

// findWarriors lists the files of a folder, or those that match a glob, or one
// file. They are sorted, written with slashes on every system, and not hidden.
func (h *Host) findWarriors(folderOrGlob string) ([]string, error) {
	folder, pattern := filepath.ToSlash(folderOrGlob), "*"
	info, err := os.Stat(h.path(folderOrGlob))
	switch {
	case err == nil && !info.IsDir():
		return []string{folder}, nil
	case err != nil && !isGlob(folderOrGlob):
		return nil, h.fileError(folderOrGlob, err)
	case err != nil:
		folder, pattern = doublestar.SplitPattern(folder)
	}
	found, err := doublestar.Glob(os.DirFS(h.path(folder)), pattern, doublestar.WithFilesOnly(), doublestar.WithNoHidden(), doublestar.WithFailOnIOErrors())
	if err != nil {
		return nil, h.fileError(folderOrGlob, err)
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("there are no files in %s", folderOrGlob)
	}
	for i, path := range found {
		found[i] = filepath.ToSlash(filepath.Join(folder, path))
	}
	slices.Sort(found)
	return slices.Compact(found), nil
}

// readSource reads a warrior's file.
func (h *Host) readSource(path string) (redcode.Source, error) {
	text, err := h.readUpTo(path, redcode.MaxSourceSize)
	return redcode.Source{Text: text, File: filepath.ToSlash(path)}, err
}
