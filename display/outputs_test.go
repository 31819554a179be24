package display_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
	"github.com/google/go-cmp/cmp"
)

func TestEachOutputHoldsOneKindOfThing(t *testing.T) {
	picture := display.Bundle{PNG: []byte{1}, Alt: "a core"}
	live := display.Interactive("<canvas></canvas><script></script>", display.Stack(picture, display.Note("c")), "hint")
	whole := display.Stack(display.Heading("a"), display.Paragraph("b"), display.Bundle{}, live, display.Note("d"))
	whole.Figures = map[string]string{"ties": "[1]"}
	var got []string
	for i, o := range whole.Outputs() {
		forms := o.Text
		for _, form := range [][2]string{{"html", o.HTML}, {"latex", o.LaTeX}, {"png", string(o.PNG)}, {"js", o.Script}} {
			if form[1] != "" {
				forms += " " + form[0]
			}
		}
		got = append(got, forms+strings.Repeat(" covers", o.Covers))
		if o.Continues != (i > 0) || (o.Figures == nil) != (i > 0) || strings.Contains(o.Script, "</script") {
			t.Errorf("output %d is %+v", i, o)
		}
	}
	want := []string{"a\nb html latex", "a core png", "c html latex", "hint js covers covers", "d html latex"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTextStaysTextInLaTeX(t *testing.T) {
	got := display.Paragraph(`\input{x} 5% & $1 #2 a_b ^~ --`).LaTeX
	const want = `\textbackslash{}input\{x\} 5\% \& \$1 \#2 a\_b \textasciicircum{}\textasciitilde{} ` +
		`\kern0pt{}-\kern0pt{}-`
	if !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestAReaderThatCannotAnimateShowsTheEnd(t *testing.T) {
	palette := color.Palette{color.White, color.Black, color.RGBA{}}
	first := image.NewPaletted(image.Rect(0, 0, 2, 2), palette)
	first.Pix = []byte{0, 0, 1, 0}
	second := image.NewPaletted(image.Rect(0, 1, 2, 2), palette)
	second.Pix = []byte{2, 1}
	file := display.AnimatedPNG(&gif.GIF{Image: []*image.Paletted{first, second}, Delay: []int{1, 1}})
	still, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	got := still.(*image.Paletted).Pix
	if !bytes.Equal(got, []byte{0, 0, 1, 1}) || bytes.Count(file, []byte("fdAT")) != 2 {
		t.Errorf("the still has the pixels %v, in %q", got, file)
	}
}
