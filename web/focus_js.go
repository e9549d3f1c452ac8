package web

import (
	"syscall/js"

	"github.com/acmotion/motionlab/web/internal/panel"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// listenToControls repaints after any button or field has been used, and then moves the keyboard's focus.
// The panels' own handlers have run by the time that an event gets up to the document.
func (p *page) listenToControls() {
	layout := p.work.Layout
	byPointer := false // as opposed to by keyboard
	menuBefore := layout.Menu()

	listen(document, "keydown", func(js.Value) {
		byPointer = false
		menuBefore = layout.Menu()
	})
	listen(document, "pointerdown", func(e js.Value) {
		byPointer = true
		if layout.Menu() != workspace.NoMenu && isWithin(e, "canvas, .pipeline") {
			layout.CloseMenu()
			p.changed()
		}
	})

	focusMenuLater := js.FuncOf(func(js.Value, []js.Value) any {
		focusMenu()
		return nil
	})
	listen(document, "click", func(e js.Value) {
		p.changed()
		if byPointer {
			// Space must go on meaning jump, and not "press that button again".
			if isWithin(e, `button, summary, input[type="checkbox"], input[type="range"], #timeline`) {
				p.focusStage()
			}
		} else if layout.Menu() != menuBefore && !layout.Menu().IsPopup() {
			p.focusStage()
			window.Call("requestAnimationFrame", focusMenuLater) // by then Vecty has drawn the menu, if one opened
		}
	})

	listen(document, "focusout", func(e js.Value) {
		if isOn(e, textFields) {
			layout.SetTyping(false)
			p.work.Deck.EndGesture()
		}
	})
	listen(document, "focusin", func(e js.Value) {
		layout.SetTyping(isOn(e, textFields))
		if isOn(e, "#script-text") {
			// Keys now type, so the text must be the whole run, and stay so.
			p.work.Deck.Pause()
			p.work.Editor.Refresh()
			p.changed()
		}
	})
	p.on(document, "input", func(js.Value) {})
	p.on(document, "change", func(e js.Value) {
		current, isList := attributeAt(e, panel.CurrentAttribute)
		if !isList {
			return
		}
		e.Get("target").Set("value", current) // the choice may be refused; if it is not, the next render shows it
		if byPointer {
			p.focusStage()
		}
	})
	listen(document, "keyup", func(e js.Value) {
		if e.Get("key").String() == "Enter" && isWithin(e, "input[inputmode]") {
			p.focusStage() // so that the new figure can be tried at once
		}
	})
}

func focusMenu() {
	if menu := elementByID("menu"); !menu.IsNull() {
		menu.Call("focus")
	}
}

func (p *page) focusStage() {
	p.stage.element.Call("focus", map[string]any{"preventScroll": true, "focusVisible": false})
}
