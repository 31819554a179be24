package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

// scratch holds the program and its kernelspec, for all tests.
var scratch = sync.OnceValues(func() (string, error) { return os.MkdirTemp("", "corebook e2e ") })

func TestMain(m *testing.M) {
	m.Run()
	if dir, err := scratch(); err == nil {
		_ = os.RemoveAll(dir)
	}
}

// build makes the program once, and installs it under the prefix it returns.
var build = sync.OnceValues(func() (string, error) {
	dir, err := scratch()
	if err != nil {
		return "", err
	}
	for _, cmd := range []*exec.Cmd{
		exec.Command("go", "build", "-o", programIn(dir), "github.com/corebook/corebook"),
		exec.Command(programIn(dir), "install", "--prefix", dir),
	} {
		if out, err := cmd.CombinedOutput(); err != nil {
			return "", fmt.Errorf("%s: %w\n%s", cmd, err, out)
		}
	}
	return dir, nil
})

func programIn(dir string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(dir, "corebook.exe")
	}
	return filepath.Join(dir, "corebook")
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tool returns the path of the first of these programs that is on PATH.
func tool(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	missing(t, names[0])
	return ""
}

func missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("COREBOOK_REQUIRE_TOOLS") != "" {
		t.Fatalf("%s is required but not found", what)
	}
	t.Skipf("%s is not found", what)
}

// A workspace is a user's folder, and a Jupyter set-up that knows only our kernel.
type workspace struct {
	testing.TB
	dir      string
	corebook string // the program
	env      []string
}

// newWorkspace skips the test unless Jupyter and the given tools are there.
func newWorkspace(t testing.TB, tools ...string) *workspace {
	t.Helper()
	for _, name := range append(tools, "jupyter") {
		tool(t, name)
	}
	prefix, err := build()
	must(t, err)
	home := t.TempDir()
	return &workspace{TB: t, dir: t.TempDir(), corebook: programIn(prefix), env: append(os.Environ(),
		"JUPYTER_PATH="+filepath.Join(prefix, "share", "jupyter"),
		"JUPYTER_DATA_DIR="+filepath.Join(home, "data"),
		"JUPYTER_CONFIG_DIR="+filepath.Join(home, "config"),
		"JUPYTER_RUNTIME_DIR="+filepath.Join(home, "runtime"),
		"IPYTHONDIR="+filepath.Join(home, "ipython"),
		"PYTHONDONTWRITEBYTECODE=1",
		"COREBOOK_NATS=",
	)}
}

func (w *workspace) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = w.dir, slices.Clone(w.env)
	return cmd
}

// run returns what a program prints, which must succeed.
func (w *workspace) run(program string, args ...string) string {
	w.Helper()
	stdout, _ := w.runWithStderr(program, args...)
	return stdout
}

func (w *workspace) runWithStderr(program string, args ...string) (stdout, stderr string) {
	w.Helper()
	cmd := w.command(program, args...)
	var log strings.Builder
	cmd.Stderr = &log
	out, err := cmd.Output()
	if err != nil {
		w.Fatalf("%s: %v\n%s%s", cmd, err, out, &log)
	}
	return string(out), log.String()
}

// python returns the interpreter that has Jupyter and the given modules.
func (w *workspace) python(modules ...string) string {
	w.Helper()
	python := tool(w, filepath.Join(filepath.Dir(tool(w, "jupyter")), "python3"), "python3", "python")
	for _, module := range modules {
		if w.command(python, "-c", "import "+module).Run() != nil {
			missing(w, "the Python module "+module)
		}
	}
	return python
}

func (w *workspace) write(name string, data []byte) {
	w.Helper()
	must(w, os.WriteFile(filepath.Join(w.dir, name), data, 0o644))
}

func (w *workspace) read(name string) []byte {
	w.Helper()
	data, err := os.ReadFile(filepath.Join(w.dir, name))
	must(w, err)
	return data
}

// writeNotebook writes a notebook of code cells. One that starts with
// "// parameters" gets that tag.
func (w *workspace) writeNotebook(name string, sources ...string) {
	w.Helper()
	type object = map[string]any
	cells := make([]object, len(sources))
	for i, source := range sources {
		metadata := object{}
		if strings.HasPrefix(source, "// parameters") {
			metadata["tags"] = []string{"parameters"}
		}
		cells[i] = object{
			"cell_type": "code", "id": fmt.Sprint("c", i), "source": source,
			"metadata": metadata, "outputs": []object{}, "execution_count": nil,
		}
	}
	data, err := json.Marshal(object{"nbformat": 4, "nbformat_minor": 5, "cells": cells, "metadata": object{
		"kernelspec": object{"name": "corebook", "display_name": "Corebook", "language": "javascript"},
	}})
	must(w, err)
	w.write(name, data)
}
