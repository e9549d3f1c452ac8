package web

import (
	"syscall/js"

	"github.com/acmotion/motionlab/web/internal/app"
	"github.com/acmotion/motionlab/web/internal/ui"
)

// listenToControls serves every button and field from a few listeners on the document.
func (p *page) listenToControls() {
	byPointer := false // rather than by keyboard
	listen(document, "keydown", func(js.Value) { byPointer = false })
	listen(document, "pointerdown", func(e js.Value) {
		byPointer = true
		if p.app.Menu != app.NoMenu && closest(e, "canvas, .pipeline").Truthy() {
			p.app.Menu = app.NoMenu
			p.changed()
		}
	})
	listen(document, "click", func(e js.Value) {
		menu := p.app.Menu
		// Space must go on meaning jump, not "press that button again".
		if byPointer && closest(e, `button, summary, input[type="checkbox"], input[type="range"], #timeline`).Truthy() {
			p.focusStage()
		}
		if p.dispatch(closest(e, "button")); !byPointer && p.app.Menu != menu && p.app.Menu != app.MoreMenu && p.focus == "" {
			if p.focusStage(); p.app.Menu != app.NoMenu {
				p.Focus("menu")
			}
		}
	})
	listen(document, "input", func(e js.Value) { p.dispatch(closest(e, "["+ui.TypingAttr+"]")) })
	listen(document, "change", func(e js.Value) {
		p.dispatch(closest(e, ":is(input, select):not(["+ui.TypingAttr+"])"))
		if byPointer && closest(e, "select").Truthy() {
			p.focusStage()
		}
	})
	listen(document, "keyup", func(e js.Value) {
		if e.Get("key").String() == "Enter" && closest(e, `input[inputmode]`).Truthy() {
			p.focusStage() // so that the new figure can be tried at once
		}
	})

	p.tip.element = document.Call("getElementById", "tip")
	for _, event := range []string{"pointerover", "focusin"} {
		listen(document, event, func(e js.Value) {
			p.tip.explain(closest(e, "["+ui.TermAttr+"]"))
			lightTwins(closest(e, "["+ui.TwinAttr+"]"))
		})
	}
	listen(document, "keydown", func(js.Value) { p.tip.hide() })
}

// dispatch calls the handler of an element, which may be null.
func (p *page) dispatch(element js.Value) {
	if !element.Truthy() || !element.Call("hasAttribute", ui.ActionAttr).Bool() {
		return
	}
	if handle := p.root.node.Handler(element.Call("getAttribute", ui.ActionAttr).String()); handle != nil {
		handle(element.Get("value").String())
		p.changed()
	}
}

func (p *page) focusStage() {
	p.stage.element.Call("focus", map[string]any{"preventScroll": true, "focusVisible": false})
}

func (p *page) Focus(id string) {
	p.focus = id
	p.changed()
}

func (p *page) moveFocus() {
	if element := document.Call("getElementById", p.focus); element.Truthy() {
		element.Call("focus")
		if element.Get("select").Truthy() {
			element.Call("select")
		}
	}
	p.focus = ""
}
