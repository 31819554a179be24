package api

import (
	"context"
	"runtime"
	"testing"

	"github.com/corebook/corebook/display"
	"github.com/dop251/goja"
)

type point struct{ X, Y int }

type shape struct{ size, made int }

// An idleHost has a cell that never ends and shows nothing.
type idleHost struct{ Host }

func (idleHost) Context() context.Context { return context.Background() }
func (idleHost) Output() display.Output   { return nil }

// shapes returns a runtime in which shape(n) has n points, and the last shape made.
func shapes() (*goja.Runtime, *shape) {
	last, size := &shape{}, Arg("size", Int(0, MaxInt), "")
	vm := goja.New()
	NewTable(Section{
		Functions: []Function{{Name: "shape", Params: Params{size}, Run: Returns(func(c *Call) (*shape, error) {
			*last = shape{size: size.From(c)}
			return last, nil
		})}},
		Classes: []AnyClass{Class[*shape]{Name: "Shape", Fields: []Member{
			Field("size", "", func(s *shape) int { return s.size }),
			Field("secret", "", func(*shape) int { return 1 }).Unlisted(),
			Field("pairs", "", func(s *shape) List[[]int] {
				return List[[]int]{Len: s.size, At: func(i int) []int { return []int{i, i} }}
			}).Unlisted(),
			Field("points", "", func(s *shape) List[point] {
				return List[point]{Len: s.size, At: func(i int) point { s.made++; return point{i, i * 7 % 10} }}
			}),
		}}},
	}).Bind(idleHost{}, vm, nil)
	_ = vm.Set("gc", runtime.GC)
	return vm, last
}

func evaluate(t *testing.T, vm *goja.Runtime, code string) string {
	t.Helper()
	value, err := vm.RunString(code)
	if err != nil {
		t.Fatal(code, err)
	}
	return value.String()
}

func TestResultsArePlainData(t *testing.T) {
	vm, _ := shapes()
	for code, want := range map[string]string{
		`JSON.stringify(shape(2))`:                                     `{"size":2,"points":[{"x":0,"y":0},{"x":1,"y":7}]}`,
		`var {size, secret} = shape(2); [size, secret]`:                "2,1",
		`Object.keys({...shape(1)})`:                                   "size,points",
		`s.points === s.points`:                                        "true",
		`s.note = "n"; s.size = 9; delete s.points; JSON.stringify(s)`: `{"size":9,"note":"n"}`,
	} {
		if got := evaluate(t, vm, "var s = shape(1);"+code); got != want {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}

func TestALongListMakesOnlyWhatIsRead(t *testing.T) {
	vm, last := shapes()
	if got := evaluate(t, vm, "var ps = shape(1e6).points; [ps.length, ps[999999].x, ps[1e6]]"); got != "1000000,999999," || last.made != 1 {
		t.Errorf("got %s, having made %d points", got, last.made)
	}
}

func TestALongListActsAsAnArray(t *testing.T) {
	vm, _ := shapes()
	for _, use := range []string{
		`[Array.isArray(ps), ps.filter(p => p.y == 3).length, [...ps].length, ps.at(-1)]`,
		`{ const found = ps.find(p => p.x == 1500); gc(); return ps.indexOf(found) }`,
		`{ ps.forEach(p => p.z = p.x + p.y); gc(); return ps }`,
		`ps.sort((a, b) => a.y - b.y)`,
		`{ ps.reverse(); ps[0].y = -1; gc(); return ps }`,
		`{ const p = ps[0]; ps.shift(); p.y = -1; ps.pop(); ps.push(5); ps.splice(3, 100); return ps }`,
		`{ ps.length = 3; ps.length = 5; return ps }`,
	} {
		result := func(array string) string { return evaluate(t, vm, "JSON.stringify((ps => "+use+")("+array+"))") }
		if result("shape(2000).points") != result("JSON.parse(JSON.stringify(shape(2000).points))") {
			t.Errorf("%s differs from what an ordinary array gives", use)
		}
	}
}

func TestALongListKeepsChangesToAnyElement(t *testing.T) {
	vm, _ := shapes()
	if got := evaluate(t, vm, "var ps = shape(2000).pairs; ps.forEach(p => p.push(1)); gc(); ps[1500]"); got != "1500,1500,1" {
		t.Errorf("got %s", got)
	}
}
