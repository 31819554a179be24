package typeface_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/corebook/corebook/display/typeface"
)

var faces = []typeface.Face{{Size: 25, Scalable: true}, {Font: typeface.Bold, Size: 30},
	{Font: typeface.Mono, Size: 26}}

func ExampleFont_CanDraw() {
	for _, name := range []string{"Ko\u0308nig q\u0303", "Гном Ω", "♥\ufe0f", "小龙", "a\u20dd"} {
		fmt.Print(typeface.Regular.CanDraw(name), " ")
	}
	// Output: true true true false false
}

func TestMarksStayWithTheirLetter(t *testing.T) {
	for _, face := range faces {
		if !bytes.Equal(face.Draw("Ko\u0308nig").Pix, face.Draw("König").Pix) {
			t.Errorf("%v: a decomposed ö is not drawn as ö", face)
		}
		// Unicode has no single character for any of these.
		for _, marked := range []string{"q\u0308", "Q\u0308", "q\u0323", "X\u0304\u0301"} {
			bare, mask := face.Draw(marked[:1]+"o"), face.Draw(marked+"o")
			if bare.Rect != mask.Rect || bytes.Equal(bare.Pix, mask.Pix) {
				t.Fatalf("%v: the mark of %s takes room, or is not drawn", face, marked)
			}
			for i := range mask.Pix {
				x, added := mask.Rect.Min.X+i%mask.Stride, int(mask.Pix[i])-int(bare.Pix[i])
				if added > 32 && (x < 0 || x > face.Width(marked) || bare.Pix[i] > 32) {
					t.Fatalf("%v: the mark of %s is beside its letter, or on it", face, marked)
				}
			}
		}
	}
}

func TestFitKeepsAllThatFitsAndCutsBetweenLetters(t *testing.T) {
	const letter = "q\u0323\u0308"
	for _, face := range faces {
		for room := face.Size; room < 200; room++ {
			fitted := face.Fit(strings.Repeat(letter, 1000), room)
			if strings.ReplaceAll(fitted, letter, "") != "…" || face.Width(fitted) > room || face.Width(letter+fitted) <= room {
				t.Fatalf("%v: %+q in %d pixels", face, fitted, room)
			}
		}
		if fitted := face.Fit("Imp\tII", face.Width("Imp II")); fitted != "Imp II" {
			t.Errorf("%v: a name that just fits became %q", face, fitted)
		}
	}
}
