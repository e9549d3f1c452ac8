package e2e

import (
	"testing"

	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// point is a place in the viewport, in CSS pixels.
type point struct{ X, Y float64 }

// control is the selector of the button or field that has a data-do name.
func control(name string) string {
	return `[data-do="` + name + `"]`
}

// at waits for an element, scrolls to it, and returns a point in it. Across and down are shares of its size.
func (t *tab) at(selector string, across, down float64) point {
	t.Helper()
	t.await("$(%s)", quoted(selector))
	return ask[point](t, `
		await settled();
		const element = $(%s);
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect();
		return {X: box.x + box.width*%v, Y: box.y + box.height*%v}`,
		quoted(selector), across, down)
}

func (t *tab) centre(selector string) point {
	t.Helper()
	return t.at(selector, 0.5, 0.5)
}

// mouse sends one event of the left button.
func (t *tab) mouse(kind input.DispatchMouseEventType, p point) {
	t.Helper()
	modifiers := chromedp.ButtonModifiers(t.modifiers)
	t.do(chromedp.MouseEvent(kind, p.X, p.Y, chromedp.ButtonLeft, chromedp.ClickCount(1), modifiers))
}

func (t *tab) drag(from, to point) {
	t.Helper()
	t.mouse(chromedp.MousePressed, from)
	t.mouse(chromedp.MouseMoved, to)
	t.mouse(chromedp.MouseReleased, to)
}

// finger is one touch on the screen.
type finger struct {
	id float64
	at point
}

// touch puts fingers down, moves them or lifts them. The others stay as they are.
func (t *tab) touch(kind input.DispatchTouchEventType, fingers ...finger) {
	t.Helper()
	event := input.DispatchTouchEventParams{Type: kind}
	for _, f := range fingers {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: f.at.X, Y: f.at.Y, ID: &f.id})
	}
	must(chromedp.Call(t.ctx, input.DispatchTouchEvent, event))(t)
}

func (t *tab) hover(p point) {
	t.Helper()
	t.do(chromedp.MouseEvent(chromedp.MouseMoved, p.X, p.Y))
}

// click clicks the named controls, one after another.
func (t *tab) click(names ...string) {
	t.Helper()
	for _, name := range names {
		p := t.centre(control(name))
		t.do(chromedp.MouseClickXY(p.X, p.Y))
	}
}

// clickIfShown clicks a control from a script, and does nothing if the page has no such control now.
func (t *tab) clickIfShown(name string) {
	t.Helper()
	t.run("$(%s)?.click()", quoted(control(name)))
}

// fill replaces a field's text, as a paste would.
func (t *tab) fill(name, text string) {
	t.Helper()
	t.click(name)
	t.run("$(%s).select()", quoted(control(name)))
	must(chromedp.Call(t.ctx, input.InsertText, input.InsertTextParams{Text: text}))(t)
}

// chooseFile gives the page a file, as its Open dialog would.
func (t *tab) chooseFile(name string, data []byte) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, data, 0o600))
	t.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
}

func TestDraggingWithTheRightButtonTurns(t *testing.T) {
	p := openPage(t, "")
	p.run(`addEventListener("contextmenu", e => window.menuOpened = !e.defaultPrevented)`)
	send := func(kind input.DispatchMouseEventType, across float64) {
		at := p.at("#stage", across, 0.5)
		p.do(chromedp.MouseEvent(kind, at.X, at.Y, chromedp.ButtonRight, chromedp.ClickCount(1)))
	}

	send(chromedp.MousePressed, 0.3)
	send(chromedp.MouseMoved, 0.6)
	p.await("motionlab.frame().heading > 20")
	p.await("motionlab.frame().turn_rate == 0") // though the button is still down
	send(chromedp.MouseReleased, 0.6)
	p.await("window.menuOpened === false")
}
