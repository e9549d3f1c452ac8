package e2e

import (
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/acmotion/motionlab/internal/testkit"
)

// browser is the Chromium that all tests share. The first test that needs it starts it.
var browser struct {
	once sync.Once
	ctx  context.Context
	err  error
	stop func()
}

func TestMain(m *testing.M) {
	m.Run()
	if browser.stop != nil {
		browser.stop()
	}
}

// sharedBrowser returns the running browser, or skips the test if there is no Chromium.
func sharedBrowser(tb testing.TB) context.Context {
	tb.Helper()
	path := findChromium()
	if path == "" {
		testkit.Missing(tb, "no Chromium was found for the browser tests; put it on the PATH, or name it in MOTIONLAB_CHROMIUM")
	}
	browser.once.Do(func() { startBrowser(path) })
	check(tb, browser.err)
	return browser.ctx
}

func findChromium() string {
	names := []string{
		os.Getenv("MOTIONLAB_CHROMIUM"),
		"chromium",
		"chromium-browser",
		"google-chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func startBrowser(path string) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium will not start as root with its sandbox
	)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stopBrowser := chromedp.NewContext(allocator)

	browser.ctx = ctx
	browser.err = chromedp.Do(ctx)
	browser.stop = func() {
		// Cancel asks the browser to close, so that it is not still writing when its profile is removed.
		_ = chromedp.Cancel(ctx)
		stopBrowser()
		stopAllocator()
	}
}
