package script

import (
	"errors"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/kernel"
)

var _ kernel.Interpreter = (*Host)(nil)

func TestScripts(t *testing.T) {
	for _, c := range []struct {
		source, shows string
		exit          Exit
	}{
		{source: "#!/usr/bin/env corebook\nargs.join()", shows: "'a,b'"},
		{source: "readFile(0).split('\\n')", shows: "[ 'one', 'two' ]"},
		{source: "[require('./half')(8), require.main === module, __dirname]", shows: "[ 4, true, 'sub' ]"},
		{source: "const module = 1, require = await 2; module + require", shows: "3"},
		{source: "try { process.exit(3) } finally { console.log('never') }", exit: 3},
		{source: "setTimeout(() => process.exit(4)); setTimeout(() => console.log('never'), 5)", exit: 4},
		{source: "process.exitCode = 5; 'still shown'", shows: "'still shown'", exit: 5},
	} {
		dir, out := t.TempDir(), &transcript{}
		fixture.WriteFile(t, filepath.Join(dir, "sub", "half.js"), "module.exports = n => n / 2")
		h := New(Options{Dir: dir, Args: []string{"a", "b"}, Stdin: strings.NewReader("one\ntwo")})
		bundle, err := h.RunScript(t.Context(), "sub/main.js", c.source, out)
		if bundle != nil {
			out.WriteString(bundle.Text)
		}
		if exit, ok := errors.AsType[Exit](err); exit != c.exit || err != nil && !ok || out.String() != c.shows {
			t.Errorf("%s: showed %q, and ended with %v", c.source, out, err)
		}
	}
}

func TestAScriptsErrorNamesItsFile(t *testing.T) {
	_, err := newHost(t).RunScript(t.Context(), "main.js", "#!/bin/corebook\r\nconst total = 1\r\nfunction f() { return totl }\r\nf()", &transcript{})
	failure, _ := errors.AsType[*display.Error](err)
	want := []string{
		"ReferenceError: totl is not defined. Did you mean total?",
		"   3 | function f() { return totl }",
		"     |                       ^",
		"    at f (main.js:3:23)",
		"    at main.js:4:2",
	}
	if failure == nil || !reflect.DeepEqual(failure.Traceback, want) {
		t.Errorf("got %#v", failure)
	}
}

func TestAWarriorsTextStaysTextInHTML(t *testing.T) {
	h := newHost(t)
	for _, code := range []string{
		";name <img src=x>\n;author </script>\nMOV 0, 1 ; <img src=y>",
		"exercise(warrior.name, () => assert(false, warrior.author))",
	} {
		bundle, err := h.Execute(t.Context(), code, &transcript{})
		if err != nil || strings.Contains(bundle.HTML, "<img") || strings.Contains(bundle.HTML, "</script") ||
			!strings.Contains(bundle.HTML, "&lt;img src=x") {
			t.Errorf("got %v, %v", bundle, err)
		}
	}
}

func TestCamelCase(t *testing.T) {
	for name, want := range map[string]string{
		"MICE": "mice", "Knirps-Kanone": "knirpsKanone", "PaperOne": "paperOne",
		"Bob's  Über imp 2.0": "bobsÜberImp20", "--": "",
	} {
		if got := camelCase(name); got != want {
			t.Errorf("%q: got %q", name, got)
		}
	}
}

func TestANumberInGroupsIsExplained(t *testing.T) {
	for code, want := range map[string]string{
		"const n = 4,000": "4000", "let n = 12 500 + 1": "12500", "f({rounds: 1,600})": "1600", "n = 1.000.000": "1000000",
		"f(1,200) x": "", "f(1.250]": "",
	} {
		_, advice, _ := strings.Cut(fails(t, newHost(t), code).Message, "in digits alone: ")
		if advice != want {
			t.Errorf("%s: want the advice %q, but got %q", code, want, advice)
		}
	}
}
