package web

import (
	"syscall/js"

	"github.com/acmotion/motionlab/web/internal/layout"
)

// focus is what is remembered about the document's one focus.
var focus struct {
	playedOn   js.Value // the element that has it, if a movement key has been pressed since it got it
	beforeMenu js.Value // the element that had it when the keyboard opened the menu
	byPointer  bool     // the pointer has been used since Tab last was
}

// listenToControls repaints after any button or field has been used, and then moves the keyboard's focus.
// The panels' own handlers have run by the time that an event gets up to the document.
func (p *page) listenToControls() {
	shown := p.work.Layout
	byPointer := false // as opposed to by keyboard
	menuBefore := shown.Menu()

	listenFirst(window, "keydown", func(e js.Value) {
		byPointer = false
		if e.Get("key").String() == "Tab" {
			focus.byPointer = false
		}
	})
	listenFirst(window, "click", func(js.Value) { menuBefore = shown.Menu() })
	listen(document, "pointerdown", func(e js.Value) {
		byPointer = true
		focus.byPointer = true
		p.work.Keyboard.Resume()
		if shown.Menu() != layout.NoMenu && isWithin(e, "canvas, .cards, .pipeline") {
			shown.CloseMenu()
			p.changed()
		}
	})
	listen(document, "click", func(e js.Value) {
		p.changed()
		menuChanged := shown.Menu() != menuBefore
		if byPointer || e.Get("detail").Int() > 0 {
			p.followPointer(e, menuChanged)
		} else if menuChanged {
			p.followMenuByKeyboard(isWithin(e, `[data-do="close-menu"], [data-do^="menu-"]`))
		}
	})

	listen(document, "focusin", func(e js.Value) {
		if !e.Get("target").Equal(focus.playedOn) {
			focus.playedOn = js.Undefined()
		}
	})
	listen(document, "change", func(e js.Value) {
		if byPointer && isOn(e, "select") {
			p.focusStage()
		}
	})
}

// followPointer moves the focus after a click.
func (p *page) followPointer(e js.Value, menuChanged bool) {
	// Space must go on meaning jump, and not "press that button again".
	if isWithin(e, `button, summary, input[type="checkbox"], input[type="range"], #timeline`) {
		p.focusStage()
	}
	if menuChanged {
		focus.beforeMenu = js.Undefined()
		if p.work.Layout.Menu().IsForReading() {
			focusMenuOnceDrawn()
		}
	}
}

// followMenuByKeyboard moves the focus into a menu that has opened, or out of one that has closed.
// It goes back to where it was if the menu was only dismissed, and to the stage if something in it was chosen.
func (p *page) followMenuByKeyboard(dismissed bool) {
	active := document.Get("activeElement")
	switch p.work.Layout.Menu() {
	case layout.PressMenu, layout.LanesMenu:
		focus.beforeMenu = active // its choices come next after their button, so Tab reaches them
	case layout.NoMenu:
		p.focusStage()
		if dismissed && focus.beforeMenu.Truthy() {
			focus.beforeMenu.Call("focus") // this does nothing if the element has gone
		}
		focus.beforeMenu = js.Undefined()
	default:
		if !active.Call("matches", "#menu, #menu *").Bool() {
			focus.beforeMenu = active
		}
		focusMenuOnceDrawn()
	}
}

// focusMenuOnceDrawn is called after the page has been asked to render, so that Vecty goes first in the next frame.
func focusMenuOnceDrawn() { window.Call("requestAnimationFrame", focusMenuCallback) }

var focusMenuCallback = listener(func(js.Value) { focusMenu() })

func focusMenu() {
	if menu := elementByID("menu"); !menu.IsNull() {
		menu.Call("focus", map[string]any{"preventScroll": true})
	}
}

func (p *page) focusStage() {
	p.stage.element.Call("focus", map[string]any{"preventScroll": true, "focusVisible": false})
}
