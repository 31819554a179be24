package standard

import (
	"fmt"
	"testing"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

func TestCollectionsAreEqualInAnyOrder(t *testing.T) {
	runtime := goja.New()
	for pair, want := range map[string]bool{
		`new Set([1, "1", 1n, NaN, null, ""]), new Set(["", null, NaN, 1n, "1", 1])`: true,
		`new Set([{a: 0, b: [2]}, {a: 1}]), new Set([{a: 1}, {b: [2], a: -0}])`:      true,
		`new Set([{a: 1}]), new Set([{b: 1}])`:                                       false,
		`new Set([1]), new Set(["1"])`:                                               false,
		`new Set([1]), new Set([1, 2])`:                                              false,
		`new Set([Symbol("a")]), new Set([Symbol("a")])`:                             false,
		`new Set([[1], "", [2]]), new Set([[2], [1], ""])`:                           true,
		`new Set([[1], [1], [2]]), new Set([[1], [2], [2]])`:                         false,
		`new Map([[1, [2]], [{}, 3]]), new Map([[{}, 3], [1, [2]]])`:                 true,
		`new Map([[1, 2], ["1", 3]]), new Map([[1, 3], ["1", 2]])`:                   false,
	} {
		values := native.Members(runtime, native.Must(runtime.RunString("["+pair+"]")))
		if got := Equal(runtime, values[0], values[1]); got != want {
			t.Errorf("%s: got %t", pair, got)
		}
	}
}

func TestMembersThatAreObjectsAreEachReadAFewTimes(t *testing.T) {
	runtime := goja.New()
	sets := native.Members(runtime, native.Must(runtime.RunString(`
		var reads = 0
		const rows = () => [...Array(200).keys()].map(i => ({get i() { reads++; return i }}));
		[new Set(rows()), new Set(rows().reverse())]`)))
	if !Equal(runtime, sets[0], sets[1]) || runtime.Get("reads").ToInteger() > 4*200 {
		t.Errorf("the sets differ, or were read %v times", runtime.Get("reads"))
	}
}

func BenchmarkEqualInReverseOrder(b *testing.B) {
	for _, kind := range []string{"new Set(%s)", "new Set(%s.map(i => ({i})))", "new Map(%s.map(i => [i, {i}]))"} {
		for _, size := range []int{1000, 100_000} {
			runtime := goja.New()
			keys := fmt.Sprintf("[...Array(%d).keys()]", size)
			x := native.Must(runtime.RunString(fmt.Sprintf(kind, keys)))
			y := native.Must(runtime.RunString(fmt.Sprintf(kind, keys+".reverse()")))
			b.Run(fmt.Sprint(native.Kind(x.(*goja.Object)), size), func(b *testing.B) {
				for b.Loop() {
					if !Equal(runtime, x, y) {
						b.Fatal("they differ")
					}
				}
			})
		}
	}
}
