package experiments

import (
	"fmt"
	"io"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/tables"
)

// noInterval ends the help of each field that is an interval.
const noInterval = " It is `null` after a single match with P-space: see the option `matches`."

// A played result knows its rules and seed.
type played interface {
	report.Result
	Played() report.Setup
}

// playedClass is resultClass with the fields that let a result be repeated.
func playedClass[T played](class api.Class[T]) api.Class[T] {
	class.Fields = append(class.Fields,
		api.Field("seed", "Pass it as the `seed` option to get this result again.",
			func(r T) uint64 { return r.Played().Seed }),
		api.Field("rules", "The rules that were used.", func(r T) mars.Config { return r.Played().Rules }))
	return resultClass(class)
}

// resultClass completes a class with how results are shown, plotted and saved.
func resultClass[T report.Result](class api.Class[T]) api.Class[T] {
	class.Show = func(r T, _ *api.Call) (display.Bundle, error) { return report.Show(r), nil }
	class.Text = func(r T) string { return report.Text(r) }
	class.Brief = func(r T) string { return fmt.Sprintf("[%s: %s]", class.Name, text.Printable(r.Title())) }
	class.Save = map[string]func(T, *api.Call, io.Writer) error{
		".csv": api.Writing(func(r T) []byte { return r.Data().CSV() }),
		".png": api.Writing(func(r T) []byte { return chart.PNG(r.Plot()) }),
		".svg": api.Writing(func(r T) []byte { return chart.SVG(r.Plot()) }),
	}
	if !slices.ContainsFunc(class.Methods, func(f api.Function) bool { return f.Name == "plot" }) {
		class.Methods = append(class.Methods, api.Function{
			Name: "plot", Doc: "Draws the result's picture on its own.",
			Run: api.Method(func(r T, _ *api.Call) (*tables.Plot, error) { return &tables.Plot{Chart: r.Plot()}, nil }),
		})
	}
	return class
}
