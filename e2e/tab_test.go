package e2e

import (
	"context"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// tab is one page of the browser. Whatever it logs to the console fails the test.
type tab struct {
	testing.TB
	ctx          context.Context
	modifiers    chromedp.Modifier // the modifier keys that are down
	expectErrors bool              // the test breaks the page on purpose

	mu     sync.Mutex
	logged []string
}

// openPage serves the page and opens it in a new tab. The fragment is added to the address.
func openPage(tb testing.TB, fragment string) *tab {
	tb.Helper()
	t := newTab(tb) // first, so that nothing is built when there is no Chromium
	_, address := servePage(tb)
	t.open(address + fragment)
	return t
}

// newTab opens an empty tab that shares no storage with any other.
func newTab(tb testing.TB) *tab {
	tb.Helper()
	return attach(sharedBrowser(tb), tb, chromedp.WithNewBrowserContext())
}

// sibling opens a second tab that shares this one's storage.
func (t *tab) sibling() *tab {
	t.Helper()
	return attach(t.ctx, t.TB)
}

func attach(parent context.Context, tb testing.TB, options ...chromedp.ContextOption) *tab {
	tb.Helper()
	ctx, closeTab := chromedp.NewContext(parent, options...)
	tb.Cleanup(closeTab)

	t := &tab{TB: tb, ctx: ctx}
	t.resize(1440, 900)
	focused := emulation.SetFocusEmulationEnabledParams{Enabled: true}
	must(chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, focused))(tb)
	t.watchConsole()
	return t
}

// watchConsole fails the test, when it ends, for what the page has logged.
// A working page logs nothing, and a panic arrives as many plain lines, so those count too.
func (t *tab) watchConsole() {
	const mostLines = 40
	messages := chromedp.Console(t.ctx)
	go func() {
		for message, err := range messages {
			if err != nil || t.Context().Err() != nil {
				return // the tab has closed, or the test has ended and its server is going
			}
			if message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleLog || message.IsException() {
				t.mu.Lock()
				t.logged = append(t.logged, message.Text)
				t.mu.Unlock()
			}
		}
	}()

	t.Cleanup(func() {
		if t.expectErrors {
			return
		}
		t.mu.Lock()
		defer t.mu.Unlock()
		for _, line := range t.logged[:min(len(t.logged), mostLines)] {
			t.Errorf("in the console: %s", line)
		}
	})
}

func (t *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	check(t, chromedp.Do(t.ctx, actions...))
}

func (t *tab) resize(width, height int64) {
	t.Helper()
	t.do(chromedp.EmulateViewport(width, height))
}

// prefer sets a media feature, such as prefers-color-scheme.
func (t *tab) prefer(feature, value string) {
	t.Helper()
	media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: feature, Value: value}}}
	must(chromedp.Call(t.ctx, emulation.SetEmulatedMedia, media))(t)
}

// open goes to an address, and waits for the page to start.
func (t *tab) open(address string) {
	t.Helper()
	t.do(chromedp.Navigate(address))
	t.await("window.motionlab")
	t.run("await motionlab.ready; await settled()")
}

func (t *tab) reload() {
	t.Helper()
	t.run("window.old = true")
	t.do(chromedp.Reload())
	t.await("!window.old && window.motionlab?.frame")
}

// beforeLoad runs a script ahead of the page's own, from the next load on.
func (t *tab) beforeLoad(script string) {
	t.Helper()
	params := page.AddScriptToEvaluateOnNewDocumentParams{Source: script}
	must(chromedp.Call(t.ctx, page.AddScriptToEvaluateOnNewDocument, params))(t)
}
