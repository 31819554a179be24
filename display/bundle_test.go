package display_test

import (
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
