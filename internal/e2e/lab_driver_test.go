package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"

	"github.com/chromedp/chromedp"
	"github.com/corebook/corebook/internal/fixture"
)

// A lab is JupyterLab in a browser. The page has Lab's own window.jupyterapp.
type lab struct{ *browser }

// openLab serves the workspace through "corebook lab" on loopback, opens one of
// its notebooks, and waits for the kernel.
func (w *workspace) openLab(notebook string) lab {
	w.Helper()
	tool(w, "jupyter-lab")
	chromium(w)
	home := w.TempDir()
	// These settings keep Lab from asking the network for news and updates.
	fixture.WriteFile(w, filepath.Join(home, "@jupyterlab", "apputils-extension", "notification.jupyterlab-settings"),
		`{"fetchNews": "false", "checkForUpdates": false}`)
	log, err := os.Create(filepath.Join(home, "log"))
	fixture.NoError(w, err)
	logged := func() string {
		text, _ := os.ReadFile(log.Name())
		return string(text)
	}
	server := w.command(w.corebook, "lab", notebook, "--", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0",
		"--expose-app-in-browser", "--LabApp.extension_manager=readonly")
	server.Env, server.Stderr = append(server.Env, "JUPYTERLAB_SETTINGS_DIR="+home), log
	fixture.NoError(w, server.Start())
	w.Cleanup(func() {
		if server.Process.Signal(syscall.SIGTERM) != nil {
			_ = server.Process.Kill()
		}
		_ = server.Wait()
		if w.Failed() {
			w.Log(logged())
		}
		_ = log.Close()
	})

	l := lab{newBrowser(w)}
	var address string
	// The server logs its address a moment before it listens there.
	answers := func() bool {
		address = strings.TrimSpace(regexp.MustCompile(`http://127\S+token=\w+\s`).FindString(logged()))
		response, err := http.Get(address)
		return err == nil && response.Body.Close() == nil
	}
	fixture.Await(w, "JupyterLab to start", answers)
	l.open(address)
	l.awaitKernel(notebook)
	return l
}

const loaded = `!document.querySelector("#jupyterlab-splash")`

func (l lab) awaitKernel(notebook string) {
	l.Helper()
	l.await(fmt.Sprintf(`%s?.context?.path === %q && %[1]s.sessionContext.session?.kernel?.status === "idle" && %[3]s`,
		panel, notebook, loaded))
}

// panel is the open notebook, in the page's JavaScript.
const panel = "window.jupyterapp?.shell.currentWidget"

// command runs one of Lab's commands, such as "docmanager:save", to its end.
func (l lab) command(id string) {
	l.Helper()
	l.script("await jupyterapp.commands.execute(%q)", id)
}

// begin starts a command. The page's promise "ran" is settled when it ends, well or not.
func (l lab) begin(id string) {
	l.Helper()
	l.script("window.ran = jupyterapp.commands.execute(%q).catch(() => {})", id)
}

// runAll runs every cell, and returns when they have finished.
func (l lab) runAll() {
	l.Helper()
	l.command("notebook:run-all-cells")
}

// cell is the element of the notebook's nth cell, in the page's JavaScript.
func cell(n int) string { return fmt.Sprintf("%s.content.widgets[%d].node", panel, n) }

func (l lab) scrollTo(n int) {
	l.Helper()
	l.script("await %s.content.scrollToItem(%d)", panel, n)
}

// answer types a line for the cell that asks for one.
func (l lab) answer(line string) {
	l.Helper()
	l.await(`document.querySelector(".jp-Stdin-input")`)
	l.do(chromedp.SendKeys(chromedp.CSS(".jp-Stdin-input"), line+"\r"))
}

// setSource replaces a cell's text, as typing would.
func (l lab) setSource(n int, source string) {
	l.Helper()
	l.script("%s.content.model.cells.get(%d).sharedModel.setSource(%q)", panel, n, source)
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
