package guard

import (
	"testing"

	"github.com/dop251/goja"
)

// What the guards refuse is tested with whole cells, in package script.
func TestBelowTheLimitsTheGuardsChangeNothing(t *testing.T) {
	plain, guarded := goja.New(), goja.New()
	Install(guarded, func() {})
	for _, code := range []string{
		`["ab".repeat(2), "".repeat(1e12), "5".padStart(3, "0"), "a,b".split(","), "a1b".split(/(\d)/), "aXa".replaceAll("a", "$&$&")]`,
		`"a".repeat(-1)`,
		`String.prototype.trim.call(null)`,
		`[String.prototype.repeat.call(12, 2), Array.prototype.map.call("ab", c => c + c), Array.prototype.join.call({length: 2, 0: "a"})]`,
		`[[3, 1, 2].toSorted(), [1, [2, [3]]].flat(), [1, [2, [3]]].flat(Infinity), [1].concat([2], 3), Array(2).fill(0), [1, , null].join("-")]`,
		`{ const a = [1]; a.push(a); String(a) }`,
		`[[].values === [][Symbol.iterator], [...[1, 2].entries()], Array.from(new Set([1]), n => n + 1), Math.max.apply(null, [1, 2])]`,
		`{ class Row extends Array {}; Row.from([1]).map(n => n) instanceof Row }`,
		`{ const u = Uint8Array.of(1, 2); [u instanceof Uint8Array, u.constructor === Uint8Array, [...u.slice(1)], [...u.map(n => n * 2)], Uint8Array.BYTES_PER_ELEMENT] }`,
		`{ const b = new ArrayBuffer(8); new Int32Array(b, 4)[0] = 1; [b.slice(4).byteLength, [...new Uint8Array(b)], ArrayBuffer.isView(b), new Float64Array().length] }`,
		`[Uint8Array.name, Object.prototype.toString.call(new Int8Array(1))]`,
		`{ class Bytes extends Uint8Array {}; new Bytes(2) instanceof Bytes }`,
		`JSON.stringify({a: [1, undefined, new Number(2)], d: new Date(0), f() {}, t: {toJSON: key => key}}, null, 1)`,
		`JSON.stringify({a: 1, b: {a: 2}}, function (key, value) { return key == "a" ? Object.keys(this).length : value })`,
		`JSON.stringify({a: 1, 2: 3, b: [{a: 2, c: 3}], c: 4}, ["b", "a", 2, "a"])`,
		`{ const o = {}; o.o = o; JSON.stringify(o, ["o"]) }`,
		`[JSON.stringify(undefined), JSON.parse('["' + "[".repeat(3000) + '\\""]')[0].length, JSON.parse("[1]", (k, v) => k ? v + 1 : v)]`,
	} {
		outcome := func(runtime *goja.Runtime) string {
			_ = runtime.Set("code", code)
			value, err := runtime.RunString(`try { JSON.stringify((0, eval)(code)) } catch (e) { String(e) }`)
			if err != nil {
				t.Fatal(code, err)
			}
			return value.String()
		}
		if got, want := outcome(guarded), outcome(plain); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", code, got, want)
		}
	}
}
