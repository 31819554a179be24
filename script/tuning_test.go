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

func TestAClusterTunesAsThisMachineDoes(t *testing.T) {
	const tune = `const learner = "LDP #0, #0\nJMN 0, -1\nMOV 2, <-3\nJMP -1"
		const found = optimize(classics.dwarf, {step: [1, 12]}, [classics.imp, learner], {rules: "nano", rounds: 10, seed: 1})
		JSON.stringify([found.rows, found.comparison.interval])`
	if got, want := run(t, clusterHost(t), tune), run(t, newHost(t), tune); got != want || !strings.Contains(got, "step") {
		t.Errorf("the cluster gave\n%s\nand this machine\n%s", got, want)
	}
}

func TestOptimizeShowsTheWarningsOfBareText(t *testing.T) {
	h := newHost(t)
	warns := func(code string) bool {
		out := &transcript{}
		if _, err := h.Execute(t.Context(), code, out); err != nil {
			t.Fatal(err)
		}
		return strings.Contains(out.String(), "is not assembled")
	}
	run(t, h, `const text = "step EQU 1\nMOV 0, step\nEND\nJMP -1"`)
	if !warns(`const found = optimize(text, {step: [1, 3]}, classics.imp, {rules: "nano", rounds: 4})`) {
		t.Error("the search said nothing of the line below END")
	}
	if warns(`match(found.best, classics.imp, {rounds: 1})`) {
		t.Error("a match of the winner warned again")
	}
}
