package locale

import (
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/dop251/goja"
)

func newRuntime(t testing.TB) *goja.Runtime {
	runtime := goja.New()
	Install(runtime)
	if _, err := runtime.RunString(fixture.ReadText(t, "testdata/prelude.js")); err != nil {
		t.Fatal(err)
	}
	return runtime
}

// Each line of node.txt is an expression, a tab, and what Node 20.20 (CLDR 48) made of it.
func TestResultsAreThoseOfNode(t *testing.T) {
	runtime := newRuntime(t)
	for line := range strings.Lines(fixture.ReadText(t, "testdata/node.txt")) {
		code, want, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		got, err := runtime.RunString(code)
		if err != nil || got.String() != want {
			t.Errorf("%s gives %q, %v; Node gives %q", code, got, err, want)
		}
	}
}

func TestWhatIsNotHonouredIsNamed(t *testing.T) {
	runtime := newRuntime(t)
	for code, want := range map[string]string{
		`numbers("sv")`:                                       `locale "sv"`,
		`numbers(["ja", "en"])`:                               `locale "ja"`,
		`numbers("de-u-nu-arab")`:                             `locale "de-u-nu-arab"`,
		`numbers({style: "percent"})`:                         "options come after it",
		`numbers("en", 2)`:                                    "must be an object",
		`numbers("en", {style: "currency", currency: "EUR"})`: `style: "currency"`,
		`5n.toLocaleString("en", {notation: "compact"})`:      `option "notation"`,
		`numbers("en", {useGrouping: "min2"})`:                "useGrouping",
		`numbers("en", {maximumFractionDigits: 21})`:          "maximumFractionDigits must be from 0 to 20",
		`[1].toLocaleString("en", {unit: "meter"})`:           `option "unit"`,
		`new Int8Array(1).toLocaleString("sv")`:               `locale "sv"`,
		`[Object.create(null)].toLocaleString()`:              "element 0",
		`new Date().toLocaleDateString("fr")`:                 "There are en-US, en-GB, de-DE.",
		`new Date().toLocaleString("en", {timeZone: "CET"})`:  `timeZone: "CET"`,
		`dates({era: "long"})`:                                `option "era"`,
		`dates({month: "narrow"})`:                            `month: "narrow"`,
		`dates({timeStyle: "full"})`:                          `timeStyle: "full"`,
		`dates({hour12: true})`:                               "hour12",
		`dates({year: n, day: n})`:                            `{year: "numeric", day: "numeric"}`,
		`dates({weekday: "long", hour: n, minute: n})`:        `{weekday: "long", hour:`,
		`dates({dateStyle: "long", year: n})`:                 "cannot go with {year",
		`dates({timeStyle: "short"}, "toLocaleDateString")`:   "timeStyle is for",
		`dates({dateStyle: "short"}, "toLocaleTimeString")`:   "dateStyle is for",
		`Date.prototype.toLocaleString.call(5)`:               "not a Date",
		`sorted("a b", "sv")`:                                 `locale "sv"`,
		`sorted("a b", "en", {caseFirst: "upper"})`:           `option "caseFirst"`,
		`sorted("a b", "en", {sensitivity: "loose"})`:         `sensitivity: "loose"`,
		`"i".toLocaleUpperCase("tr")`:                         `toLocaleUpperCase: the locale "tr"`,
		`"I".toLocaleLowerCase("tr")`:                         `toLocaleLowerCase: the locale "tr"`,
	} {
		_, err := runtime.RunString(code)
		fixture.WantError(t, err, want)
	}
}

func BenchmarkInstall(b *testing.B) {
	for b.Loop() {
		Install(goja.New())
	}
}
