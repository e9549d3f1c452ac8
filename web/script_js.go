package web

import (
	"slices"
	"strings"
	"syscall/js"

	"github.com/acmotion/motionlab/web/internal/editor"
	"github.com/acmotion/motionlab/web/internal/panel"
)

// The script's text area holds only a window of a long text; see [editor.View].
// The browser does the editing, and this file does what needs the rest of the text.

// longPaste is the size in bytes above which pasted text is not put in the text area, which would lay it all out.
const longPaste = 2000

func (p *page) listenToScript() {
	// onScript gives the handler an up-to-date view, and then shows what it has changed.
	onScript := func(eventType string, handle func(e js.Value)) {
		listen(document, eventType, func(e js.Value) {
			if isOn(e, scriptField) {
				p.work.Editor.Refresh()
				p.changeScriptView(func() { handle(e) })
			}
		})
	}
	onScript("keydown", p.onScriptKey)
	onScript("beforeinput", p.beforeScriptInput)
	onScript("copy", func(e js.Value) { p.copyPastWindow(e) })
	onScript("cut", func(e js.Value) {
		if p.copyPastWindow(e) {
			p.replaceInScript("")
		}
	})
	onScript("dragstart", p.refusePastWindow)

	p.listenToScriptInput()
	listenFirst(document, "scroll", func(e js.Value) { // the event does not bubble
		if isOn(e, panel.ScriptBox) {
			p.changeScriptView(func() {})
		}
	})
	listen(document, "click", func(e js.Value) {
		if number := closest(e, "["+panel.LineAttribute+"]"); !number.IsNull() {
			p.work.Editor.GoTo(window.Call("Number", number.Call("getAttribute", panel.LineAttribute)).Int())
			p.changed()
		}
	})
}

func (p *page) listenToScriptInput() {
	listen(document, "input", func(e js.Value) {
		if !isOn(e, scriptField) {
			return
		}
		field := e.Get("target")
		if e.Get("isTrusted").Bool() {
			anchor, caret := panel.SelectionOf(field)
			p.work.Editor.Edit(field.Get("value").String(), anchor, caret)
		} else {
			p.work.Editor.Type(field.Get("value").String()) // a program has set the value, and means the whole script
		}
		panel.ShowScript(p.scriptView())
		p.changed()
	})
}

func (p *page) scriptView() *editor.View { return p.work.Editor.View() }

// changeScriptView reads the selection and the scroll position, makes a change, and shows the result at once.
func (p *page) changeScriptView(change func()) {
	view := p.scriptView()
	top, height := view.InView()
	panel.ReadScript(view)
	change()
	panel.ShowScript(view)
	if newTop, newHeight := view.InView(); newTop != top || newHeight != height {
		p.changed()
	}
}

func (p *page) onScriptKey(e js.Value) {
	if !hasCode(e) || e.Get("isComposing").Bool() {
		return
	}
	view := p.scriptView()
	key := e.Get("key").String()
	withShift := e.Get("shiftKey").Bool()
	switch {
	case key == "Enter" && isShortcut(e):
		e.Call("preventDefault")
		p.work.Editor.GoTo(view.CaretLine())
		p.changed()
	case key == "PageUp" && !isShortcut(e): // the browser would go by the text area's height
		e.Call("preventDefault")
		view.Page(-1, withShift)
	case key == "PageDown" && !isShortcut(e):
		e.Call("preventDefault")
		view.Page(1, withShift)
	case strings.HasPrefix(key, "Arrow") || key == "Home" || key == "End":
		if _, isPastWindow := view.Selection(); isPastWindow && !withShift {
			view.TurnSelection(slices.Contains([]string{"ArrowUp", "ArrowLeft", "Home"}, key))
		}
		view.ShowCaret()
		p.followCaretSoon()
	}
}

// followCaretSoon shows the caret once the browser has moved it, which may be to the far end of the text.
func (p *page) followCaretSoon() {
	var callback js.Func
	callback = listener(func(js.Value) {
		callback.Release()
		p.changeScriptView(p.scriptView().ShowCaret)
	})
	window.Call("requestAnimationFrame", callback)
}

func (p *page) beforeScriptInput(e js.Value) {
	data := e.Get("data")
	switch {
	case e.Get("defaultPrevented").Bool():
		// It was undo or redo.
	case e.Get("inputType").String() == "insertFromDrop":
		p.refusePastWindow(e)
	case data.Truthy() && len(data.String()) > longPaste && e.Get("cancelable").Bool():
		e.Call("preventDefault")
		p.replaceInScript(data.String())
	default:
		p.scriptView().ShowCaret()
	}
}

// refusePastWindow is for dragging text, which would move only the part of the selection that the text area has.
func (p *page) refusePastWindow(e js.Value) {
	if _, isPastWindow := p.scriptView().Selection(); isPastWindow {
		e.Call("preventDefault")
	}
}

// copyPastWindow copies the selection if the text area lacks some of it, and reports whether it did.
func (p *page) copyPastWindow(e js.Value) bool {
	selected, isPastWindow := p.scriptView().Selection()
	if isPastWindow {
		e.Call("preventDefault")
		e.Get("clipboardData").Call("setData", "text/plain", selected)
	}
	return isPastWindow
}

// replaceInScript replaces the selection, as an undo step of its own.
func (p *page) replaceInScript(text string) {
	p.work.Keyboard.Suspend()
	p.work.Deck.SplitTyping()
	p.work.Editor.Replace(text)
	p.work.Deck.SplitTyping()
	p.changed()
}
