package web

import (
	"syscall/js"

	"github.com/acmotion/motionlab/web/internal/steering"
)

// listenForKeyLabels finds out what is printed on the user's keys.
func (p *page) listenForKeyLabels() {
	p.askForLayout()
	listen(window, "focus", func(js.Value) { p.askForLayout() }) // it may have been switched meanwhile
	listenFirst(window, "keydown", func(e js.Value) {
		if isPlainKey(e) && p.work.Keyboard.Learn(codeOf(e), e.Get("key").String()) {
			p.changed()
		}
	})
}

// isPlainKey reports whether an event comes from a real key, pressed without a modifier.
func isPlainKey(e js.Value) bool {
	if !e.Get("isTrusted").Bool() || !hasCode(e) {
		return false
	}
	return !isShortcut(e) && !e.Get("shiftKey").Bool() && !e.Call("getModifierState", "AltGraph").Bool()
}

// askForLayout has the browser tell the whole layout. Only some can, and those refuse in most iframes.
func (p *page) askForLayout() {
	var promise js.Value
	err := attempt(func() { promise = window.Get("navigator").Get("keyboard").Call("getLayoutMap") })
	if err != nil {
		return
	}
	go func() {
		layout, err := await(promise)
		if err != nil {
			return
		}
		before := p.work.Keyboard.Keymap()
		p.work.Keyboard.SetLayout(readLayout(layout))
		if p.work.Keyboard.Keymap() != before {
			p.changed()
		}
	}()
}

func readLayout(layout js.Value) map[steering.Code]string {
	typed := map[steering.Code]string{}
	entries := window.Get("Array").Call("from", layout)
	for i := range entries.Length() {
		entry := entries.Index(i)
		typed[steering.Code(entry.Index(0).String())] = entry.Index(1).String()
	}
	return typed
}
