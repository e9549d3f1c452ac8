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
		if p.click(closest(e, "button")); !byPointer && p.app.Menu != menu && p.app.Menu != app.MoreMenu && p.focus == "" {
			if p.focusStage(); p.app.Menu != app.NoMenu {
				p.Focus("menu")
			}
		}
	})
	listen(document, "input", func(e js.Value) { p.commit(closest(e, "["+ui.TypingAttr+"]")) })
	listen(document, "change", func(e js.Value) {
		p.commit(closest(e, ":is(input, select):not(["+ui.TypingAttr+"])"))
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

// actionOf names the handler of an element, which may be null.
func actionOf(element js.Value) (name string, ok bool) {
	if !element.Truthy() {
		return "", false
	}
	attribute := element.Call("getAttribute", ui.ActionAttr)
	return attribute.String(), attribute.Truthy()
}

func (p *page) click(button js.Value) {
	if name, ok := actionOf(button); ok {
		p.view.Click(name)
		p.changed()
	}
}

// commit hands a field's text to the handler that it was drawn with, since the
// click that commits a text may have just closed the field's menu.
func (p *page) commit(field js.Value) {
	if name, ok := actionOf(field); ok {
		if handle := p.root.node.Handler(name); handle != nil {
			handle(field.Get("value").String())
			p.changed()
		}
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
