package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

const onePress = "1 down forward\n2 up forward\n6 end\n"

// typeLetters presses the key of each letter.
func (t *tab) typeLetters(letters string) {
	t.Helper()
	for _, letter := range strings.ToUpper(letters) {
		t.press("Key" + string(letter))
	}
}

func (t *tab) fieldHolds(name, want string) {
	t.Helper()
	t.await("$(%s).value == %s", quoted(control(name)), quoted(want))
}

// chooseInEditMenu gives the browser a command of its Edit menu, with no key that the page could know.
func (t *tab) chooseInEditMenu(command string) {
	t.Helper()
	event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Commands: []string{command}}
	must(chromedp.Call(t.ctx, input.DispatchKeyEvent, event))(t)
}

// wantScript fails the test unless the run's text is as given, once the page has had time to change it.
func (t *tab) wantScript(want string) {
	t.Helper()
	t.run("await settled()")
	if got := t.script(); got != want {
		t.Errorf("the script is\n%s\nwant\n%s", got, want)
	}
}

func TestUndoInTheScriptIsTheRuns(t *testing.T) {
	p := openPage(t, "")
	p.click("tab-script")
	p.fill("script", "0 tap jump\n")
	p.fill("script", "0 do Wave\n")
	p.load(onePress)
	opened := p.script()
	p.click("script")
	p.press("ControlLeft", "KeyZ")
	p.chooseInEditMenu("undo")
	p.wantScript(opened)
	p.fieldHolds("script", onePress)

	p.run(`$("#script-text").setSelectionRange(2, 6)`)
	p.typeLetters("oops")
	p.shows("#script-error", "oops")
	p.chooseInEditMenu("undo")
	p.fieldHolds("script", onePress)
	p.await(`$("#script-text").selectionStart == 6`)
	p.press("ControlLeft", "ShiftLeft", "KeyZ")
	p.shows("#script-error", "oops")
}

func TestEscapeCancelsAFieldAndTheKeysWait(t *testing.T) {
	p := openPage(t, "")
	p.load("title Old\nnote Kept\n" + onePress)
	original := p.script()
	cancel := func(field, typed string) {
		t.Helper()
		p.await("$(%s)", quoted(control(field)))
		before := ask[string](p, "await settled(); return $(%s).value", quoted(control(field)))
		p.fill(field, typed)
		p.press("Escape")
		p.typeLetters("wd")
		p.await("[undefined, %s].includes($(%s)?.value)", quoted(before), quoted(control(field)))
		p.wantScript(original)
	}

	p.click("menu-share")
	cancel("title", "New")
	cancel("note", "New")
	cancel("share-base", "https://example.org/")
	p.click("menu-character")
	cancel("set-run-skill", "300")
	p.click("menu-lessons", "add-step")
	cancel("step-text", "New")
	p.click("event-on")
	cancel("press-from", "5")

	p.press("Escape", "KeyC")
	p.scriptHas("down strafe-right")
}

func TestEscapeCancelsARename(t *testing.T) {
	p := openPage(t, "")
	for i, title := range []string{"First", "Second"} {
		p.click("menu-open", "new", "tab-script")
		p.fill("script", "title "+title+"\n"+onePress)
		p.awaitKeptRuns(i + 1)
	}
	p.click("menu-open", "run-1", "menu-open")
	original := p.script()
	for _, button := range []string{"rename-0", "rename-1"} { // the second is the open run
		p.click(button)
		p.awaitFocus("#new-title")
		for _, letter := range "wad" {
			p.typeLetters(string(letter))
			p.run("await settled()")
		}
		p.fieldHolds("new-title", "wad")
		p.press("Escape")
		p.typeLetters("wd")
		p.await(`!$("#new-title") && /First/.test(text("#runs")) && /Second/.test(text("#runs"))`)
		p.wantScript(original)
	}
}

func TestPinSelectsTheValue(t *testing.T) {
	p := openPage(t, "")
	p.load("# ünïcödé 🙂\n" + onePress)
	p.seek(45)
	p.click("interp.forward", "pin")
	p.awaitFocus("#script-text")
	p.typeLetters("ready")
	p.await(`$("#script-text").value.includes("expect interp.forward ready\n2 up forward")`)
}

func TestKeysPlayAfterAListIsLeftAsItWas(t *testing.T) {
	p := openPage(t, "")
	p.click("menu-more", "menu-motions", "choose-stance")
	p.await(`$("select:open")`)
	p.press("Enter")
	p.await(`!$("select:open")`)
	p.typeLetters("wd")
	p.scriptHas("down forward", "down turn-right")
	p.fieldHolds("choose-stance", "NonCombat")

	// By keyboard, the arrows work the list until the user plays.
	p.press("Tab")
	p.focus(control("speed"))
	p.sendKeyAs(input.DispatchKeyEventTypeKeyDown, "ArrowUp", keyInfo{name: "ArrowUp", virtualKey: 38}, false)
	p.fieldHolds("speed", "0.5×")
	p.press("KeyC")
	p.press("ArrowDown")
	p.scriptHas("down strafe-right", "down backward")
}

func TestARefusedTickShowsTheOneInForce(t *testing.T) {
	p := openPage(t, "")
	p.load(onePress)
	p.click("event-on")
	p.fill("press-to", "10")
	p.press("Enter")
	p.shows("#notice", "cannot end before its start")
	p.fieldHolds("press-to", "60")
	p.fill("press-from", "90")
	p.press("Enter")
	p.fieldHolds("press-to", "120")
}
