package web

import (
	"slices"
	"syscall/js"

	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/panel"
)

// This file has what all text fields share: Esc, undo, and keeping what is typed from being played.

const (
	scriptField = "#script-text"
	runFields   = "[" + panel.RunAttribute + "]"
	forms       = "form, #step-form"
)

// entry is the text field that has the focus.
var entry struct {
	field  js.Value // undefined if there is none
	before string   // its text when it got the focus
}

func (p *page) listenToFields() {
	listen(document, "focusin", p.onFocusIn)
	listen(document, "focusout", func(e js.Value) {
		// A field stays the active element while the user is in another window.
		if isOn(e, textFields) && !e.Get("target").Equal(document.Get("activeElement")) {
			entry.field = js.Undefined()
			p.work.Layout.SetTyping(false)
			p.work.Deck.EndGesture()
		}
	})
	listen(document, "beforeinput", p.onBeforeInput)
	p.on(document, "input", func(e js.Value) {
		if isOn(e, textFields) {
			p.work.Keyboard.Suspend()
		}
		if isOn(e, runFields) && isPaste(e) {
			p.work.Deck.SplitTyping()
		}
	})
	p.on(document, "change", func(e js.Value) {
		if current, found := attributeAt(e, panel.CurrentAttribute); found {
			e.Get("target").Set("value", current) // the new one may be refused; if it is not, the next render shows it
		}
	})

	// What is typed at another place is another step.
	listen(document, "pointerdown", func(e js.Value) {
		if isOn(e, runFields) {
			p.work.Deck.SplitTyping()
		}
	})
	listen(document, "keyup", func(e js.Value) {
		key := e.Get("key").String()
		if isOn(e, runFields) && slices.Contains([]string{"ArrowUp", "ArrowDown", "PageUp", "PageDown"}, key) {
			p.work.Deck.SplitTyping()
		}
		if key == "Enter" && isWithin(e, `input[inputmode]:not([aria-invalid="true"])`) {
			p.focusStage() // so that the new figure can be tried at once
		}
	})
}

func (p *page) onFocusIn(e js.Value) {
	field := e.Get("target")
	isText := isOn(e, textFields)
	p.work.Layout.SetTyping(isText)
	if isText && !field.Equal(entry.field) {
		entry.field = field
		entry.before = field.Get("value").String()
	}
	if isOn(e, scriptField) {
		// Keys now type, so the text must be the whole run, and stay so.
		p.work.Deck.Pause()
		p.work.Editor.Refresh()
		entry.before = p.work.Editor.Text()
		p.changed()
	}
}

// onBeforeInput keeps the browser's own undo from running. That has one history for all fields, whichever run they showed.
func (p *page) onBeforeInput(e js.Value) {
	kind := e.Get("inputType").String()
	switch {
	case kind == "historyUndo":
		e.Call("preventDefault")
		p.undo()
	case kind == "historyRedo":
		e.Call("preventDefault")
		p.redo()
	case isOn(e, runFields) && (kind == "insertLineBreak" || isPaste(e) || hasSelection(e.Get("target"))):
		p.work.Deck.SplitTyping()
	}
}

func isPaste(e js.Value) bool { return e.Get("inputType").String() == "insertFromPaste" }

func hasSelection(field js.Value) bool {
	return !field.Get("selectionStart").Equal(field.Get("selectionEnd"))
}

// undo goes back a step of the run. Text that is no part of the run, such as a search, is taken back first.
func (p *page) undo() {
	field := document.Get("activeElement")
	if p.isChanged(field) && !field.Call("matches", runFields).Bool() {
		restore(field)
	} else {
		p.work.Deck.Undo()
	}
	p.afterUndo(field)
}

func (p *page) redo() {
	p.work.Deck.Redo()
	p.afterUndo(document.Get("activeElement"))
}

func (p *page) afterUndo(focused js.Value) {
	if focused.Equal(entry.field) {
		p.work.Keyboard.Suspend() // the step may take the field with it
	}
	p.changed()
}

// cancelEntry cancels the form that a key is in, or else puts back the text of its field. It reports whether there was
// anything to cancel. The script is only left: it is the run itself, and undo takes back what was typed there.
func (p *page) cancelEntry(e js.Value) bool {
	field := e.Get("target")
	switch {
	case isWithin(e, forms):
		closest(e, forms).Call("querySelector", "["+panel.CancelAttribute+"]").Call("click")
	case !p.isChanged(field):
		return false
	case !isOn(e, scriptField):
		p.work.Deck.EndGesture() // so that undo can bring back what was typed
		restore(field)
	}
	if p.work.Layout.Menu() == layout.NoMenu {
		p.focusStage()
	} else {
		focusMenu()
	}
	p.work.Keyboard.Suspend()
	return true
}

// textBefore is what the field that has the focus would hold, had the user typed nothing.
func textBefore(field js.Value) string {
	if current := field.Call("getAttribute", panel.CurrentAttribute); !current.IsNull() {
		return current.String()
	}
	return entry.before
}

// isChanged reports whether an element is the text field that has the focus, and has been typed in.
func (p *page) isChanged(element js.Value) bool {
	if !element.Equal(entry.field) {
		return false
	}
	if element.Call("matches", scriptField).Bool() {
		return p.work.Editor.Text() != entry.before // the field may hold only a part of it
	}
	return element.Get("value").String() != textBefore(element)
}

// restore takes back what was typed, and tells the field's handler as a keystroke would.
func restore(field js.Value) {
	field.Set("value", textBefore(field))
	field.Call("dispatchEvent", window.Get("Event").New("input", map[string]any{"bubbles": true}))
}
