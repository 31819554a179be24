package game

import (
	"reflect"
	"strings"
	"testing"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

func TestTheCacheTellsApartAllThatAssemblyDependsOn(t *testing.T) {
	cache, presets := &assemblies{}, mars.Presets()
	const text = "n EQU 1\nMOV #CORESIZE/4 + n, ROUNDS + WARRIORS"
	sources := []redcode.Source{
		{Text: text}, {Text: text, Name: "other"}, {Text: text, File: "f.red"}, {Text: text, Dialect: redcode.Dialect88},
		{Text: text, Label: "label"}, {Text: text, Rules: presets[0]}, {Text: text, Rules: presets[5]},
		{Text: text, Values: map[string]int{"n": 2}}, {Text: text, Values: map[string]int{"n": 3}},
	}
	for range 2 {
		for _, source := range sources {
			for _, config := range []mars.Config{presets[0], presets[5]} {
				for _, match := range [][2]int{{2, 1}, {2, 5}, {3, 1}} {
					got, err := cache.assemble(config, source, match[0], match[1])
					want, _ := config.Assemble(source, match[0], match[1])
					if err != nil || !reflect.DeepEqual(got, want) {
						t.Fatalf("%+v under %v, %v: got %+v, %v", source, config, match, got, err)
					}
				}
			}
		}
	}
}

func TestTheCacheIsBoundedAndKeepsWhatIsInUse(t *testing.T) {
	cache, config := &assemblies{}, mars.Presets()[0]
	text, imp := "n EQU 0\nDAT n\n;"+strings.Repeat("-", 100_000), redcode.Source{Text: "MOV 0, 1"}
	first, _ := cache.assemble(config, imp, 2, 1)
	for n := range 300 {
		if _, err := cache.assemble(config, redcode.Source{Text: text, Values: map[string]int{"n": n}}, 2, 1); err != nil {
			t.Fatal(err)
		}
		if again, _ := cache.assemble(config, imp, 2, 1); again != first {
			t.Fatal("a warrior in use was dropped")
		}
	}
	if kept := len(cache.newer) + len(cache.older); kept > 2*(halfSize/len(text)+2) {
		t.Errorf("%d warriors are kept", kept)
	}
}
