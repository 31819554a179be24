package e2e

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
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
	console.log(JSON.stringify([s.processes, range(0, 8000).map(i => s.cell(i)).map(c => c.text + (c.owner ?? -1))]))`
	playerFrame = `JSON.stringify([[0, 1].map(w => tape.processes(w)), Array.from(tape.state.owner, (owner, i) => tape.text(i) + owner)])`
)

// A player is the first one on a page, used as a reader would.
type player struct{ *browser }

const firstPlayer = `document.querySelector(".corebook-player")`

// part is an element of the player, in the page's JavaScript.
func (player) part(id string) string {
	return fmt.Sprintf("%s?.shadowRoot?.getElementById(%q)", firstPlayer, id)
}

func (p player) text(id string) string {
	p.Helper()
	return evaluate[string](p.browser, p.part(id)+".textContent")
}

// point returns where on the screen a place within a part is.
func (p player) point(id, x, y string) (float64, float64) {
	p.Helper()
	at := evaluate[[2]float64](p.browser, fmt.Sprintf(`%s.player.then(({view}) => {
		const part = %s
		part.scrollIntoView({block: "nearest"})
		const {left, top, width, height} = part.getBoundingClientRect()
		return [left + %s, top + %s]
	})`, firstPlayer, p.part(id), x, y))
	return at[0], at[1]
}

func (p player) click(id string) {
	p.Helper()
	must(p, chromedp.Do(p.ctx, chromedp.MouseClickXY(p.point(id, "width / 2", "height / 2"))))
}

func (p player) press(keys string) {
	p.Helper()
	must(p, chromedp.Do(p.ctx, chromedp.KeyEvent(keys)))
}

func (p player) awaitPosition(condition string) {
	p.Helper()
	p.await(p.part("scrub") + ".valueAsNumber " + condition)
}

func (p player) wantFrame(want string) {
	p.Helper()
	if got := evaluate[string](p.browser, firstPlayer+".player.then(({tape}) => "+playerFrame+")"); got != want {
		p.Fatalf("the player has\n%.300s\nbut the engine\n%.300s", got, want)
	}
}

// drive uses every control on the battle of replicatorsCell.
func (p player) drive(w *workspace) {
	w.write("frames.js", []byte(replicatorsCell+"\n"+engineFrames))
	frames := strings.Split(w.run(w.corebook, "run", "frames.js"), "\n")
	p.await(p.part("title") + "?.textContent")
	wantAll(p, p.text("title")+p.text("outcome"), hostileImage+" against "+hostileScript, "A tie after 80,000 cycles")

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
	p.click("scrub")
	p.awaitPosition("> 70000 && " + p.part("scrub") + ".valueAsNumber < 90000")

	p.click("cycle")
	evaluate[bool](p.browser, p.part("cycle")+".select(), true")
	p.press("12345" + kb.Enter)
	p.awaitPosition("=== 24690")
	p.wantFrame(frames[0])
	p.await(p.part("log") + ".children.length === 200")

	x, y := p.point("core", "view.left + 7.5 * view.size", "view.top + 40.5 * view.size")
	must(p, chromedp.Do(p.ctx, chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y)))
	p.await(p.part("where") + `.textContent === "Cell 4007"`)
	wantAll(p, p.text("writer"), "Last written by <", "in cycle")
	moveAway := chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, 0, 0)
	must(p, chromedp.Do(p.ctx, chromedp.MouseClickXY(x, y), moveAway))
	p.await(p.part("where") + `.textContent.startsWith("Cell 4007, held")`)
	wantUnharmed(p.browser)
}

func wantUnharmed(b *browser) {
	b.Helper()
	if evaluate[bool](b, `Boolean(window.hacked || document.querySelector('img[src="x"]'))`) {
		b.Error("a warrior's name became markup")
	}
}

func (b *browser) openFile(w *workspace, name string) {
	b.Helper()
	b.open((&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(w.dir, name))}).String())
}

func TestPlayerInATrustedNotebook(t *testing.T) {
	w := newWorkspace(t)
	w.writeNotebook("player.ipynb", replicatorsCell,
		"battle(classics.gnom, classics.knirps, {at: 3000})", "b.explain()", "b.debug().step(9)")
	l := w.openLab("player.ipynb")
	l.runAll()
	p := player(l)
	p.drive(w)
	p.press("dd" + "a") // in the notebook, these delete and add cells
	if cells := evaluate[int](l.browser, panel+".content.widgets.length"); cells != 4 {
		t.Errorf("keys reached the notebook, which has %d cells", cells)
	}
	l.screenshot("player-light")
	evaluate[bool](l.browser, `jupyterapp.commands.execute("apputils:change-theme", {theme: "JupyterLab Dark"}).then(() => true)`)
	l.await(`document.body.dataset.jpThemeLight === "false" && !document.querySelector("#jupyterlab-splash")`)
	l.screenshot("player-dark")
	evaluate[bool](l.browser, panel+".content.scrollToItem(3).then(() => true)")
	l.await(cell(3) + `.innerText.includes("to move")`)
	l.screenshot("debugger-dark")

	// Saved and opened again, it needs no cell to be run, even where it starts off the screen.
	l.command("docmanager:save")
	must(t, chromedp.Do(l.ctx, chromedp.Reload()))
	l.await(p.part("title") + `?.textContent && !document.querySelector("#jupyterlab-splash")`)
	evaluate[bool](l.browser, panel+".content.scrollToItem(1).then(() => true)")
	l.await(cell(1) + `.querySelector(".corebook-player")?.shadowRoot?.getElementById("title").textContent === "Gnom against Knirps"`)
	l.screenshot("player-reopened")
	wantUnharmed(l.browser)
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
	// Without these, the page asks the network for libraries that the player has no use for.
	w.run("jupyter-nbconvert", "--to", "html", "--output-dir", ".", "--output", "converted", "out/source.ipynb",
		"--HTMLExporter.mathjax_url=", "--HTMLExporter.require_js_url=", "--HTMLExporter.mermaid_js_url=")
	for _, page := range []string{"saved.html", "out/source.html", "converted.html"} {
		t.Run(page, func(t *testing.T) {
			b := newBrowser(t)
			b.openFile(w, page)
			player{b}.drive(w)
			b.screenshot("player-" + strings.TrimSuffix(filepath.Base(page), ".html"))
		})
	}
}
