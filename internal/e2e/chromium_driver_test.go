package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/corebook/corebook/internal/fixture"
)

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
		chromedp.ExecPath(chromium(t)), chromedp.WindowSize(1280, 1400), chromedp.WSURLReadTimeout(fixture.Patience),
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
		case <-time.After(fixture.Patience / 3):
			t.Log("the browser is slow to end")
		}
	})
	// Without the focus, Lab has no current notebook for its commands to act on.
	focus := emulation.SetFocusEmulationEnabledParams{Enabled: true}
	_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, focus)
	fixture.NoError(t, err)
	return &browser{TB: t, ctx: ctx}
}

// try carries out an action, which might else wait for ever, as behind a dialog.
func try[T any](b *browser, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(b.ctx, 3*fixture.Patience) // It may be the run of a whole lesson.
	defer cancel()
	return chromedp.Run(ctx, action)
}

func (b *browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	_, err := try(b, chromedp.Steps(actions...))
	fixture.NoError(b, err)
}

func (b *browser) open(address string) {
	b.Helper()
	b.do(chromedp.Navigate(address))
}

func (b *browser) resize(width, height int64) {
	b.Helper()
	b.do(chromedp.EmulateViewport(width, height))
}

// evaluate returns the value of a JavaScript expression in the page, awaited.
func evaluate[T any](b *browser, expression string) T {
	b.Helper()
	value, err := try(b, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	fixture.NoError(b, err)
	return value
}

// script runs JavaScript in the page. It may await, and its format is that of fmt.
func (b *browser) script(format string, args ...any) {
	b.Helper()
	evaluate[bool](b, "(async () => {"+fmt.Sprintf(format, args...)+"})().then(() => true)")
}

// await waits until a JavaScript expression is true in the page.
func (b *browser) await(condition string) {
	b.Helper()
	var err error // A page that is still loading may throw.
	isTrue := func() (met bool) {
		met, err = try(b, chromedp.Evaluate[bool]("Boolean("+condition+")"))
		return met
	}
	if !fixture.Eventually(isTrue) {
		b.Errorf("gave up waiting for %s (%v)", condition, err)
		b.screenshot("failure")
		b.Fatalf("the page says:\n%.3000s", evaluate[string](b, "document.body.innerText"))
	}
}

// screenshot keeps a picture of the window if COREBOOK_SCREENSHOTS names a folder.
func (b *browser) screenshot(name string) {
	b.Helper()
	if dir := os.Getenv("COREBOOK_SCREENSHOTS"); dir != "" {
		picture, err := try(b, chromedp.CaptureScreenshot())
		fixture.NoError(b, err)
		fixture.WriteFile(b, filepath.Join(dir, name+".png"), picture)
	}
}
