package inspect

import (
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/dop251/goja"
)

// testdata/node.txt holds expressions, each with what util.inspect of Node 20 gave for it.
func TestValuesPrintAsInNode(t *testing.T) {
	runtime := goja.New()
	printer := New(runtime, func() {})
	records := strings.TrimSpace(fixture.ReadText(t, "testdata/node.txt"))
	for _, record := range strings.Split("\n"+records, "\n> ")[1:] {
		code, want, _ := strings.Cut(record, "\n")
		value, err := runtime.RunString(code)
		if err != nil {
			t.Fatal(code, err)
		}
		if got := printer.Value(value); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", code, got, want)
		}
	}
}
