package web

import (
	"strconv"
	"strings"
	"syscall/js"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/app"
	"github.com/acmotion/motionlab/web/internal/view"
)

const (
	textFields = `textarea, select, input:not([type="checkbox"], [type="range"])`
	// What Space and Enter work, and what the arrows, Home and End work.
	pressables = `button, summary, input`
	scrollers  = `input, .tab, .menu, .menu *`
)

// closest is the event's target, or its nearest ancestor, that matches a selector; or null.
func closest(e js.Value, selector string) js.Value {
	if target := e.Get("target"); target.Get("closest").Truthy() {
		return target.Call("closest", selector)
	}
	return js.Null()
}

func (p *page) listenToKeys() {
	a := p.app
	listen(window, "keydown", func(e js.Value) {
		if e.Get("code").Type() != js.TypeString { // autofill sends key events without one
			return
		}
		if p.keyDown(e) {
			e.Call("preventDefault")
			p.changed()
		}
	})
	// A release counts wherever the focus has gone since the press.
	listen(window, "keyup", func(e js.Value) {
		if a.LetGo(app.Code(e.Get("code").String())) {
			e.Call("preventDefault")
			p.changed()
		}
	})
	p.on(window, "blur", func(js.Value) { a.Blur() })
	p.on(window, "contextmenu", func(e js.Value) {
		if closest(e, "["+view.KeyAttr+"]").Truthy() {
			e.Call("preventDefault") // a long touch
		} else {
			a.Blur() // the menu will swallow the releases
		}
	})
	p.on(document, "visibilitychange", func(js.Value) { a.Blur() })

	pointer := func(e js.Value) app.Code { return app.Code("pointer " + e.Get("pointerId").String()) }
	listen(document, "pointerdown", func(e js.Value) {
		if c, ok := onScreenKey(e); ok && e.Get("button").Int() == 0 {
			a.Hold(pointer(e), c)
			p.changed()
		}
	})
	for _, end := range []string{"pointerup", "pointercancel"} {
		listen(window, end, func(e js.Value) {
			if a.LetGo(pointer(e)) {
				p.changed()
			}
		})
	}
}

func onScreenKey(e js.Value) (sim.Control, bool) {
	key := closest(e, "["+view.KeyAttr+"]")
	if !key.Truthy() {
		return 0, false
	}
	n, err := strconv.Atoi(key.Call("getAttribute", view.KeyAttr).String())
	return sim.Control(n), err == nil
}

// keyDown reports whether the key was the page's to handle.
func (p *page) keyDown(e js.Value) bool {
	a, code, repeat := p.app, app.Code(e.Get("code").String()), e.Get("repeat").Bool()
	focused := func(selector string) bool {
		return e.Get("target").Get("matches").Truthy() && e.Get("target").Call("matches", selector).Bool()
	}
	command := e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool()
	if strings.HasPrefix(string(code), "Meta") {
		a.Blur() // macOS sends no release for a key while Command is down
		p.changed()
	}
	c, onScreen := onScreenKey(e)
	switch activates := code == "Space" || code == "Enter"; {
	case code == "Escape" && (focused(textFields) || a.Menu != app.NoMenu):
		p.focusStage()
		a.Menu = app.NoMenu
		return true
	case focused(textFields) || e.Get("altKey").Bool():
		return false
	case command:
		return p.undoKey(strings.ToLower(e.Get("key").String()), e.Get("shiftKey").Bool())
	case e.Get("key").String() == "?":
		a.Toggle(app.HelpMenu)
		return true
	case activates && onScreen:
		a.Hold(code, c)
		return true
	case activates && focused(pressables), focused(scrollers) && (strings.HasPrefix(string(code), "Arrow") || code == "Home" || code == "End"):
		return false
	}
	return a.KeyDown(code, repeat)
}

func (p *page) undoKey(key string, shift bool) bool {
	switch {
	case key == "z" && !shift:
		p.app.Deck.Undo()
	case key == "z" || key == "y":
		p.app.Deck.Redo()
	default:
		return false
	}
	return true
}
