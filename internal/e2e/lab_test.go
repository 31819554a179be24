package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/corebook/corebook/redcode"
)

// cell is the element of the notebook's nth cell, in the page's JavaScript.
func cell(n int) string { return fmt.Sprintf("%s.content.widgets[%d].node", panel, n) }

// setSource replaces a cell's text, as typing would.
func (l lab) setSource(n int, source string) {
	l.Helper()
	evaluate[bool](l.browser, fmt.Sprintf("%s.content.model.cells.get(%d).sharedModel.setSource(%q), true", panel, n, source))
}

// keywords is the words that an element shows as keywords: bold, in their colour.
func keywords(element string) string {
	return fmt.Sprintf(`(() => {
		const probe = document.body.appendChild(document.createElement("i"))
		probe.style.color = "var(--jp-mirror-editor-keyword-color)"
		const colour = getComputedStyle(probe).color
		probe.remove()
		return [...%s.querySelectorAll(".cm-line span, code span")]
			.filter(s => getComputedStyle(s).color === colour && getComputedStyle(s).fontWeight > 400)
			.map(s => s.textContent).join(" ")
	})()`, element)
}

func TestLabRunsTheGnomLesson(t *testing.T) {
	w := newWorkspace(t)
	w.writeLesson(gnomLesson)
	l := w.openLab(gnomLesson)
	l.command("notebook:clear-all-cell-outputs")
	l.runAll()
	l.command("docmanager:save")
	l.screenshot("gnom")
	wantAll(t, textOf(w.notebook(gnomLesson).Cells...), "3,594", "4,798")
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

	evaluate[bool](l.browser, `window.ran = jupyterapp.commands.execute("notebook:run-all-cells"), true`)
	l.await(cell(3) + `.querySelector("progress") && /s left/.test(` + cell(3) + `.textContent)`)
	l.screenshot("highlighting-and-progress")
	l.await(`document.querySelector(".jp-Stdin-input")`)
	must(t, chromedp.Do(l.ctx, chromedp.SendKeys(chromedp.CSS(".jp-Stdin-input"), "Gnom\r")))
	evaluate[bool](l.browser, "ran.then(() => true, () => true)")
	l.command("docmanager:save")

	cells := w.notebook(name).Cells
	if len(cells[3].Outputs) != 1 || textOf(cells[3]) != "before\nafter\n" {
		t.Errorf("progress left a trace: %+v", cells[3].Outputs)
	}
	wantAll(t, textOf(cells[4]), "hello Gnom")
	if flood := textOf(cells[5]); strings.Count(flood, "\n") != 5000 || !strings.Contains(flood, "the result") {
		t.Errorf("of 5000 lines and a result, %d lines arrived, ending %q",
			strings.Count(flood, "\n"), flood[max(0, len(flood)-200):])
	}
	if got := []string{cells[6].Outputs[0].Message, textOf(cells[7])}; !slices.Equal(got, []string{"stop here", ""}) {
		t.Errorf("Run All did not stop at the error: %q", got)
	}

	w.write("imp.red", []byte("imp MOV 0, 1\n"))
	w.write("notes.md", []byte("```redcode\nimp MOV 0, 1\n```\n"))
	for file, viewer := range map[string]string{"imp.red": "Editor", "notes.md": "Markdown Preview"} {
		evaluate[bool](l.browser, fmt.Sprintf(`jupyterapp.commands.execute("docmanager:open", {path: %q, factory: %q}).then(w => !!(window.opened = w))`, file, viewer))
		l.await(keywords("opened.node") + ` === "MOV"`)
	}
}
