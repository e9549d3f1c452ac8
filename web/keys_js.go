package web

import (
	"slices"
	"strconv"
	"strings"
	"syscall/js"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/panel"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// The elements that have a use of their own for some keys.
const (
	textFields = `textarea, select, input:not([type="checkbox"], [type="range"])`
	pressables = `button, summary, input`      // Space and Enter work these
	scrollers  = `input, .tab, .menu, .menu *` // the arrows, Home and End work these
)

func (p *page) listenToKeys() {
	keyboard := p.work.Keyboard
	listen(window, "keydown", func(e js.Value) {
		if e.Get("code").Type() != js.TypeString {
			return // autofill sends key events without a code
		}
		code := workspace.Code(e.Get("code").String())
		repeat := e.Get("repeat").Bool()
		if repeat && p.pageKeys[code] && isOn(e, textFields) {
			e.Call("preventDefault") // the key was held before the field was clicked, and is not typing
			return
		}
		if e.Get("shiftKey").Bool() && isShiftedForPage(e) {
			p.shiftWasForPage()
		}
		handled := p.keyDown(e)
		if !repeat {
			p.pageKeys[code] = handled
		}
		if handled {
			e.Call("preventDefault")
			p.keyChanged()
		}
	})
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
		if keyboard.LetGo(workspace.Code(e.Get("code").String())) {
			e.Call("preventDefault")
			p.keyChanged()
		}
	})

	p.on(window, "blur", func(js.Value) { keyboard.Blur() })
	p.on(document, "visibilitychange", func(js.Value) { keyboard.Blur() })
	p.on(window, "contextmenu", func(e js.Value) {
		if _, onKeypad := onScreenKey(e); onKeypad {
			e.Call("preventDefault") // it is only a long touch
		} else {
			keyboard.Blur() // the menu will swallow the releases
		}
	})
}

// isShiftedForPage reports whether a key that came with Shift shows that Shift to be no order to walk.
func isShiftedForPage(e js.Value) bool {
	isShortcut := e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool() || e.Get("altKey").Bool()
	return isShortcut || slices.Contains([]string{"?", "+", "Tab"}, e.Get("key").String())
}

func (p *page) shiftWasForPage() {
	p.work.Deck.TakeBackShift()
	p.changed()
}

// keyDown reports whether the key was the page's to handle.
func (p *page) keyDown(e js.Value) bool {
	code := workspace.Code(e.Get("code").String())
	layout := p.work.Layout
	if code == "MetaLeft" || code == "MetaRight" {
		p.work.Keyboard.Blur() // macOS sends no release for a key while Command is down
		p.keyChanged()
	}

	inTextField := isOn(e, textFields)
	activates := code == "Space" || code == "Enter"
	scrolls := strings.HasPrefix(string(code), "Arrow") || code == "Home" || code == "End"
	control, onKeypad := onScreenKey(e)
	switch {
	case code == "Escape" && (inTextField || layout.Menu() != workspace.NoMenu):
		p.focusStage()
		layout.CloseMenu()
		return true
	case inTextField || e.Get("altKey").Bool():
		return false
	case e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool():
		return p.commandKeyDown(e)
	case e.Get("key").String() == "?":
		layout.ToggleMenu(workspace.HelpMenu)
		return true
	case activates && onKeypad:
		p.work.Keyboard.Hold(code, control)
		return true
	case activates && isOn(e, pressables), scrolls && isOn(e, scrollers):
		return false
	case (activates || scrolls) && layout.Menu().IsForReading():
		focusMenu()
		return false
	default:
		return p.work.KeyDown(code, e.Get("repeat").Bool())
	}
}

// commandKeyDown handles a key that is pressed with Ctrl or Command.
func (p *page) commandKeyDown(e js.Value) bool {
	key := strings.ToLower(e.Get("key").String())
	switch {
	case key == "z" && !e.Get("shiftKey").Bool():
		p.work.Deck.Undo()
	case key == "z" || key == "y":
		p.work.Deck.Redo()
	default:
		return false
	}
	return true
}

// listenToKeypad makes the on-screen keys work like real ones. Each finger counts as a key of its own.
func (p *page) listenToKeypad() {
	codeOf := func(e js.Value) workspace.Code {
		return workspace.Code("pointer " + strconv.Itoa(e.Get("pointerId").Int()))
	}
	listen(document, "pointerdown", func(e js.Value) {
		if control, ok := onScreenKey(e); ok && isPrimaryButton(e) {
			p.work.Keyboard.Hold(codeOf(e), control)
			p.keyChanged()
		}
	})
	onLift := func(e js.Value) {
		if p.work.Keyboard.LetGo(codeOf(e)) {
			p.keyChanged()
		}
	}
	listen(window, "pointerup", onLift)
	listen(window, "pointercancel", onLift)
}

// onScreenKey is the control of the on-screen key that an event is on, if it is on one.
func onScreenKey(e js.Value) (sim.Control, bool) {
	value, found := attributeAt(e, panel.KeyAttribute)
	if !found {
		return 0, false
	}
	number, err := strconv.Atoi(value)
	return sim.Control(number), err == nil
}
