package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/redcode"
)

func TestLabRunsTheGnomLesson(t *testing.T) {
	w := newWorkspace(t)
	w.writeCourse()
	l := w.openLab(gnomLesson)
	l.command("notebook:clear-all-cell-outputs")
	l.runAll()
	l.command("docmanager:save")
	l.screenshot("gnom")
	fixture.WantAll(t, textOf(w.notebook(gnomLesson).Cells...), "3,594", "4,798")
	w.run(w.corebook, "run", "--check", gnomLesson)
}

func TestLab(t *testing.T) {
	w := newWorkspace(t)
	const name = "my cells & größe.ipynb"
	w.writeNotebook(name,
		"%%redcode dwarf\n;name Dwarf\nstep  EQU 4 ; MOV in a comment\nstart add.AB #step, bomb\n      MOV bomb, @bomb\n      JMP start\nbomb  DAT #0, #CORESIZE-1",
		"MOV 0, 1",
		"let mod = 5, add = (a, b) => a + b",
		busyCell,
		"console.log('hello', input('Name?'))",
		"for (let i = 0; i < 2500; i++) { console.log(i, 'x'.repeat(1400)); console.error(i) }\n'the result'",
		"throw new Error('stop here')",
		"'not reached'",
	)
	l := w.openLab(name)

	for n, want := range []string{"EQU add MOV JMP DAT", "MOV", "let"} {
		l.await(fmt.Sprintf("%s === %q", keywords(cell(n)), want))
	}
	l.setSource(1, "const imp = 1")
	l.await(keywords(cell(1)) + ` === "const"`)
	var opcodes []string
	for opcode := range redcode.STP + 1 {
		opcodes = append(opcodes, opcode.String())
	}
	l.setSource(1, strings.Join(opcodes, " 0, 1\n")+" 0, 1")
	l.await(fmt.Sprintf("%s === %q", keywords(cell(1)), strings.Join(opcodes, " ")))
	l.setSource(1, "MOV 0, 1")

	l.begin("notebook:run-all-cells")
	l.await(cell(3) + `.querySelector("progress") && /s left/.test(` + cell(3) + `.textContent)`)
	l.screenshot("highlighting-and-progress")
	l.answer("Gnom")
	l.script("await ran")
	l.command("docmanager:save")

	cells := w.notebook(name).Cells
	if len(cells[3].Outputs) != 1 || textOf(cells[3]) != "before\nafter\n" {
		t.Errorf("progress left a trace: %+v", cells[3].Outputs)
	}
	fixture.WantAll(t, textOf(cells[4]), "hello Gnom")
	if flood := textOf(cells[5]); strings.Count(flood, "\n") != 5000 || !strings.Contains(flood, "the result") {
		t.Errorf("of 5000 lines and a result, %d lines arrived, ending %q",
			strings.Count(flood, "\n"), flood[max(0, len(flood)-200):])
	}
	if got := []string{cells[6].Outputs[0].Message, textOf(cells[7])}; !slices.Equal(got, []string{"stop here", ""}) {
		t.Errorf("Run All did not stop at the error: %q", got)
	}

	w.write("imp.red", []byte("imp MOV 0, 1\n"))
	w.write("imp.rc", []byte("imp MOV 0, 1\n"))
	w.write("notes.md", []byte("```redcode\nimp MOV 0, 1\n```\n"))
	for file, viewer := range map[string]string{"imp.red": "Editor", "imp.rc": "Editor", "notes.md": "Markdown Preview"} {
		l.script(`window.opened = await jupyterapp.commands.execute("docmanager:open", {path: %q, factory: %q})`, file, viewer)
		l.await(keywords("opened.node") + ` === "MOV"`)
	}
}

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
		l.scrollTo(n)
		l.await(fmt.Sprintf("%s === %q", keywords(cell(n)), c.keywords))
	}
}

func TestABarThatIsLeftBehindTakesItselfDown(t *testing.T) {
	w := newWorkspace(t)
	w.writeNotebook("long.ipynb", "match(classics.paper, classics.mice, {rounds: 1e6})")
	l := w.openLab("long.ipynb")
	l.begin("notebook:run-all-cells")
	l.await(cell(0) + `.querySelector("progress")`)
	l.command("docmanager:save")
	w.write("saved.ipynb", w.read("long.ipynb"))
	l.script("await %s.sessionContext.restartKernel()", panel)
	l.await(`!` + cell(0) + `.querySelector("progress")`)

	fixture.WantAll(t, textOf(w.notebook("saved.ipynb").Cells...), "Not finished: ")
	report, _ := w.command(w.corebook, "run", "--check", "saved.ipynb").Output()
	fixture.WantAll(t, string(report), "so it is not run again")
}
