package display_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/fixture"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"
)

func ExampleTable() {
	table := display.NewTable([]string{"Warrior", "Wins", "Share"}, [][]display.Cell{
		{display.Text("Gnom"), display.Int(3594), display.Percent(0.29985)},
		{display.Text("鼠"), display.Int(12)},
	})
	fmt.Println(display.Stack(display.Heading("A match"), table.Bundle(), display.Note("Seed 1")).Text)
	fmt.Print(strings.TrimPrefix(string(table.CSV()), "\ufeff"))
	// Output:
	// A match
	//
	// Warrior   Wins  Share
	// ───────  ─────  ─────
	// Gnom     3,594  30.0%
	// 鼠          12
	//
	// Seed 1
	// Warrior,Wins,Share
	// Gnom,3594,0.29985
	// 鼠,12,
}

func counting(n int) display.Table {
	return display.Table{Columns: []string{"n", "name"}, Len: n, Row: func(i int) []display.Cell {
		return []display.Cell{display.Int(i), display.Text("row")}
	}}
}

func TestLongAndWideTablesAreCutWithANote(t *testing.T) {
	shown := counting(1500).Bundle()
	for _, form := range []string{shown.Text, shown.HTML} {
		if !strings.Contains(form, "The first 100 of 1,500 rows") ||
			strings.Count(form, " row\n")+strings.Count(form, ">row<") != 100 {
			t.Errorf("not cut at 100 rows with a note:\n%s", form)
		}
	}
	if lines := bytes.Count(counting(1500).CSV(), []byte("\n")); lines != 1501 {
		t.Errorf("the CSV has %d lines", lines)
	}
	wide := display.NewTable(make([]string, 50), nil).Bundle().Text
	if !strings.Contains(wide, "The first 40 of 50 columns") {
		t.Errorf("no note on a wide table:\n%s", wide)
	}
}

func TestDecimals(t *testing.T) {
	cases := [][]float64{{1, 2000}, {1.5, 2}, {100.0 / 3, 250}, {1.0 / 3, 2}, {1.0 / 3}, {5, 0.00012345}}
	for want, values := range cases {
		if got := display.Decimals(values...); got != want {
			t.Errorf("Decimals(%v) = %d, want %d", values, got, want)
		}
	}
}

func TestCSVHoldsNoFormula(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+cmd": "'+cmd", "-2": "'-2", "@SUM(A1)": "'@SUM(A1)", "\t=1": "\t'=1", "  =1": "  '=1",
		"a;=1": "a;'=1", "a\n=1": "a\n'=1", "Knirps-Grab": "Knirps-Grab", `say "a, b"`: `say "a, b"`,
	} {
		table := display.NewTable([]string{name, "n"}, [][]display.Cell{{display.Text(name), display.Int(-2)}})
		got, err := csv.NewReader(bytes.NewReader(table.CSV())).ReadAll()
		if diff := cmp.Diff([][]string{{want, "n"}, {want, "-2"}}, got); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", name, err, diff)
		}
	}
}

func TestCSVNamesItsEncodingUnlessItIsASCII(t *testing.T) {
	for name, want := range map[string]string{"Beetle": "name\nBeetle\n", "Käfer": "\ufeffname\nKäfer\n"} {
		if got := display.NewTable([]string{"name"}, [][]display.Cell{{display.Text(name)}}).CSV(); string(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNegativeZeroIsSavedAsJavaScriptPrintsIt(t *testing.T) {
	table := display.NewTable([]string{"n"}, [][]display.Cell{{display.Number(math.Copysign(0, -1))}})
	fixture.WantAll(t, string(table.CSV()), "n\n0\n")
	fixture.WantAll(t, string(table.JSON()), `{"n": 0}`)
}

func TestJSONKeepsTypes(t *testing.T) {
	table := display.NewTable([]string{"s", "n", "b", "nan", "none"}, [][]display.Cell{
		{display.Text("=\"a\"\n"), display.Float(1.0/3, 1), display.Bool(true), display.Float(math.NaN(), 0)},
	})
	var got []map[string]any
	fixture.NoError(t, json.Unmarshal(table.JSON(), &got))
	diff := cmp.Diff([]map[string]any{{"s": "=\"a\"\n", "n": 1.0 / 3, "b": true, "nan": nil, "none": nil}}, got)
	if diff != "" {
		t.Error(diff)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const name = "\"><img src=x onerror=alert(1)></title></script><script>\x1b[2J\u202e"
	table := display.NewTable([]string{name},
		[][]display.Cell{{display.Text(name).Strong().Swatch(color.RGBA{1, 2, 3, 255})}})
	shown := display.Stack(display.Heading(name), table.Bundle(), display.Note(name),
		display.Bundle{PNG: []byte{1}, Alt: name})
	if strings.ContainsAny(shown.Text, "\x1b\u202e") {
		t.Errorf("control codes reach the terminal: %q", shown.Text)
	}
	page, err := html.Parse(bytes.NewReader(display.Page(name, display.Stack(shown, display.Bundle{Text: name}))))
	fixture.NoError(t, err)
	count := map[string]int{}
	for node := range page.Descendants() {
		count[node.Data]++
		for _, attribute := range node.Attr {
			count[attribute.Key]++
			count[attribute.Val]++
		}
	}
	cases := map[string]int{"script": 0, "onerror": 0, "img": 1, "data:image/png;base64,AQ==": 1}
	if !strings.Contains(shown.HTML, "color:#010203") {
		t.Error("the swatch has lost its colour")
	}
	for what, want := range cases {
		if count[what] != want {
			t.Errorf("%s occurs %d times, want %d", what, count[what], want)
		}
	}
}

func BenchmarkTable(b *testing.B) {
	table := counting(1_000_000)
	b.Run("show", func(b *testing.B) {
		for b.Loop() {
			table.Bundle()
		}
	})
	b.Run("csv", func(b *testing.B) {
		for b.Loop() {
			table.CSV()
		}
	})
}

func TestWhereACellMayBreak(t *testing.T) {
	row := []display.Cell{display.Text("entry-1.red"), display.Text(strings.Repeat("long ", 10)),
		display.Code("a  b; c → d")}
	shown := display.NewTable([]string{"", "", ""}, [][]display.Cell{row}).Bundle().HTML
	fixture.WantAll(t, shown,
		`nowrap">entry-1.red`, `10px">long`, `pre">a  b;</span> <span`, `pre">c</span> <span`, `pre">→ d</span>`)
}
