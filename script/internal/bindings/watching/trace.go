package watching

import (
	"io"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/render"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/tables"
)

func traceClass() api.Class[*render.Trace] {
	return api.Class[*render.Trace]{
		Name: "Trace", Indexed: "rows",
		Doc: "A table of instructions as they were run. It can be indexed and looped over as its `rows`. `save` writes all of it as .csv or .json.",
		Fields: []api.Member{
			api.Field("columns", "The names in each of the `rows`.", func(t *render.Trace) []string { return t.Data().Columns }),
			api.Field("rows", "For each step: `cycle`, `warrior` if there are several, `address`, `instruction` and its `source` line; "+
				"`aAddress` and `bAddress`, where the operands led, which is null for a plain number; "+
				"`aPointer` and `bPointer`, the pointers that they went through, or null; `changes`; and `then`.",
				func(t *render.Trace) api.List[api.Object] { return tables.Rows(t.Data()) }).
				Typed("Record<string, string | number | boolean | null>[]"),
		},
		Show: func(t *render.Trace, _ *api.Call) (display.Bundle, error) { return t.Bundle(), nil },
		Save: map[string]func(*render.Trace, *api.Call, io.Writer) error{
			".csv":  api.Writing(func(t *render.Trace) []byte { return t.Data().CSV() }),
			".json": api.Writing(func(t *render.Trace) []byte { return t.Data().JSON() }),
		},
	}
}
