package engine

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script/internal/js/cell"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// Modules loads local .js and .json files as Node's require does, except that a
// file which has changed is loaded again: a notebook outlives many edits.
type Modules struct {
	engine  *Engine
	locate  func(path string) string
	read    func(path string) (string, error)
	loaded  map[string]*module
	loading []*module
}

type module struct {
	path, text string
	object     *goja.Object // what the file knows as `module`
	needs      []*module
	checkedIn  int // the last cell in which the file was seen to be the same
}

// NewModules returns a loader. Paths stay as users wrote them, for reports;
// locate turns one into a path for the system, and read returns a file's text.
func (e *Engine) NewModules(locate func(string) string, read func(string) (string, error)) *Modules {
	return &Modules{engine: e, locate: locate, read: read, loaded: map[string]*module{}}
}

// Main returns the variables with which the script at path starts.
func (m *Modules) Main(path string) []Local {
	locals, object, require := m.locals(path)
	native.Put(require, "main", object) // for `require.main === module`
	return locals
}

// locals returns the variables of a module, and the two that it knows as `module` and `require`.
func (m *Modules) locals(path string) (locals []Local, object, require *goja.Object) {
	runtime := m.engine.Runtime
	object, exports := runtime.NewObject(), runtime.NewObject()
	native.Put(object, "exports", exports)
	require = native.Function(runtime, "require", func(call goja.FunctionCall) goja.Value {
		value, err := m.Require(filepath.Dir(path), call.Argument(0).String())
		if err != nil {
			native.Throw(runtime, "Error", err)
		}
		return value
	})
	return []Local{
		{"module", object}, {"require", require}, {"exports", exports},
		{"__filename", runtime.ToValue(path)}, {"__dirname", runtime.ToValue(filepath.Dir(path))},
	}, object, require
}

// Require returns the exports of a file, named from the folder dir.
func (m *Modules) Require(dir, name string) (goja.Value, error) {
	path, err := m.resolve(dir, name)
	if err != nil {
		return nil, err
	}
	key, err := filepath.Abs(m.locate(path))
	if err != nil {
		return nil, err
	}
	if old := m.loaded[key]; old == nil || m.changed(old) {
		if err := m.load(key, path); err != nil {
			delete(m.loaded, key)
			return nil, err
		}
	}
	if n := len(m.loading); n > 0 {
		m.loading[n-1].needs = append(m.loading[n-1].needs, m.loaded[key])
	}
	return m.loaded[key].object.Get("exports"), nil
}

func (m *Modules) resolve(dir, name string) (string, error) {
	path := filepath.Clean(name)
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	for _, candidate := range []string{path, path + ".js", path + ".json", filepath.Join(path, "index.js")} {
		if info, err := os.Stat(m.locate(candidate)); err == nil && !info.IsDir() {
			return candidate, nil
		}
	}
	if !strings.ContainsAny(name, `./\`) || strings.HasPrefix(name, "node:") {
		return "", fmt.Errorf("cannot find module %q: require loads only local .js and .json files; "+
			"for other files there are readFile and save", name)
	}
	return "", fmt.Errorf("cannot find module %q", name)
}

// changed reports whether a module's file, or one that it needs, has changed. It looks once a cell.
func (m *Modules) changed(old *module) bool {
	if old.checkedIn == m.engine.cells {
		return false
	}
	old.checkedIn = m.engine.cells
	text, err := m.read(old.path)
	changed := err != nil || text != old.text
	for _, needed := range old.needs {
		changed = changed || m.changed(needed)
	}
	if changed {
		old.checkedIn = -1
	}
	return changed
}

func (m *Modules) load(key, path string) error {
	text, err := m.read(path)
	if err != nil {
		return err
	}
	runtime := m.engine.Runtime
	locals, object, _ := m.locals(path)
	loading := &module{path: path, text: text, object: object, checkedIn: m.engine.cells}
	m.loaded[key] = loading // before it runs, so that a cycle ends
	m.loading = append(m.loading, loading)
	defer func() { m.loading = m.loading[:len(m.loading)-1] }()

	if strings.EqualFold(filepath.Ext(path), ".json") {
		value, err := native.Call(runtime.Get("JSON"), "parse", runtime.ToValue(text))
		if thrown, ok := errors.AsType[*goja.Exception](err); ok {
			return fmt.Errorf("%s: %s", path, thrown.Value())
		} else if err != nil {
			return err
		}
		return loading.object.Set("exports", value)
	}
	_, _, err = m.engine.call(cell.Module, filepath.ToSlash(path), text, locals)
	if fault, ok := errors.AsType[*display.Error](err); ok {
		report := strings.TrimPrefix(fault.Report(), fault.Name+": ")
		_, err = m.engine.rethrow(nil, native.NewError(runtime, fault.Name, errors.New(report)))
	}
	return err
}
