package guard

import (
	"strings"
	"testing"

	"github.com/dop251/goja"
)

// What the guards refuse is tested with whole cells, in package script.
func compareWithGoja(t *testing.T, code string) {
	t.Helper()
	bare, guarded := goja.New(), goja.New()
	Install(guarded, new(uint64(1<<30)))
	lines := func(runtime *goja.Runtime) []string {
		value, err := runtime.RunString(code)
		if err != nil {
			t.Fatal(code, err)
		}
		return strings.Split(value.String()+"\nend", "\n")
	}
	got := lines(guarded)
	for i, want := range lines(bare) {
		if got[i] != want {
			t.Fatalf("%s\ngot  %s\nwant %s", code, got[i], want)
		}
	}
}

func TestEveryBuiltInLooksAsInGoja(t *testing.T) {
	compareWithGoja(t, `
		const paths = new Map, lines = []
		const visit = (value, path) => {
			if (Object(value) !== value) return lines.push(path + " = " + String(value))
			if (paths.has(value)) return lines.push(path + " is " + paths.get(value))
			paths.set(value, path)
			if (typeof value == "function") lines.push(path + " reads " + Function.prototype.toString.call(value))
			visit(Object.getPrototypeOf(value), path + ".__proto__")
			for (const key of Reflect.ownKeys(value).filter(key => String(key)[0] != "<"))
				for (const [part, v] of Object.entries(Object.getOwnPropertyDescriptor(value, key)))
					visit(v, path + "." + String(key) + ":" + part)
		}
		visit(globalThis, "")
		lines.join("\n")`)
}

func TestGuardedMethodsActAsInGoja(t *testing.T) {
	for _, code := range []string{
		`["ab".repeat(2), "".repeat(1e12), "5".padStart(3, "0"), Array(2).fill(0), [1, , null].join("-"), [...[7].keys()]]`,
		`"a".repeat(-1)`,
		`new "".repeat(1)`,
		`"".padEnd.call(null)`,
		`["a".repeat(two), "a".padEnd(two), "".repeat.call(two, 2)]`,
		`[Array.from(pair), [].join.call(pair), Array.from(new Set([1]), n => n + 1)]`,
		`Array.from(new Proxy({length: 1}, new Proxy({}, {get: (_, trap) => void seen.push(trap)})))`,
		`class Row extends Array {}; Row.from([1]).fill(2) instanceof Row`,
	} {
		compareWithGoja(t, `
			const seen = [], two = {valueOf: () => seen.push("valueOf") && 2}, pair = {get length() { return two }}
			try { `+code+` + " after " + seen } catch (e) { String(e) }`)
	}
}
