package ipynb_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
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
		case "show":
			out.Display("id", display.Bundle{Text: word})
		case "update":
			out.Update("id", display.Bundle{Text: word})
		case "clear":
			out.Clear(false)
		case "fail":
			return nil, &display.Error{Name: "Oops", Message: word}
		case "draw":
			picture := drawing(png.BestSpeed, 200)
			return &display.Bundle{Text: "core", PNG: picture, HTML: rich("3594", picture)}, nil
		default:
			return &display.Bundle{Text: line}, nil
		}
	}
	return nil, nil
}

func drawing(level png.CompressionLevel, shade uint8) []byte {
	picture := image.NewGray(image.Rect(0, 0, 50, 50))
	picture.SetGray(7, 7, color.Gray{Y: shade})
	var out bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: level}).Encode(&out, picture)
	return out.Bytes()
}

func rich(wins string, picture []byte) string {
	return "<b>" + wins + `</b><img src="data:image/png;base64,` + base64.StdEncoding.EncodeToString(picture) + `">`
}

func parse(t *testing.T, cells ...string) *ipynb.Notebook {
	t.Helper()
	const head = `{"nbformat":4,"nbformat_minor":5,"metadata":{},"cells":[`
	nb, err := ipynb.Parse([]byte(head + strings.Join(cells, ",") + `]}`))
	if err != nil {
		t.Fatal(err)
	}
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
		"outputs": [{"output_type": "stream", "name": "stdout", "text": "3000\n"}]}]}`))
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
	file, err := os.ReadFile("testdata/foreign.ipynb")
	if err != nil {
		t.Fatal(err)
	}
	nb, err := ipynb.Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	fresh, _ := run(t, nb)
	if diff := cmp.Diff(strings.ReplaceAll(string(file), "\r\n", "\n"), string(fresh.Bytes())); diff != "" {
		t.Error(diff)
	}
}

func TestMissingAndRepeatedIDsAreMended(t *testing.T) {
	const named = `{"cell_type":"raw","source":"","id":"cell-1"}`
	var file struct{ Cells []struct{ ID string } }
	if err := json.Unmarshal(parse(t, code("1"), named, named).Bytes(), &file); err != nil {
		t.Fatal(err)
	}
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
		if _, err := ipynb.Parse([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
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

func TestCompare(t *testing.T) {
	same, recompressed := drawing(png.BestSpeed, 200), drawing(png.NoCompression, 201)
	changed := drawing(png.BestSpeed, 100)
	drawn := func(picture []byte, html string) string {
		return code("draw", fmt.Sprintf(`{"output_type":"execute_result","execution_count":9,"data":{"text/plain":["core"],"image/png":%q,"text/html":%q}}`,
			base64.StdEncoding.EncodeToString(picture)+"\n", html))
	}
	for name, c := range map[string]struct{ cell, want string }{
		"split stream":      {code("print ab\nprint c", stream("a"), stream("b\nc\n")), ""},
		"overwritten line":  {code("print 10%~99%", stream("99%\n")), ""},
		"help, not stored":  {code("match?"), ""},
		"the same failure":  {code("fail x", `{"output_type":"error","ename":"Oops","evalue":"x","traceback":["other"]}`), ""},
		"recompressed":      {drawn(recompressed, "<script>x</script>"+rich("3594", recompressed)), ""},
		"another failure":   {code("fail x", `{"output_type":"error","ename":"Oops","evalue":"y"}`), "-Oops: y\n+Oops: x"},
		"nothing stored":    {code("1"), "+1"},
		"nothing now":       {code("clear", stream("1\n")), "-1"},
		"emptied cell":      {code("", stream("1\n")), "-1"},
		"another stream":    {code("print a", strings.Replace(stream("a\n"), "stdout", "stderr", 1)), "-stderr: a"},
		"changed HTML":      {drawn(same, rich("3595", same)), "-3595\n+3594"},
		"changed picture":   {drawn(changed, rich("3594", same)), "picture 1 differs from the stored one in 1 pixel"},
		"changed in HTML":   {drawn(same, rich("3594", changed)), "picture 2 differs"},
		"damaged picture":   {drawn(same[:60], rich("3594", same)), "picture 1 is damaged"},
		"a missing picture": {drawn(same, "3594"), "it has 2 pictures, and 1 stored"},
	} {
		stored := parse(t, c.cell)
		fresh, _ := run(t, stored)
		got := ipynb.Compare(stored, fresh)
		if (c.want == "") != (got == nil) || !strings.Contains(fmt.Sprint(got), c.want) {
			t.Errorf("%s: got %v, want %q", name, got, c.want)
		}
	}
}

func TestExport(t *testing.T) {
	const script = "<script>alert(1)</script>"
	prose := fmt.Sprintf(`{"cell_type":"markdown","attachments":{"a b.png":{"image/png":"QUJD"}},"source":%q}`,
		"# Title\r\nText:\n- item\n\n|a|b|\n|-|-|\n|1|2|\n\n<!-- secret -->\n\n![x](attachment:a%20b.png) [next](04.ipynb) [a](javascript:alert(1)) [b](java&#115;cript&colon;alert) "+
			"[c](&amp;#106;avascript:alert)\n\n<details><summary>Hint</summary>"+script+"<b onclick=alert>x</b></details>\n\n```\"><script>\nMOV <1\n```")
	kept := tagged("skip-execution", code("", `{"output_type":"display_data","data":{"text/html":"`+script+`"}}`))
	fresh, _ := run(t, parse(t, prose, code("draw"), code("print "+script), kept, code("fail "+script)))
	files := fresh.Export("a<script>")
	if len(files) != 3 || files[2].Name != "a<script>-02-1.png" ||
		!bytes.Equal(files[2].Data, drawing(png.BestSpeed, 200)) {
		t.Fatalf("got %d files", len(files))
	}
	page := string(files[1].Data)
	for _, want := range []string{
		"<h1>Title</h1>", "<li>item</li>", "<td>2</td>", `src="data:image/png;base64,QUJD"`, `href="04.ipynb"`,
		"<details><summary>Hint</summary>", "MOV &lt;1", "<b>3594</b>", "Oops: &lt;script&gt;",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	for _, unwanted := range []string{"secret", "<script", `"javascript`, `"&#106`, "<b onclick"} {
		if strings.Contains(page, unwanted) {
			t.Errorf("the page holds %s", unwanted)
		}
	}
}
