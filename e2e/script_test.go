package e2e

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/chromedp/chromedp"
)

// prelude is in scope in every script that a test runs in the page.
// The page may show a change one animation frame after it happens, so settled waits for two paints.
const prelude = `
	const $ = (selector) => document.querySelector(selector);
	const text = (selector) => ($(selector)?.innerText ?? "").replace(/\s+/g, " ");
	const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
	const settled = () => painted().then(painted);
`

const (
	awaitTimeout  = time.Minute
	awaitInterval = 10 * time.Millisecond
)

// quoted writes text as a JavaScript string.
func quoted(text string) string {
	data, _ := json.Marshal(text) // a string always encodes
	return string(data)
}

// ask runs the body of an async function in the page, and returns its result.
func ask[T any](t *tab, format string, args ...any) T {
	t.Helper()
	script := "(async () => {" + prelude + fmt.Sprintf(format, args...) + "})()"
	return must(chromedp.Run(t.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise)))(t)
}

// run is ask for a script that has no result.
func (t *tab) run(format string, args ...any) {
	t.Helper()
	ask[bool](t, format+"; return true", args...)
}

// await waits until a JavaScript expression is true.
func (t *tab) await(format string, args ...any) {
	t.Helper()
	condition := fmt.Sprintf(format, args...)
	script := "(() => {" + prelude + "return !!(" + condition + ")})()"

	deadline := time.Now().Add(awaitTimeout)
	for time.Now().Before(deadline) {
		// An error may only mean that the page is reloading, so keep trying.
		holds, err := chromedp.Run(t.ctx, chromedp.Evaluate[bool](script))
		if err == nil && holds {
			return
		}
		time.Sleep(awaitInterval)
	}

	t.Fatalf("never true: %s\nthe page says: %.1500s\nits scenario is:\n%.1500s", condition,
		ask[string](t, `return text("body")`),
		ask[string](t, `return window.motionlab?.text?.() ?? ""`))
}

// shows waits until an element's text contains want.
func (t *tab) shows(selector, want string) {
	t.Helper()
	t.await("text(%s).includes(%s)", quoted(selector), quoted(want))
}

// scriptHas waits until the open scenario's text contains each of wants.
func (t *tab) scriptHas(wants ...string) {
	t.Helper()
	for _, want := range wants {
		t.await("motionlab.text().includes(%s)", quoted(want))
	}
}

// scriptLacks waits until the open scenario's text does not contain unwanted.
func (t *tab) scriptLacks(unwanted string) {
	t.Helper()
	t.await("!motionlab.text().includes(%s)", quoted(unwanted))
}

// load opens a scenario's text or link.
func (t *tab) load(source string) {
	t.Helper()
	t.run("motionlab.load(%s); await settled()", quoted(source))
}

func (t *tab) seek(tick int) {
	t.Helper()
	t.run("motionlab.seek(%d); await settled()", tick)
}

// script is the open scenario's text.
func (t *tab) script() string {
	t.Helper()
	return ask[string](t, "return motionlab.text()")
}

func (t *tab) tick() int {
	t.Helper()
	return ask[int](t, "return motionlab.frame().tick")
}

// waitTicks lets the clock run on by some ticks.
func (t *tab) waitTicks(ticks int) {
	t.Helper()
	t.await("motionlab.frame().tick >= %d", t.tick()+ticks)
}
