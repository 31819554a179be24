package e2e

import (
	"fmt"
	"testing"
)

func TestLabHighlightsRedcodeHoweverItStarts(t *testing.T) {
	cases := []struct{ source, keywords string }{
		{"top\nMOV 0, 1", "MOV"},
		{"top: ; a label alone\n\n  JMP top", "JMP"},
		{"n FOR 2\nDAT n, 0\nROF", "FOR DAT ROF"},
		{"for 2\ndat 0, 0\nrof", "for dat rof"},
		{"gap EQU (2+5)\nJMP gap", "EQU JMP"},
		{"//| echo: false\n%%redcode\nSPL 0", "SPL"},
		{"// add your code\nMOV 0, 1", "MOV"},
		{"function add (a, b) { return a + b }", "function return"},
		{"outer:\nfor (const add of []) break outer", "for const of break"},
		{"%%js\nlet mov = 1", "let"},
	}
	var sources []string
	for _, c := range cases {
		sources = append(sources, c.source)
	}
	w := newWorkspace(t)
	w.writeNotebook("starts.ipynb", sources...)
	l := w.openLab("starts.ipynb")
	for n, c := range cases {
		evaluate[bool](l.browser, fmt.Sprintf("%s.content.scrollToItem(%d).then(() => true)", panel, n))
		l.await(fmt.Sprintf("%s === %q", keywords(cell(n)), c.keywords))
	}
}
