package web

import (
	"slices"
	"strings"
	"syscall/js"

	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/steering"
)

// The elements that have a use of their own for some keys.
const (
	textFields = `textarea, input:not([type="checkbox"], [type="range"])`
	openLists  = `select:is(:open)`                        // ":is" lets a browser that does not know ":open" accept it
	pressables = `button, summary, input[type="checkbox"]` // Space and Enter work these
	scrollers  = `input, .tab, .menu, .menu *`             // the arrows, Home and End work these
)

func (p *page) listenToKeys() {
	keyboard := p.work.Keyboard
	p.listenForKeyLabels()
	listen(window, "keydown", p.onKeyDown)
	// These go first, so that what the pointer does is done to the run without that Shift.
	for _, eventType := range []string{"pointerdown", "wheel"} {
		listenFirst(window, eventType, func(e js.Value) {
			if e.Get("shiftKey").Bool() && !isWithin(e, ".dock") {
				p.shiftWasForPage()
			}
		})
	}
	// A release counts wherever the focus has gone since the press.
	listen(window, "keyup", func(e js.Value) {
		wasHolding := keyboard.LetGo(codeOf(e))
		if strings.HasPrefix(string(codeOf(e)), "Shift") && !e.Get("shiftKey").Bool() {
			wasHolding = keyboard.LetGoOfShift() || wasHolding
		}
		if wasHolding {
			e.Call("preventDefault")
			p.keyChanged()
		}
	})

	p.on(window, "blur", func(js.Value) { keyboard.Blur() })
	p.on(document, "visibilitychange", func(js.Value) { keyboard.Blur() })
	p.on(window, "contextmenu", func(e js.Value) {
		if _, onKeypad := onScreenKey(e); onKeypad || p.skipsContextMenu {
			e.Call("preventDefault") // it is only a long touch, or a turn by mouse
			p.skipsContextMenu = false
		} else {
			keyboard.Blur() // the menu will swallow the releases
		}
	})
}

func (p *page) onKeyDown(e js.Value) {
	if !hasCode(e) {
		return
	}
	code := codeOf(e)
	repeat := e.Get("repeat").Bool()
	if repeat && p.pageKeys[code] && isOn(e, textFields) {
		e.Call("preventDefault") // the key was held before the field was clicked, and is not typing
		return
	}
	if code == "Tab" || code == "Enter" || code == "NumpadEnter" {
		p.work.Keyboard.Resume()
	}
	if e.Get("shiftKey").Bool() && isShiftedForPage(e) {
		p.shiftWasForPage()
	}
	menuBefore := p.work.Layout.Menu()
	handled := p.keyDown(e)
	if !repeat {
		p.pageKeys[code] = handled
	}
	if !handled {
		return
	}
	e.Call("preventDefault")
	p.keyChanged()
	if p.work.Layout.Menu() != menuBefore {
		p.followMenuByKeyboard(true)
	}
}

// hasCode is false for the key events that autofill sends.
func hasCode(e js.Value) bool { return e.Get("code").Type() == js.TypeString }

func codeOf(e js.Value) steering.Code { return steering.Code(e.Get("code").String()) }

func isShortcut(e js.Value) bool {
	return e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool() || e.Get("altKey").Bool()
}

// isShiftedForPage reports whether a key that came with Shift shows that Shift to be no order to walk.
func isShiftedForPage(e js.Value) bool {
	return isShortcut(e) || slices.Contains([]string{"?", "+", "Tab"}, e.Get("key").String())
}

func (p *page) shiftWasForPage() {
	p.work.Deck.TakeBackShift()
	p.changed()
}

// keyDown reports whether the key was the page's to handle.
func (p *page) keyDown(e js.Value) bool {
	code := codeOf(e)
	repeat := e.Get("repeat").Bool()
	shown := p.work.Layout
	if code == "MetaLeft" || code == "MetaRight" {
		p.work.Keyboard.Blur() // macOS sends no release for a key while Command is down
		p.keyChanged()
	}

	activates := code == "Space" || code == "Enter"
	scrolls := strings.HasPrefix(string(code), "Arrow") || code == "Home" || code == "End"
	control, onKeypad := onScreenKey(e)
	switch {
	case e.Get("isComposing").Bool(), e.Get("altKey").Bool(), isOn(e, openLists):
		return false
	case code == "Escape":
		return repeat || p.escape(e)
	case e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool():
		return p.commandKeyDown(e)
	case isOn(e, textFields), (activates || scrolls) && isOn(e, "select") && listTakes(e):
		return false
	case e.Get("key").String() == "?":
		if !repeat {
			shown.ToggleMenu(layout.HelpMenu)
		}
		return true
	case code == "Space" && p.spaceJumps(e):
		return p.play(e)
	case activates && onKeypad:
		if !repeat {
			p.work.Keyboard.Hold(code, control)
		}
		return true
	case code == "Enter" && isOn(e, `input[type="checkbox"]`):
		e.Get("target").Call("click") // the browser would do so only for Space, which may mean jump
		return true
	case activates && isOn(e, pressables), scrolls && isOn(e, scrollers):
		return false
	case (activates || scrolls) && shown.Menu().IsForReading():
		focusMenu()
		return false
	default:
		return p.play(e)
	}
}

// listTakes reports whether an arrow or Space is for the closed list that has the focus. It is not
// once the user has played, nor for one who came to the list by pointer.
func listTakes(e js.Value) bool {
	return !focus.byPointer && !e.Get("target").Equal(focus.playedOn)
}

// escape cancels a field or a form, or else closes the menu. With neither, the key is the workspace's.
func (p *page) escape(e js.Value) bool {
	if p.cancelEntry(e) {
		return true
	}
	inMenu := p.work.Layout.Menu() != layout.NoMenu
	if !inMenu && !isOn(e, textFields) {
		return p.play(e)
	}
	p.focusStage()
	p.work.Layout.CloseMenu()
	p.work.Keyboard.Resume()
	return true
}

// play passes a key to the workspace, and reports whether it was one of the page's.
func (p *page) play(e js.Value) bool {
	repeat := e.Get("repeat").Bool()
	if isOn(e, "select") && focus.byPointer {
		p.focusStage() // or a key that is not the page's would choose an option
	}
	handled := p.work.KeyDown(codeOf(e), repeat)
	if handled && !repeat && p.work.Keyboard.IsMoving() {
		focus.playedOn = e.Get("target")
	}
	return handled
}

// spaceJumps reports whether the user is playing, so that Space must not press the button that has the focus.
// Enter still does, and so does Space once the focus has been moved on.
func (p *page) spaceJumps(e js.Value) bool {
	return p.work.Keyboard.IsMoving() ||
		e.Get("target").Equal(focus.playedOn) ||
		p.work.Lesson.InExercise() && isWithin(e, "#lesson")
}

// commandKeyDown handles a key that is pressed with Ctrl or Command.
func (p *page) commandKeyDown(e js.Value) bool {
	key := strings.ToLower(e.Get("key").String())
	switch {
	case key == "z" && !e.Get("shiftKey").Bool():
		p.undo()
	case key == "z" || key == "y":
		p.redo()
	default:
		return false
	}
	return true
}
