package script

import (
	"strings"
	"testing"
)

func TestCompleteOffersAWarriorsConstants(t *testing.T) {
	h := newHost(t)
	run(t, h, `const text = "step EQU 4\nstart EQU 2\ngap EQU 1\nbomb EQU DAT 0\nJMP step, <start+gap", ws = [assemble(text)]`)
	for code, want := range map[string]string{
		"ws[0].with({":                             "step start gap",
		"ws[0].with({gap: 2, st":                   "step start",
		"ws[0].with({gap: 2}).with({g":             "gap",
		"ws[0].with({gap: tex":                     "text",
		"classics.dwarf.with({":                    "step",
		"optimize(ws[0], {":                        "step start gap",
		"f(1, optimize(text, {step: [1, 9], g":     "gap",
		"optimize(ws[0].with({gap: 1, a: 2}),\n{g": "gap",
		"optimize(v => v, {":                       "",
		"optimize(unknown, {":                      "",
		"optimize(text, {step: [1, 9]}, ws, {sta":  "stages",
	} {
		words, _, _ := h.Complete(code, len(code))
		var got []string
		for _, word := range words {
			got = append(got, word.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", code, got, want)
		}
	}
}
