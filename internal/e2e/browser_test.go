package e2e

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/corebook/corebook/internal/disk"
)

const patience = 90 * time.Second // after which a test has hung

// A browser is one tab of a headless Chromium.
type browser struct {
	testing.TB
	ctx context.Context // for chromedp
}

func chromium(t testing.TB) string {
	t.Helper()
	return tool(t, "chromium", "chromium-browser", "google-chrome")
}

func newBrowser(t testing.TB) *browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium(t)), chromedp.WindowSize(1280, 1400), chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // root cannot have it
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true),
	)
	ctx, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stopBrowser := chromedp.NewContext(ctx)
	t.Cleanup(func() {
		// Stopping waits for all of the browser's processes, which is no reason to hold up the tests.
		stopped := make(chan struct{})
		go func() {
			stopBrowser()
			stopAllocator()
			close(stopped)
		}()
		select {
		case <-stopped:
		case <-time.After(patience / 3):
			t.Log("the browser is slow to end")
		}
	})
	// Without the focus, Lab has no current notebook for its commands to act on.
	focus := emulation.SetFocusEmulationEnabledParams{Enabled: true}
	_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, focus)
	must(t, err)
	return &browser{TB: t, ctx: ctx}
}

func (b *browser) open(address string) {
	b.Helper()
	must(b, chromedp.Do(b.ctx, chromedp.Navigate(address)))
}

// evaluate returns the value of a JavaScript expression in the page, awaited.
func evaluate[T any](b *browser, expression string) T {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, 3*patience) // A command that opens a dialog never returns.
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	must(b, err)
	return value
}

// await waits until a JavaScript expression is true in the page.
func (b *browser) await(condition string) {
	b.Helper()
	for start := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		met, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+condition+")"))
		if met {
			return
		}
		if time.Since(start) > patience {
			b.screenshot("failure")
			page := evaluate[string](b, "document.body.innerText")
			b.Fatalf("gave up waiting for %s (%v); the page says:\n%.3000s", condition, err, page)
		}
	}
}

// screenshot keeps a picture of the window if COREBOOK_SCREENSHOTS names a folder.
func (b *browser) screenshot(name string) {
	b.Helper()
	if dir := os.Getenv("COREBOOK_SCREENSHOTS"); dir != "" {
		picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		must(b, err)
		must(b, os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o644))
	}
}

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
	must(w, disk.Write(filepath.Join(home, "@jupyterlab", "apputils-extension", "notification.jupyterlab-settings"),
		[]byte(`{"fetchNews": "false", "checkForUpdates": false}`), 0o644))
	log, err := os.Create(filepath.Join(home, "log"))
	must(w, err)
	logged := func() string {
		text, _ := os.ReadFile(log.Name())
		return string(text)
	}
	server := w.command(w.corebook, "lab", notebook, "--", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0",
		"--expose-app-in-browser", "--LabApp.extension_manager=readonly")
	server.Env, server.Stderr = append(server.Env, "JUPYTERLAB_SETTINGS_DIR="+home), log
	must(w, server.Start())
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
	address := regexp.MustCompile(`http://127\S+token=\w+\s`)
	// The server logs its address a moment before it listens there.
	answers := func() bool {
		response, err := http.Get(strings.TrimSpace(address.FindString(logged())))
		return err == nil && response.Body.Close() == nil
	}
	for start := time.Now(); !answers(); time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > patience {
			w.Fatal("JupyterLab did not start")
		}
	}
	l.open(strings.TrimSpace(address.FindString(logged())))
	l.await(panel + `?.sessionContext?.session?.kernel?.status === "idle" && !document.querySelector("#jupyterlab-splash")`)
	return l
}

// panel is the open notebook, in the page's JavaScript.
const panel = "window.jupyterapp?.shell.currentWidget"

// command runs one of Lab's commands, such as "docmanager:save", to its end.
func (l lab) command(id string) {
	l.Helper()
	evaluate[bool](l.browser, fmt.Sprintf("jupyterapp.commands.execute(%q).then(() => true)", id))
}

// runAll runs every cell, and returns when they have finished.
func (l lab) runAll() {
	l.Helper()
	l.command("notebook:run-all-cells")
}
