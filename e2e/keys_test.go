package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

const forwardKey = `[data-key="0"]`

// wantCount fails the test unless the run has some words so many times.
func (t *tab) wantCount(words string, want int) {
	t.Helper()
	t.run("await settled()")
	script := t.script()
	if got := strings.Count(script, words); got != want {
		t.Errorf("got %q %d times, want %d, in:\n%s", words, got, want, script)
	}
}

func (t *tab) awaitFocus(selector string) {
	t.Helper()
	t.await("document.activeElement.matches(%s)", quoted(selector))
}

func (t *tab) focus(selector string) {
	t.Helper()
	t.await("$(%s)", quoted(selector))
	t.run("$(%s).focus()", quoted(selector))
}

// openWithKeyboardAPI opens the page in a browser whose navigator.keyboard is a JavaScript expression.
func openWithKeyboardAPI(t *testing.T, expression string) *tab {
	t.Helper()
	p := newTab(t)
	_, address := servePage(t)
	p.beforeLoad(`Object.defineProperty(navigator, "keyboard", {value: ` + expression + `})`)
	p.open(address)
	return p
}

func TestLabelsFollowTheLayoutThatTheBrowserTells(t *testing.T) {
	p := openWithKeyboardAPI(t, `{getLayoutMap: async () => new Map([["KeyW", ","], ["Comma", "w"], ["Period", "v"]])}`)
	p.shows(forwardKey, ", forward")
	p.shows(".card", "Press ,")
	p.await(`$('[data-do="tick-back"]').title == "A tick back ( W )"`)
	p.click("menu-help")
	p.shows("#menu", "W V a tick back or on")
	p.click("keymap-WASD")
	p.await(`$('[data-do="keymap-WASD"]').ariaPressed == "true"`)
	p.shows(forwardKey, ", forward")
}

func TestLabelsAreLearnedWhereTheBrowserDoesNotTell(t *testing.T) {
	for name, api := range map[string]string{
		"absent":   "undefined",
		"refusing": `{getLayoutMap: () => Promise.reject(new DOMException("not here", "SecurityError"))}`,
	} {
		t.Run(name, func(t *testing.T) {
			p := openWithKeyboardAPI(t, api)
			p.down("ShiftLeft")
			p.pressTyping("Comma", "<")
			p.up("ShiftLeft")
			p.click("menu-help")
			p.shows("#menu", ", . a tick back or on")

			p.pressTyping("KeyZ", "w")
			p.shows(forwardKey, "Z forward")
			p.shows("#menu", "W strafe-left")
		})
	}
}

func TestOneReleaseForTwoShifts(t *testing.T) {
	p := openPage(t, "")
	p.down("KeyW", "ShiftLeft", "ShiftRight")
	p.shows("#hold-key", "Shift is down")
	p.up("ShiftRight")
	p.shows("#states", "RunForward")
}

func TestSpaceJumpsWhileTheMouseHoldsAKey(t *testing.T) {
	p := openPage(t, "")
	for i, key := range []string{forwardKey, ".key:has(b):nth-child(4)"} { // the second is Shift
		at := p.centre(key)
		p.mouse(chromedp.MousePressed, at)
		p.press("Space")
		p.wantCount("down jump", i+1)
		p.mouse(chromedp.MouseReleased, at)
	}
}

func TestSpaceJumpsOnceTheUserPlays(t *testing.T) {
	p := openPage(t, "")
	p.focus(control("wave"))
	p.press("Space")
	p.wantCount("do Wave", 1)

	p.press("KeyW")
	p.press("Space")
	p.wantCount("down jump", 1)
	p.press("Enter")
	p.wantCount("do Wave", 2)

	p.press("Tab")
	p.press("ShiftLeft", "Tab")
	p.press("Space")
	p.wantCount("do Wave", 3)
	p.wantCount("down jump", 1)

	p.click("menu-rules")
	p.focus(".switches input")
	p.press("KeyW")
	p.press("Enter")
	p.await(`$(".switches input").checked`)
}

func TestSpaceDoesNotSkipAnExercise(t *testing.T) {
	for _, key := range []string{"Enter", "Space"} {
		t.Run(key, func(t *testing.T) {
			p := openPage(t, "#lesson=hold-key")
			p.focus(control("lesson-next"))
			title := ask[string](p, `return text("#lesson h2")`)
			for range 12 {
				if ask[bool](p, `await settled(); return text(%s).includes("Skip")`, quoted(control("lesson-next"))) {
					break
				}
				p.press(key)
			}
			p.shows(control("lesson-next"), "Skip")
			p.press("Space")
			p.wantCount("down jump", 1)
			p.shows("#lesson h2", title)

			p.press("Enter")
			p.await(`text("#lesson h2") != %s`, quoted(title))
		})
	}
}

func TestASecondFingerPressesButtons(t *testing.T) {
	const start, move, end = input.DispatchTouchEventTypeTouchStart, input.DispatchTouchEventTypeTouchMove,
		input.DispatchTouchEventTypeTouchEnd
	p := openPage(t, "")
	p.do(chromedp.EmulateViewport(390, 664, chromedp.EmulateTouch))
	onWave := finger{2, p.centre(control("wave"))}
	onKey := finger{1, p.centre(forwardKey)}

	p.touch(start, onKey)
	p.touch(start, onKey, onWave)
	p.touch(end, onWave)
	p.wantCount("do Wave", 1)
	p.wantCount("up forward", 0)

	// A finger that slides off the button presses nothing.
	slidOff := finger{2, p.centre("#stage")}
	p.touch(start, onKey, onWave)
	p.touch(move, onKey, slidOff)
	p.touch(end, slidOff)
	p.touch(end, onKey)
	p.wantCount("do Wave", 1)

	// The button's finger may be the first, and the two may lift together.
	p.touch(start, onWave)
	p.touch(start, onWave, onKey)
	p.touch(end, onWave, onKey)
	p.wantCount("do Wave", 2)

	// A lone finger gets the browser's click, and no other.
	p.touch(start, onWave)
	p.touch(end, onWave)
	p.await(`motionlab.text().split("do Wave").length > 3`)
	p.wantCount("do Wave", 3)
	p.wantCount("up forward", 2)
}

func TestHelpTakesTheFocusAndGivesItBack(t *testing.T) {
	p := openPage(t, "")
	p.focus(control("wave"))
	for _, closer := range []string{"Escape", "Slash"} {
		p.press("Slash")
		p.awaitFocus("#menu")
		p.press(closer)
		p.awaitFocus(control("wave"))
	}

	p.focus(control("menu-help"))
	p.press("Enter")
	p.awaitFocus("#menu")
	p.press("Tab")
	p.awaitFocus(control("close-menu"))
	p.press("Enter")
	p.awaitFocus(control("menu-help"))

	// Someone who uses the mouse expects Space to jump afterwards.
	p.click("menu-help")
	p.awaitFocus("#menu")
	p.press("Escape")
	p.awaitFocus("#stage")
}
