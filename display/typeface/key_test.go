package typeface_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/corebook/corebook/display/typeface"
)

func ExampleKey() {
	var key typeface.Key
	face := typeface.Face{Size: 20}
	for _, s := range []string{
		"青龙 against König: 2 wins", "青龙 (2)", "גמד קטן", "A name that is far too long for its place",
	} {
		fmt.Println(key.Fit(face, s, 250))
	}
	fmt.Println(strings.Join(key.Lines(face, 420), "\n"))
	// Output:
	// ‹1› against König: 2 wins
	// ‹1› (2)
	// ‹2›
	// A name that is far too l…‹3›
	// ‹1› U+9752 U+9F99
	// ‹2› U+05D2 U+05DE U+05D3 U+05E7
	// U+05D8 U+05DF
	// ‹3› A name that is far too long for its place
}

func TestWhatAKeyReturnsCanBeDrawnFitsAndDiffers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"Imp", "W", " ", ", ", "龙", "虎", "🐉", "q\u0308", "ж", "(", "नम"}
	for _, face := range faces {
		var key typeface.Key
		names := map[string]string{}
		for range 200 {
			name := ""
			for range 1 + random.IntN(12) {
				name += pieces[random.IntN(len(pieces))]
			}
			label := key.Fit(face, name, 200)
			if other, taken := names[label]; taken && other != name || !face.Font.CanDraw(label) || face.Width(label) > 200 {
				t.Fatalf("%v: %q became %q, as did %q", face, name, label, other)
			}
			names[label] = name
		}
		for _, line := range key.Lines(face, 600) {
			if !face.Font.CanDraw(line) || face.Width(line) > 600 {
				t.Fatalf("%v: the key has the line %q", face, line)
			}
		}
	}
}
