package watching

import (
	"fmt"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/render"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/tables"
	"github.com/dop251/goja"
)

func snapshotClass() api.Class[*replay.Snapshot] {
	itself := func(s *replay.Snapshot) *replay.Snapshot { return s }
	return api.Class[*replay.Snapshot]{
		Name: "Snapshot", Doc: "The core at one moment, shown as a picture. An address may be any whole number, which wraps, or a label.",
		Fields: momentFields(itself), Methods: momentMethods(itself),
		Show:  func(s *replay.Snapshot, _ *api.Call) (display.Bundle, error) { return render.Snapshot(s), nil },
		Text:  render.SnapshotText,
		Brief: func(s *replay.Snapshot) string { return "[Snapshot: " + s.Moment() + "]" },
	}
}

// momentFields are those that a snapshot and a debugger share.
func momentFields[T any](now func(T) *replay.Snapshot) []api.Member {
	return []api.Member{
		api.Field("cycle", "The cycles that are complete.", func(t T) int { return now(t).Cycle() }),
		api.Field("steps", "The instructions that have run.", func(t T) int { return now(t).Steps() }),
		api.Field("turn", "The index of the warrior that moves next; null at the end.",
			func(t T) *int { return indexOrNull(now(t).Turn()) }),
		api.Field("done", "Whether the round is over.", func(t T) bool { return now(t).Done() }),
		api.Field("processes", "For each warrior, the addresses of its processes, the next first.",
			func(t T) []api.List[int] {
				return eachWarrior(now(t).Setup, func(warrior int) api.List[int] {
					queue := now(t).Processes(warrior)
					return api.List[int]{Len: len(queue), At: func(i int) int { return queue[i] }}
				})
			}),
		api.Field("processCounts", "For each warrior, how many processes it has; cheaper than `processes`.",
			func(t T) []int { return eachWarrior(now(t).Setup, now(t).ProcessCount) }).Unlisted(),
		api.Field("territory", "For each warrior, how many cells it was the last to write.",
			func(t T) []int { return eachWarrior(now(t).Setup, now(t).Territory) }),
		api.Field("pspace", "For each warrior, its P-space, in signed numbers.",
			func(t T) [][]int { return eachWarrior(now(t).Setup, now(t).Private) }).Unlisted(),
	}
}

// A coreCell is one cell as scripts see it.
type coreCell struct {
	Text, Shown            string
	A, B                   int
	Owner                  *int
	Address                int
	WrittenIn, WrittenFrom *int
}

func newCoreCell(now *replay.Snapshot, address int) coreCell {
	instruction, mark, size := now.Cell(address), now.Mark(address), now.Rules.CoreSize
	cell := coreCell{
		Text: instruction.Format(size), Shown: now.Text(address),
		A: redcode.Signed(instruction.A, size), B: redcode.Signed(instruction.B, size),
		Owner: indexOrNull(int(mark.Owner)), Address: now.Wrap(address),
	}
	if mark.Cycle > 0 {
		cell.WrittenIn, cell.WrittenFrom = new(int(mark.Cycle)), new(int(mark.From))
	}
	return cell
}

// momentMethods are those that a snapshot and a debugger share.
func momentMethods[T any](now func(T) *replay.Snapshot) []api.Function {
	address := api.Arg("address", placeType(), "A number or a label.")
	pattern := api.Arg("pattern", patternType(), "A text is looked for in each cell's `text` and `shown`; case and spaces do not count, and the modifier and each `$` may be left out. A RegExp is tried on `text`.")
	from := api.Arg("from", placeType(), "The first address.").Optional()
	to := api.Arg("to", placeType(), "The last address; without it, 20 cells are shown.").Optional()
	rows := func(t T, c *api.Call) ([]replay.Row, error) {
		first, err := from.From(c).address(now(t).Setup)
		last := first + 19
		if to, given := to.Given(c); given && err == nil {
			last, err = to.address(now(t).Setup)
		}
		return now(t).List(first, last), err
	}
	return []api.Function{{
		Name: "cell", Params: api.Params{address},
		Doc: "Returns one cell. `text` is its instruction in full, and `shown` as its own dialect writes it. " +
			"`a` and `b` are signed. `owner` is the index of its last writer, " +
			"which wrote it in cycle `writtenIn` with the instruction at `writtenFrom`.",
		Run: api.Method(func(t T, c *api.Call) (coreCell, error) {
			address, err := address.From(c).address(now(t).Setup)
			return newCoreCell(now(t), address), err
		}),
	}, {
		Name: "list", Doc: "Returns a table of cells, with their disassembly, processes and last writers.", Params: api.Params{from, to},
		Run: api.Method(func(t T, c *api.Call) (*tables.Table, error) {
			rows, err := rows(t, c)
			return &tables.Table{Table: render.Listing(now(t).Setup, rows)}, err
		}),
	}, {
		Name: "zoom", Doc: "Draws a range of cells with their disassembly.", Params: api.Params{from, to},
		Run: api.Method(func(t T, c *api.Call) (display.Bundle, error) {
			rows, err := rows(t, c)
			if err != nil {
				return display.Bundle{}, err
			}
			if len(rows) > render.MaxZoom {
				return display.Bundle{}, fmt.Errorf("at most %d cells fit a picture, not %d; list() takes any number", render.MaxZoom, len(rows))
			}
			return render.Zoom(now(t), rows), nil
		}),
	}, {
		Name: "search", Doc: "Returns the addresses whose disassembly contains a text, such as \"SPL\", or matches a RegExp.", Params: api.Params{pattern},
		Run: api.Method(func(t T, c *api.Call) ([]int, error) { return now(t).Search(pattern.From(c)), nil }),
	}}
}

// patternType accepts a text that a disassembly must contain, or a RegExp.
func patternType() api.Type[replay.Pattern] {
	read := func(c *api.Call, v goja.Value) (replay.Pattern, error) {
		if goja.IsString(v) {
			return replay.Containing(v.String()), nil
		}
		if regExp, ok := v.(*goja.Object); ok && regExp.ClassName() == "RegExp" {
			if search, ok := goja.AssertFunction(regExp.GetSymbol(goja.SymSearch)); ok {
				return func(text, _ string) bool {
					index, err := search(regExp, c.Value(text))
					if err != nil {
						panic(err) // goja's way to throw it on
					}
					return index.ToInteger() >= 0
				}, nil
			}
		}
		return nil, api.Expected("a string or a RegExp", v)
	}
	return api.Type[replay.Pattern]{Name: "string | RegExp", Read: read}
}
