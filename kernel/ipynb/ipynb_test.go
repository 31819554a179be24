package ipynb_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/kernel"
	"github.com/corebook/corebook/kernel/ipynb"
	"github.com/google/go-cmp/cmp"
)

// parrot runs lines of a verb and a word. Any other line is the cell's value.
type parrot struct{ kernel.Interpreter }

func (parrot) Execute(_ context.Context, code string, out display.Output) (*display.Bundle, error) {
	for line := range strings.SplitSeq(code, "\n") {
		switch verb, word, _ := strings.Cut(line, " "); verb {
		case "print":
			out.Print(display.Stdout, strings.ReplaceAll(word, "~", "\r")+"\n")
		case "warn":
			out.Print(display.Stderr, "Warning: new\n")
		case "show":
			out.Display("id", display.Bundle{Text: word})
		case "update":
			out.Update("id", display.Bundle{Text: word})
		case "clear":
			out.Clear(false)
		case "fail":
			return nil, &display.Error{Name: "Oops", Message: word}
		case "draw":
			picture := display.Bundle{Text: "core", PNG: []byte("pixels")}
			return new(display.Stack(display.Heading("3594"), picture, display.Note("small print"))), nil
		default:
			return &display.Bundle{Text: line}, nil
		}
	}
	return nil, nil
}

func parse(t *testing.T, cells ...string) *ipynb.Notebook {
	t.Helper()
	const head = `{"nbformat":4,"nbformat_minor":5,"metadata":{},"cells":[`
	nb, err := ipynb.Parse([]byte(head + strings.Join(cells, ",") + `]}`))
	fixture.NoError(t, err)
	return nb
}

func code(source string, outputs ...string) string {
	return fmt.Sprintf(`{"cell_type":"code","source":%q,"outputs":[%s]}`, source, strings.Join(outputs, ","))
}

func tagged(tag, cell string) string { return `{"metadata":{"tags":["` + tag + `"]},` + cell[1:] }

func stream(text string) string {
	return fmt.Sprintf(`{"output_type":"stream","name":"stdout","text":%q}`, text)
}

func run(t *testing.T, nb *ipynb.Notebook) (*ipynb.Notebook, error) {
	return ipynb.Runner{Interpreter: parrot{}, Replay: true}.Run(t.Context(), nb)
}

func shown(nb *ipynb.Notebook) (cells []string) {
	for _, cell := range nb.Cells {
		var texts []string
		for _, o := range cell.Outputs {
			texts = append(texts, o.Bundle().Text)
		}
		cells = append(cells, strings.Join(texts, "|"))
	}
	return cells
}

func Example() {
	stored, _ := ipynb.Parse([]byte(`{"nbformat": 4, "cells": [{"cell_type": "code", "source": "print 3594",
		"execution_count": 1, "outputs": [{"output_type": "stream", "name": "stdout", "text": "3000\n"}]}]}`))
	fresh, _ := ipynb.Runner{Interpreter: parrot{}}.Run(context.Background(), stored)
	fmt.Print(ipynb.Compare(stored, fresh)[0])
	// Output:
	// cell 1 (print 3594) differs:
	// --- stored
	// +++ now
	// @@ -1 +1 @@
	// -3000
	// +3594
}

func TestWhatIsNotOursSurvivesByteForByte(t *testing.T) {
	file := fixture.ReadText(t, "testdata/foreign.ipynb")
	nb, err := ipynb.Parse([]byte(file))
	fixture.NoError(t, err)
	fresh, _ := run(t, nb)
	if diff := cmp.Diff(file, string(fresh.Bytes())); diff != "" {
		t.Error(diff)
	}
}

func TestMissingAndRepeatedIDsAreMended(t *testing.T) {
	const named = `{"cell_type":"raw","source":"","id":"cell-1"}`
	var file struct{ Cells []struct{ ID string } }
	fixture.NoError(t, json.Unmarshal(parse(t, code("1"), named, named).Bytes(), &file))
	if got := fmt.Sprint(file.Cells); got != "[{cell-2} {cell-1} {cell-3}]" {
		t.Error(got)
	}
}

func TestParseNamesTheCause(t *testing.T) {
	for file, want := range map[string]string{
		"":                               "not a notebook",
		"null":                           "not a notebook",
		"[]":                             "not a notebook",
		"{\n\n<<<<<<< HEAD":              "line 3",
		`{"nbformat":3,"worksheets":[]}`: "format 3",
		`{"nbformat":4,"cells":[null]}`:  "cell 1",
		`{"nbformat":4,"cells":[{"cell_type":"Code"}]}`:            `cell 1: its "cell_type" is "Code"`,
		`{"nbformat":4,"cells":[{"cell_type":"code","source":7}]}`: `cell 1: its "source"`,
	} {
		_, err := ipynb.Parse([]byte(file))
		fixture.WantError(t, err, want)
	}
}

func TestRun(t *testing.T) {
	stored := parse(t,
		code("print a\nprint b\nshow c\nd"), code("print gone\nclear\nupdate C"), code(" "),
		tagged("raises-exception", code("fail meant")), tagged("skip-execution", code("fail skipped", stream("kept"))),
		code("print before\nfail here"), code("late", stream("stale")),
	)
	before := stored.Bytes()
	fresh, err := run(t, stored)
	if failed, ok := errors.AsType[*ipynb.CellError](err); !ok || failed.Cell != 6 {
		t.Errorf("got %v, want a failure in cell 6", err)
	}
	want := []string{"a\nb\n|C|d", "", "", "Oops: meant", "kept", "before\n|Oops: here", ""}
	if diff := cmp.Diff(want, shown(fresh)); diff != "" {
		t.Error(diff)
	}
	if *fresh.Cells[5].Count != 4 || !bytes.Equal(before, stored.Bytes()) {
		t.Error("wrong count, or the stored notebook changed")
	}
}

func TestALaterFormatAndAnotherKernelsNotebookAreRun(t *testing.T) {
	stored, err := ipynb.Parse([]byte(`{"nbformat":4,"nbformat_minor":99,"metadata":{"language_info":{"name":"python"}},
		"cells":[{"cell_type":"novel","key":7},` + code("1", `{"output_type":"novel","key":[]}`) + `]}`))
	fixture.NoError(t, err)
	fresh, err := ipynb.Runner{Interpreter: parrot{}, Language: kernel.Language{Name: "ours"}}.Run(t.Context(), stored)
	file := string(fresh.Bytes())
	if err != nil || !strings.Contains(file, `"key": 7`) || strings.Count(file, `"source"`) != 1 ||
		strings.Contains(file, "python") || !strings.Contains(file, "ours") {
		t.Errorf("got %v, and\n%s", err, file)
	}
}
