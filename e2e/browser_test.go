package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/acmotion/motionlab/internal/devserver"
	"github.com/acmotion/motionlab/internal/devserver/site"
	"github.com/acmotion/motionlab/internal/testkit"
)

var built = sync.OnceValues(func() (site.Files, error) { return site.Build(context.Background(), site.Checkout(".")) })

func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// serve starts the real dev server's handler on the built page.
func serve(tb testing.TB) (s *devserver.Server, address string) {
	tb.Helper()
	s = devserver.New("127.0.0.1", "")
	s.Publish(must(built())(tb), nil)
	address = serveWith(tb, s)
	tb.Cleanup(s.Close)
	return s, address
}

func serveWith(tb testing.TB, handler http.Handler) string {
	tb.Helper()
	web := httptest.NewServer(handler)
	tb.Cleanup(web.Close)
	return web.URL + "/"
}

func findChromium() string {
	for _, name := range []string{os.Getenv("MOTIONLAB_CHROMIUM"), "chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// tab is one page of a browser of the test's own. Any console error fails the test.
type tab struct {
	testing.TB
	ctx       context.Context
	modifiers chromedp.Modifier

	mu       sync.Mutex
	messages []chromedp.ConsoleMessage
	noisy    bool // errors are expected
}

func newTab(tb testing.TB) *tab {
	tb.Helper()
	path := findChromium()
	if path == "" {
		testkit.Missing(tb, "no Chromium was found for the browser tests; put it on the PATH, or name it in MOTIONLAB_CHROMIUM")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	tb.Cleanup(stop)
	return attach(allocator, tb)
}

// sibling opens a second tab of the same browser.
func (t *tab) sibling() *tab { return attach(t.ctx, t.TB) }

func attach(parent context.Context, tb testing.TB) *tab {
	tb.Helper()
	ctx, stop := chromedp.NewContext(parent)
	t := &tab{TB: tb, ctx: ctx}
	t.resize(1440, 900)
	must(chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}))(tb)
	console := chromedp.Console(ctx)
	go func() {
		for message, err := range console {
			if err != nil {
				return // the tab has closed
			}
			t.mu.Lock()
			t.messages = append(t.messages, message)
			t.mu.Unlock()
		}
	}()
	tb.Cleanup(func() {
		// The page logs nothing, so even a plain line is a fault: a panic arrives as many.
		messages := slices.DeleteFunc(t.console(), func(m chromedp.ConsoleMessage) bool {
			return t.noisy || m.Type != chromedp.ConsoleError && m.Type != chromedp.ConsoleLog && !m.IsException()
		})
		for _, m := range messages[:min(len(messages), 40)] {
			tb.Errorf("in the console: %s", m.Text)
		}
		_ = chromedp.Cancel(ctx) // it waits for the browser, where stop would not
		stop()
	})
	return t
}

func (t *tab) console() []chromedp.ConsoleMessage {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.messages
}

// openPage starts a server and a browser, and waits for the page.
func openPage(tb testing.TB, fragment string) *tab {
	tb.Helper()
	_, address := serve(tb)
	return newTab(tb).open(address + fragment)
}

func (t *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	check(t, chromedp.Do(t.ctx, actions...))
}

func (t *tab) resize(width, height int64) { t.do(chromedp.EmulateViewport(width, height)) }

func (t *tab) open(address string) *tab {
	t.Helper()
	t.do(chromedp.Navigate(address))
	t.await("window.motionlab")
	t.run("await motionlab.ready")
	return t
}

func (t *tab) reload() {
	t.Helper()
	t.run("window.old = true")
	t.do(chromedp.Reload())
	t.await("!window.old && window.motionlab?.frame")
}

// beforeLoad runs a script ahead of the page's own, from the next load on.
func (t *tab) beforeLoad(script string) {
	must(chromedp.Call(t.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script}))(t)
}

const prelude = `const $ = (s) => document.querySelector(s), text = (s) => ($(s)?.innerText ?? "").replace(/\s+/g, " "), ` +
	`painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));`

// ask runs the body of an async function in the page.
func ask[T any](t *tab, format string, args ...any) T {
	t.Helper()
	script := "(async () => {" + prelude + fmt.Sprintf(format, args...) + "})()"
	return must(chromedp.Run(t.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise)))(t)
}

func (t *tab) run(format string, args ...any) {
	t.Helper()
	ask[bool](t, format+"; return true", args...)
}

func quoted(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

// await waits for a condition, through any reload.
func (t *tab) await(format string, args ...any) {
	t.Helper()
	condition := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if holds, _ := chromedp.Run(t.ctx, chromedp.Evaluate[bool]("(() => {"+prelude+"return !!("+condition+")})()")); holds {
			return
		}
	}
	t.Fatalf("never true: %s\nthe page says: %.1500s", condition, ask[string](t, `return text("body")`))
}

// shows waits until an element's text contains something.
func (t *tab) shows(selector, want string) {
	t.Helper()
	t.await("text(%s).includes(%s)", quoted(selector), quoted(want))
}

func (t *tab) load(source string) { t.run("motionlab.load(%s); await painted()", quoted(source)) }
func (t *tab) seek(tick int)      { t.run("motionlab.seek(%d); await painted()", tick) }
func (t *tab) script() string     { return ask[string](t, "return motionlab.text()") }
func (t *tab) tick() int          { return ask[int](t, "return motionlab.frame().tick") }

// wait lets the clock run on by some ticks.
func (t *tab) wait(ticks int) { t.await("motionlab.frame().tick >= %d", t.tick()+ticks) }

var keyNames = map[string]string{"Space": " ", "ShiftLeft": "Shift", "ControlLeft": "Control", "Slash": "?"}

func (t *tab) key(kind input.DispatchKeyEventType, code string, repeat bool) {
	t.Helper()
	if bit := map[string]chromedp.Modifier{"ShiftLeft": chromedp.ModifierShift, "ControlLeft": chromedp.ModifierCtrl}[code]; kind == input.DispatchKeyEventTypeKeyUp {
		t.modifiers &^= bit
	} else {
		t.modifiers |= bit
	}
	event := input.DispatchKeyEventParams{Type: kind, Code: code, Key: code, Modifiers: int64(t.modifiers), AutoRepeat: &repeat}
	if letter, ok := strings.CutPrefix(code, "Key"); ok {
		event.Key, event.WindowsVirtualKeyCode = strings.ToLower(letter), int64(letter[0])
	} else if name, ok := keyNames[code]; ok {
		event.Key = name
	}
	event.WindowsVirtualKeyCode += map[string]int64{"Tab": 9, "Enter": 13, "Space": 32}[code]
	if kind == input.DispatchKeyEventTypeKeyDown && t.modifiers&chromedp.ModifierCtrl == 0 && (len(event.Key) == 1 || code == "Enter") {
		event.Text = strings.Replace(event.Key, "Enter", "\r", 1)
	}
	must(chromedp.Call(t.ctx, input.DispatchKeyEvent, event))(t)
}

func (t *tab) down(codes ...string) {
	for _, code := range codes {
		t.key(input.DispatchKeyEventTypeKeyDown, code, false)
	}
}

func (t *tab) up(codes ...string) {
	for _, code := range codes {
		t.key(input.DispatchKeyEventTypeKeyUp, code, false)
	}
}

// press holds the keys together, and lets them go.
func (t *tab) press(codes ...string) {
	t.down(codes...)
	t.up(codes...)
}

// toggle presses a key that is not among the held ones, or releases one that is.
func (t *tab) toggle(held map[string]bool, code string) {
	if held[code] = !held[code]; held[code] {
		t.down(code)
	} else {
		t.up(code)
	}
}

type point struct{ X, Y float64 }

// at is a point in an element, by shares of its size.
func (t *tab) at(selector string, across, down float64) point {
	t.Helper()
	t.await("$(%s)", quoted(selector))
	return ask[point](t, `await painted(); const e = $(%s); e.scrollIntoView({block: "nearest"}); const b = e.getBoundingClientRect();
		return {X: b.x + b.width*%v, Y: b.y + b.height*%v}`, quoted(selector), across, down)
}

func (t *tab) mouse(kind input.DispatchMouseEventType, p point) {
	t.do(chromedp.MouseEvent(kind, p.X, p.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func (t *tab) drag(from, to point) {
	t.mouse(chromedp.MousePressed, from)
	t.mouse(chromedp.MouseMoved, to)
	t.mouse(chromedp.MouseReleased, to)
}

func (t *tab) hover(p point) { t.do(chromedp.MouseEvent(chromedp.MouseMoved, p.X, p.Y)) }

func action(name string) string { return `[data-do="` + name + `"]` }

func (t *tab) click(names ...string) {
	t.Helper()
	for _, name := range names {
		p := t.at(action(name), 0.5, 0.5)
		t.do(chromedp.MouseClickXY(p.X, p.Y))
	}
}

// fill replaces a field's text, as a paste would.
func (t *tab) fill(name, text string) {
	t.Helper()
	t.click(name)
	t.run("$(%s).select()", quoted(action(name)))
	must(chromedp.Call(t.ctx, input.InsertText, input.InsertTextParams{Text: text}))(t)
}

// choose gives the page a file, as its Open dialog would.
func (t *tab) choose(name string, data []byte) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, data, 0o600))
	t.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
}

func contains(tb testing.TB, text string, wants ...string) {
	tb.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			tb.Errorf("no %q in:\n%.2000s", want, text)
		}
	}
}
