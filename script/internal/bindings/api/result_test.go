package api

import (
	"context"
	"runtime"
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
	"github.com/dop251/goja"
)

type point struct{ X, Y int }

type shape struct{ size, made, secrets int }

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
			Field("secret", "", func(s *shape) int { s.secrets++; return 1 }).Unlisted(),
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
		`JSON.stringify(shape(2))`:                      `{"size":2,"points":[{"x":0,"y":0},{"x":1,"y":7}]}`,
		`var {size, secret} = shape(2); [size, secret]`: "2,1",
		`Object.keys({...shape(1)})`:                    "size,points",
		`s.points === s.points`:                         "true",
		`Object.freeze(s); Object.freeze(s.points); [Object.isFrozen(s), s.points[0].y, s.secret]`: "true,0,1",
	} {
		if got := evaluate(t, vm, "var s = shape(1);"+code); got != want {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}

func TestOnlyAScriptThatNamesAnUnlistedFieldPaysForIt(t *testing.T) {
	vm, last := shapes()
	evaluate(t, vm, "var s = shape(1); JSON.stringify(s); ({...s}); for (const key in s); Object.freeze(s)")
	if got := evaluate(t, vm, "'secret' in s"); got != "true" || last.secrets != 0 {
		t.Errorf("got %s, having made the field %d times", got, last.secrets)
	}
}

func TestALongListMakesOnlyWhatIsRead(t *testing.T) {
	vm, last := shapes()
	if got := evaluate(t, vm, "var ps = shape(1e6).points; [ps.length, ps[999999].x, ps[1e6]]"); got != "1000000,999999," || last.made != 1 {
		t.Errorf("got %s, having made %d points", got, last.made)
	}
}

func TestALiveFieldIsMadeOnceBetweenChanges(t *testing.T) {
	vm, live := goja.New(), &shape{}
	during := func() {}
	grow := Method(func(s *shape, _ *Call) (int, error) {
		s.size++
		during()
		s.size++
		during()
		return s.size, nil
	})
	b := NewTable(Section{Classes: []AnyClass{Class[*shape]{
		Name: "Shape", Live: true, Methods: []Function{{Name: "grow", Run: grow}},
		Fields: []Member{Field("size", "", func(s *shape) int { s.made++; return s.size })},
	}}}).Bind(idleHost{}, vm, nil)
	_ = vm.Set("s", b.Value(live))
	_ = vm.Set("alias", b.Value(live))
	if got := evaluate(t, vm, "[s.size, s.size, alias.grow(), s.size, s.size]"); got != "0,0,2,2,2" || live.made != 2 {
		t.Errorf("got %s, having made the field %d times", got, live.made)
	}
	seen := ""
	during = func() { seen += evaluate(t, vm, "s.size") }
	if got := evaluate(t, vm, "s.grow(); s.size"); got != "4" || seen != "34" {
		t.Errorf("got %s, and %s during the call", got, seen)
	}
}

func TestALongListActsAsAnArray(t *testing.T) {
	vm, _ := shapes()
	for _, use := range []string{
		`[Array.isArray(ps), ps.filter(p => p.y == 3).length, [...ps].length, ps.at(-1)]`,
		`{ const found = ps.find(p => p.x == 1500); gc(); return ps.indexOf(found) }`,
		`{ const held = ps.filter(p => p.x % 37 == 0); gc(); gc(); return held.map(p => ps.indexOf(p)) }`,
		`ps.toSorted((a, b) => a.y - b.y)`,
		`ps.map(p => ({...p, z: p.x + p.y})).reverse()`,
		`[].concat(ps, ps.slice(5)).flat()`,
	} {
		result := func(array string) string { return evaluate(t, vm, "JSON.stringify((ps => "+use+")("+array+"))") }
		if result("shape(2000).points") != result("JSON.parse(JSON.stringify(shape(2000).points))") {
			t.Errorf("%s differs from what an ordinary array gives", use)
		}
	}
}

func TestEveryEditThrowsAndChangesNothing(t *testing.T) {
	vm, _ := shapes()
	for _, size := range []string{"20", "2000"} {
		for _, edit := range []string{
			"s.size = 9", "s.note = 1", "delete s.size", "Object.assign(s, {size: 1})",
			"Object.defineProperty(s, 'size', {value: 1})", "Object.defineProperty(s, 'size', {get() {}})",
			"Object.defineProperty(s, 'note', {})", "s[Symbol()] = 1", "Object.setPrototypeOf(s, null)",
			"s.points[1].y++", "s.points[1].z = 1", "delete s.points[1].x", "s.points[1] = 0", "delete s.points[1]",
			"s.points.sort((a, b) => a.y - b.y)", "s.points.reverse()", "s.points.pop()", "s.points.push(1)",
			"s.points.length = 0", "s.points.splice(1, 1)", "s.points.fill(0)", "s.pairs[3].push(1)",
		} {
			got := evaluate(t, vm, `{
				const s = shape(`+size+`), all = () => JSON.stringify([s, s.pairs]), before = all()
				try { `+edit+`; "no error" } catch (e) { all() === before ? e.message : "changed" }
			}`)
			if !strings.HasPrefix(got, "Shape objects are read-only. Work on a copy") {
				t.Errorf("%s, of %s: %s", edit, size, got)
			}
		}
	}
}
