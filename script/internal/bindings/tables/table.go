// Package tables binds table and plot, which lay out and draw a user's own data.
package tables

import (
	"fmt"
	"io"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/script/internal/bindings/api"
)

// maxShownRows is about as many as a browser lays out in a second.
const maxShownRows = 10_000

// A Table is the result of table.
type Table struct {
	Title string
	display.Table
}

// Data implements tabular.
func (t *Table) Data() display.Table { return t.Table }

// Section is the API of tables and plots.
func Section() api.Section {
	data := api.Arg("data", api.Type[display.Table]{Name: "object", Read: tableOf},
		"An array of objects, of arrays or of plain values; an object of arrays or of plain values; or a result.")
	columns := api.Option("columns", api.ListOf(api.String()), "Which columns to keep, in order; for an array of arrays, their names.")
	return api.Section{
		Title:     "Tables and plots",
		Functions: []api.Function{tableFunction(data, columns), plotFunction(columns)},
		Classes: []api.AnyClass{api.Class[*Table]{
			Name: "Table", Doc: "The result of `table`. It can be indexed and looped over as its `rows`. `save` writes all of it as .csv or .json.",
			Indexed: "rows",
			Fields: []api.Member{
				api.Field("columns", "Their names.", func(t *Table) []string { return t.Columns }),
				api.Field("rows", "An object for each, whether it is shown or not.",
					func(t *Table) api.List[api.Object] { return Rows(t.Table) }).
					Typed("Record<string, string | number | boolean | null>[]"),
			},
			Show: func(t *Table, _ *api.Call) (display.Bundle, error) {
				return display.Stack(display.Heading(t.Title), t.Bundle()), nil
			},
			Save: map[string]func(*Table, *api.Call, io.Writer) error{
				".csv":  api.Writing((*Table).CSV),
				".json": api.Writing((*Table).JSON),
			},
		}, plotClass()},
	}
}

func tableFunction(data *api.Param[display.Table], columns *api.Param[[]string]) api.Function {
	title := api.Option("title", api.String(), "Shown above the table.")
	limit := api.Option("limit", api.Int(1, maxShownRows), "The most rows to show. A note says how many more there are.").
		Default(display.DefaultRows)
	return api.Function{
		Name:    "table",
		Doc:     "Makes a table of your data.",
		Example: `table([{name: "Imp", length: 1}, {name: "Dwarf", length: 4}])`,
		Params:  api.Params{data, columns, title, limit},
		Run: api.Returns(func(c *api.Call) (*Table, error) {
			table, err := withColumns(data.From(c), columns.From(c))
			table.Limit = limit.From(c)
			return &Table{title.From(c), table}, err
		}),
	}
}

// withColumns names the columns of a table made from arrays, and picks those of any other.
func withColumns(t display.Table, names []string) (display.Table, error) {
	unnamed := slices.Index(t.Columns, "0") == 0 || slices.Equal(t.Columns, []string{"value"})
	switch {
	case names == nil:
		return t, nil
	case t.Len == 0, unnamed && len(names) == len(t.Columns):
		t.Columns = names
		return t, nil
	case unnamed:
		return t, fmt.Errorf("columns has %s, but the rows have %s",
			text.Plural(len(names), "name"), text.Plural(len(t.Columns), "value"))
	}
	picked, err := findColumns(t, names...)
	return display.Table{Columns: names, Len: t.Len, Row: func(i int) []display.Cell {
		all, cells := t.Cells(i), make([]display.Cell, len(picked))
		for j, from := range picked {
			cells[j] = all[from]
		}
		return cells
	}}, err
}

func findColumns(t display.Table, names ...string) (found []int, err error) {
	for _, name := range names {
		j := slices.Index(t.Columns, name)
		if j < 0 {
			return nil, api.Unknown("column", name, t.Columns[:min(len(t.Columns), 50)])
		}
		found = append(found, j)
	}
	return found, nil
}

// Rows gives a table to scripts.
func Rows(t display.Table) api.List[api.Object] {
	return api.List[api.Object]{Len: t.Len, At: func(i int) (row api.Object) {
		for j, cell := range t.Cells(i) {
			row = append(row, api.Pair[any]{Key: t.Columns[j], Value: cell.Plain()})
		}
		return row
	}}
}
