package e2e

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/install"
	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/kernel/ipynb"
	"github.com/corebook/corebook/notebooks"
)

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
	fixture.NoError(t, err)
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
	fixture.WriteFile(w, filepath.Join(w.dir, name), data)
}

func (w *workspace) read(name string) []byte {
	w.Helper()
	data, err := os.ReadFile(filepath.Join(w.dir, name))
	fixture.NoError(w, err)
	return data
}

// writeNotebook writes a notebook of code cells.
func (w *workspace) writeNotebook(name string, sources ...string) {
	w.Helper()
	var cells []object
	for _, source := range sources {
		cells = append(cells, codeCell(source, object{}))
	}
	w.writeCells(name, cells...)
}

func codeCell(source string, metadata object) object {
	return object{
		"cell_type": "code", "source": source, "metadata": metadata, "outputs": []object{}, "execution_count": nil,
	}
}

func (w *workspace) writeCells(name string, cells ...object) {
	w.Helper()
	for i, cell := range cells {
		cell["id"] = fmt.Sprint("c", i)
	}
	data, err := json.Marshal(object{"nbformat": 4, "nbformat_minor": 5, "cells": cells, "metadata": object{
		"kernelspec": object{"name": "corebook", "display_name": "Corebook", "language": "javascript"},
	}})
	fixture.NoError(w, err)
	w.write(name, data)
}

const gnomLesson = "03-gnom.ipynb"

func (w *workspace) writeCourse() {
	w.Helper()
	fixture.NoError(w, install.Course(notebooks.Course, w.dir))
}

func (w *workspace) notebook(name string) *ipynb.Notebook {
	w.Helper()
	nb, err := ipynb.Parse(w.read(name))
	fixture.NoError(w, err)
	return nb
}

// textOf joins the text of cells' outputs.
func textOf(cells ...*ipynb.Cell) string {
	var text strings.Builder
	for _, cell := range cells {
		for _, output := range cell.Outputs {
			text.WriteString(output.Bundle().Text)
		}
	}
	return text.String()
}

func (w *workspace) fileURL(name string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(w.dir, name))}).String()
}

// convert exports a notebook with nbconvert, so that a page asks the network for no libraries.
func (w *workspace) convert(args ...string) {
	w.Helper()
	w.run("jupyter-nbconvert", append(args,
		"--HTMLExporter.mathjax_url=", "--HTMLExporter.require_js_url=", "--HTMLExporter.mermaid_js_url=")...)
}
