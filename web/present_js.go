package web

import (
	"syscall/js"

	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/layout"
)

// clickerKeys are those that a presenter's clicker may send.
var clickerKeys = map[string]deck.Direction{
	"PageDown": deck.Forward, "ArrowRight": deck.Forward, "ArrowDown": deck.Forward,
	"PageUp": deck.Backward, "ArrowLeft": deck.Backward, "ArrowUp": deck.Backward,
}

// listenToClicker takes its keys during a talk, before they can reach the character.
func (p *page) listenToClicker() {
	onKeyDown := listener(func(e js.Value) {
		if !p.work.Layout.Presenting() || !hasCode(e) || isShortcut(e) || isOn(e, textFields) {
			return
		}
		key := e.Get("key").String()
		direction, isClick := clickerKeys[key]
		leaves := key == "Escape" && p.work.Layout.Menu() == layout.NoMenu
		if !isClick && !leaves {
			return
		}
		e.Call("preventDefault")
		e.Call("stopPropagation")
		if leaves {
			p.work.Lesson.StopPresenting()
		} else if !e.Get("repeat").Bool() {
			p.work.Lesson.Click(direction)
		}
		p.changed()
	})
	window.Call("addEventListener", "keydown", onKeyDown, map[string]any{"capture": true})
}
