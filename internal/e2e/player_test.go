package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/corebook/corebook/internal/fixture"
)

const (
	hostileImage  = "<img src=x onerror=window.hacked=1>"
	hostileScript = "</script><script>window.hacked=1</script>"

	// replicatorsCell shows a default battle of two replicators with hostile names.
	replicatorsCell = `const named = (w, name) => assemble(w.source, {name})
const b = battle(named(classics.paper, "` + hostileImage + `"),
	named(classics.mice, "` + hostileScript + `"), {at: 4000})
b`

	// engineFrames prints, for each cycle that drive visits, what playerFrame must be.
	engineFrames = `for (const s of [12345, 80000].map(cycle => b.snapshot(cycle)))
	console.log(JSON.stringify([s.processes, range(0, 8000).map(i => s.cell(i)).map(c => c.shown + (c.owner ?? -1))]))`
	playerFrame = `JSON.stringify([[0, 1].map(w => tape.processes(w)), Array.from(tape.state.core.owner, (owner, i) => tape.text(i) + owner)])`
)

func (p player) wantFrame(want string) {
	p.Helper()
	if got := evaluate[string](p.browser, firstPlayer+".player.then(({tape}) => "+playerFrame+")"); got != want {
		p.Fatalf("the player has\n%.300s\nbut the engine\n%.300s", got, want)
	}
}

func (w *workspace) engineFrames() []string {
	w.write("frames.js", []byte(replicatorsCell+"\n"+engineFrames))
	return strings.Split(w.run(w.corebook, "run", "frames.js"), "\n")
}

// drive uses every control on the battle of replicatorsCell.
func (p player) drive(w *workspace) {
	frames := w.engineFrames()
	p.await(p.part("title") + "?.textContent")
	fixture.WantAll(p, p.text("title"), hostileImage+" against "+hostileScript)
	if outcome := p.text("outcome"); outcome != "" {
		p.Errorf("the result is given away: %s", outcome)
	}

	p.click("step")
	p.press(kb.ArrowRight + kb.ArrowRight)
	p.awaitPosition("=== 3")
	p.click("back")
	p.press(kb.ArrowLeft)
	p.awaitPosition("=== 1")
	p.click("play")
	p.awaitPosition("> 500")
	p.press(" ")
	p.await(p.part("play") + `.ariaLabel === "Play"`)
	speed := evaluate[int](p.browser, p.part("speed")+".selectedIndex")
	p.press(kb.ArrowDown)
	p.await(fmt.Sprint(p.part("speed"), ".selectedIndex === ", speed-1))
	p.press(kb.End)
	p.wantFrame(frames[1])
	fixture.WantAll(p, p.text("outcome"), "A tie after 80,000 cycles")
	p.click("scrub")
	p.awaitPosition("> 70000 && " + p.part("scrub") + ".valueAsNumber < 90000")

	p.click("cycle")
	p.script("%s.select()", p.part("cycle"))
	p.press("12345" + kb.Enter)
	p.awaitPosition("=== 24690")
	p.wantFrame(frames[0])
	p.await(p.part("log") + ".children.length === 200")
	p.press(kb.ArrowRight + kb.ArrowLeft + kb.ArrowLeft) // The keys are the player's again.
	p.awaitPosition("=== 24689")

	x, y := p.point("core", "view.left + 7.5 * view.size", "view.top + 40.5 * view.size")
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
	p.await(p.part("where") + `.textContent === "Cell 4007"`)
	fixture.WantAll(p, p.text("writer"), "Last written by <", "in cycle")
	moveAway := chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, 0, 0)
	p.do(chromedp.MouseClickXY(x, y), moveAway)
	p.await(p.part("where") + `.textContent.startsWith("Cell 4007, held")`)

	// Zooming keeps the held cell in the middle, or as near to it as the edge of the core allows.
	p.press("++++")
	x, y = p.point("core", "view.left + 8.5 * view.size", "view.top + 40.5 * view.size")
	p.do(chromedp.MouseClickXY(x, y), moveAway)
	p.await(p.part("where") + `.textContent === "Cell 4008, held"`)
	if size := evaluate[float64](p.browser, firstPlayer+".player.then(({view}) => view.size)"); size < 32 {
		p.Errorf("zoomed in, a cell has %.1f pixels", size)
	}
	p.click("reveal")
	fixture.WantAll(p, p.text("outcome"), "A tie")
	wantUnharmed(p.browser)
}

func wantUnharmed(b *browser) {
	b.Helper()
	if evaluate[bool](b, `Boolean(window.hacked || document.querySelector('img[src="x"]'))`) {
		b.Error("a warrior's name became markup")
	}
}

func TestPlayerInATrustedNotebook(t *testing.T) {
	w := newWorkspace(t)
	w.writeNotebook("player.ipynb", replicatorsCell,
		"battle(classics.gnom, classics.knirps, {at: 3000})", "b.explain()", "b.debug().step(9)")
	l := w.openLab("player.ipynb")
	l.runAll()
	p := player(l)
	p.drive(w)
	// Digits would make the cell a heading, had those typed for the cycle reached the notebook.
	l.await(panel + `.content.model.cells.get(0).type === "code"`)
	l.do(chromedp.KeyEvent("s", chromedp.KeyModifiers(kb.ModifierCtrl)))
	l.await("!" + panel + ".context.model.dirty")
	l.screenshot("player-light")
	l.script(`await jupyterapp.commands.execute("apputils:change-theme", {theme: "JupyterLab Dark"})`)
	l.await(`document.body.dataset.jpThemeLight === "false" && ` + loaded)
	l.screenshot("player-dark")
	l.scrollTo(3)
	l.await(cell(3) + `.querySelector(".corebook-player")?.shadowRoot?.getElementById("steps").textContent === "step 9"`)
	l.screenshot("debugger-dark")

	// Saved and opened again, it needs no cell to be run, even where it starts off the screen.
	l.command("docmanager:save")
	l.do(chromedp.Reload())
	l.await(p.part("title") + `?.textContent && ` + loaded)
	l.scrollTo(1)
	l.await(cell(1) + `.querySelector(".corebook-player")?.shadowRoot?.getElementById("title").textContent === "Gnom against Knirps"`)
	l.screenshot("player-reopened")
	wantUnharmed(l.browser)
}

const (
	// pointerCell shows a duel whose first step goes through a pointer, and pointerStep is what the panel says of it.
	pointerCell = `const b = battle(";redcode-86\ntop MOV #5, <aim\nJMP top\naim DAT 900", classics.mice, {at: 4000})
b`
	pointerStep = "top MOV #5, <aim|cell 2, the pointer|DAT 900 → DAT 899|Cell 901: DAT 0 → DAT 5"

	// cutOff lists the text of the player that does not fit the box that it is in.
	cutOff = `[...` + firstPlayer + `.shadowRoot.querySelectorAll("#frame, #log, details, .row, .account")]
		.filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.textContent.slice(0, 80)).join("; ")`
)

func TestPlayerOnAProjector(t *testing.T) {
	w := newWorkspace(t)
	w.writeNotebook("player.ipynb", pointerCell, "1")
	l := w.openLab("player.ipynb")
	l.resize(1024, 768)
	l.runAll()
	p := player(l)
	p.await(p.part("title") + "?.textContent")
	l.script(`addEventListener("error", event => window.thrown = event.message)`)

	p.click("step")
	fixture.WantAll(t, p.text("panels"), strings.Split(pointerStep, "|")...)
	firstPanel := p.part("panels") + ".firstChild"
	p.await(firstPanel + `.querySelectorAll("svg.B path").length === 2`)
	before := evaluate[string](l.browser, firstPanel+".textContent")
	p.press(kb.ArrowRight)
	p.awaitPosition("=== 2")
	if after := evaluate[string](l.browser, firstPanel+".textContent"); after != before {
		t.Errorf("the other warrior's step changed the panel to %s", after)
	}
	bottom, top := p.part("panels")+".getBoundingClientRect().bottom", p.part("title")+".getBoundingClientRect().top"
	p.await(bottom + " - " + top + " < " + panel + ".content.node.clientHeight")
	l.screenshot("player-projector")

	fontSize := "parseFloat(getComputedStyle(" + p.part("panels") + ").fontSize)"
	usual := evaluate[float64](l.browser, fontSize)
	l.command("application:toggle-presentation-mode")
	p.await(fmt.Sprint(fontSize, " > ", usual*1.15))
	l.command("application:toggle-presentation-mode")
	p.press("f")
	p.await("document.fullscreenElement")
	p.press("f")
	p.await("!document.fullscreenElement")

	l.command("application:toggle-left-area")
	for _, width := range []int64{1024, 700, 420} {
		l.resize(width, 768)
		p.await(fmt.Sprintf("%s.clientWidth < %d && %[1]s.clientWidth > %[3]d", firstPlayer, width, width-250))
		if text := evaluate[string](l.browser, cutOff); text != "" {
			t.Errorf("at %d pixels, this is cut off: %s", width, text)
		}
	}

	p.click("title")
	l.do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(kb.ModifierShift)))
	l.await(panel + ".content.activeCellIndex === 1")
	p.await(p.part("title") + "?.textContent")
	l.command("docmanager:save")
	const twoFrames = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
	thrown := evaluate[string](l.browser, panel+".dispose(), "+twoFrames+`.then(() => window.thrown ?? "")`)
	if thrown != "" {
		t.Errorf("the page threw: %s", thrown)
	}
}

func TestPlayerFollowsTheSystemIntoTheDark(t *testing.T) {
	w := newWorkspace(t)
	w.write("save.js", []byte(pointerCell+"\nsave('saved.html', b)"))
	w.run(w.corebook, "run", "save.js")
	p := player{newBrowser(t)}
	p.open(w.fileURL("saved.html"))
	p.await(p.part("title") + "?.textContent")
	// Only the addresses are drawn to the left of the cells.
	hasWhiteAddresses := p.part("core") + `.getContext("2d").getImageData(0, 40, 20, 200).data
		.some((n, i) => i % 4 === 0 && n > 200)`
	p.await("!" + hasWhiteAddresses)
	dark := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: dark})
	fixture.NoError(t, err)
	p.await(hasWhiteAddresses)
}

func TestPlayerInFirefox(t *testing.T) {
	const right, end = "\uE014", "\uE010" // as WebDriver names these keys
	w := newWorkspace(t)
	w.write("pointer.js", []byte(pointerCell+"\nsave('pointer.html', b)"))
	w.write("replicators.js", []byte(replicatorsCell+"\nsave('replicators.html', b)"))
	w.run(w.corebook, "run", "pointer.js")
	w.run(w.corebook, "run", "replicators.js")
	f := newFirefox(t)
	open := func(name string) {
		f.open(w.fileURL(name))
		f.text(firstPlayer + `.player.then(player => (player.focus(), ""))`)
	}

	open("pointer.html")
	f.press(right)
	fixture.WantAll(t, f.text(player{}.part("panels")+".textContent"), strings.Split(pointerStep, "|")...)
	if text := f.text(cutOff); text != "" {
		t.Errorf("this is cut off: %s", text)
	}
	open("replicators.html")
	f.press("++" + end)
	if got := f.text(firstPlayer + ".player.then(({tape}) => " + playerFrame + ")"); got != w.engineFrames()[1] {
		t.Errorf("the last frame is not the engine's: %.300s", got)
	}
}

func TestPlayerInAnUntrustedNotebook(t *testing.T) {
	w := newWorkspace(t)
	w.writeNotebook("source.ipynb", replicatorsCell)
	w.run(w.corebook, "run", "source.ipynb", "--out", "out")
	w.write("shared.ipynb", w.read("out/source.ipynb"))
	l := w.openLab("shared.ipynb")
	picture := cell(0) + `.querySelector(".jp-OutputArea img")`
	l.await(picture + `?.naturalWidth > 400 && ` + picture + `.checkVisibility() && ` +
		`atob(` + picture + `.src.split(",")[1]).includes("acTL")`) // the mark of an animated PNG
	l.screenshot("player-untrusted")
	text := evaluate[string](l.browser, cell(0)+`.querySelector(".jp-OutputArea").textContent`)
	if len(text) > 500 || !strings.Contains(text, "trusted notebook") {
		t.Errorf("beside the picture stands: %.600s", text)
	}
	wantUnharmed(l.browser)
}

func TestPlayerInExportedHTML(t *testing.T) {
	w := newWorkspace(t, "jupyter-nbconvert")
	w.writeNotebook("source.ipynb", replicatorsCell, `save("saved.html", b)`)
	w.run(w.corebook, "run", "source.ipynb", "--out", "out")
	w.convert("--to", "html", "--output-dir", ".", "--output", "converted", "out/source.ipynb")
	for _, page := range []string{"saved.html", "out/source.html", "converted.html"} {
		t.Run(page, func(t *testing.T) {
			b := newBrowser(t)
			b.open(w.fileURL(page))
			player{b}.drive(w)
			b.screenshot("player-" + strings.TrimSuffix(filepath.Base(page), ".html"))
		})
	}
}
