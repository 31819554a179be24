package mars_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

func ExamplePreset() {
	rules, _ := mars.Preset("tiny")
	rules.Processes = 8
	fmt.Println(rules)
	_, err := mars.Preset("tinny")
	fmt.Println(err)
	// Output:
	// tiny (processes 8)
	// unknown rules "tinny"; did you mean "tiny"? (the presets are 94, 94nop, 88, 94x, lp, tiny, nano, 86, 84, kdk)
}

func TestPresetsAreValid(t *testing.T) {
	pspace := map[int]int{8000: 500, 55440: 3465, 800: 50, 80: 5}
	for _, c := range mars.Presets() {
		if err := c.Validate(); err != nil || c.String() != c.Preset || c.PSpace != pspace[c.CoreSize] {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestRulesForHeaders(t *testing.T) {
	for headers, want := range map[string]string{
		"-86": "86", "-84 -84": "84", "-84 -86": "86", "-86 -84 -84": "86", "-kdk -KDK": "kdk", "-tiny -tiny": "tiny",
		"-lp -lp": "lp", "-nano": "nano",
		"": "94", "-tiny -nano": "94", "-86 -kdk": "94", "-94x -94x": "94", "-88 -88": "94", "-86 ,": "94", ", -86": "94",
	} {
		var sources []redcode.Source
		for header := range strings.FieldsSeq(headers) {
			sources = append(sources, redcode.Source{Text: ";redcode" + header + " verbose\nJMP 0"})
		}
		if got := mars.RulesFor(sources...).Preset; got != want {
			t.Errorf("%q: got %s, want %s", headers, got, want)
		}
	}
}
