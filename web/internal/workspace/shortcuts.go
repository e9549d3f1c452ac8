package workspace

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/steering"
)

var postureKeys = map[steering.Code]motion.Command{
	"KeyH": motion.Crouch,
	"KeyG": motion.Sitting,
	"KeyB": motion.Sleeping,
}

// KeyDown handles a key, and reports whether it is one of the page's.
func (w *Workspace) KeyDown(code steering.Code, repeat bool) bool {
	_, moves := w.Keyboard.Keymap().ControlOf(code)
	if moves && w.Layout.Locked() {
		return false // Space and the arrows go on scrolling the article
	}
	step := w.stepOf(code)
	action := w.actionOf(code)
	if w.Keyboard.IsSuspended() && (step != nil || action != nil) {
		w.keyAfterTyping(code, repeat)
		return true
	}
	if !moves && (step != nil || action != nil) {
		w.Deck.TakeBackIdleShift()
	}
	if step != nil {
		step()
		return true
	}
	if action != nil && !repeat {
		action()
	}
	return action != nil
}

// keyAfterTyping takes a key that came while the keys were suspended.
func (w *Workspace) keyAfterTyping(code steering.Code, repeat bool) {
	switch {
	case repeat || code.IsShift():
		// These are no new request to play.
	case code == "Escape":
		w.Keyboard.Resume()
		w.Notices.DismissPassing()
	default:
		w.Notices.Tell("You were typing, so that key was not played. Press Esc, or click, to play.")
	}
}

// stepOf is what a key does again and again while it is held, or nil.
func (w *Workspace) stepOf(code steering.Code) func() {
	switch code {
	case "Comma":
		return func() { w.Deck.StepTick(deck.Backward) }
	case "Period":
		return func() { w.Deck.StepTick(deck.Forward) }
	case "BracketLeft":
		return func() { w.Timeline.StepEvent(deck.Backward) }
	case "BracketRight":
		return func() { w.Timeline.StepEvent(deck.Forward) }
	default:
		return nil
	}
}

// actionOf is what a key does once, or nil. The page's own keys stay clear of both keymaps.
func (w *Workspace) actionOf(code steering.Code) func() {
	if control, ok := w.Keyboard.Keymap().ControlOf(code); ok {
		return func() { w.Keyboard.Hold(code, control) }
	}
	if posture, ok := postureKeys[code]; ok {
		return func() { w.Avatar.Do(posture) }
	}
	switch code {
	case "KeyK":
		return w.Deck.TogglePlay
	case "Home":
		return func() { w.Deck.Seek(0) }
	case "End":
		return func() { w.Deck.Seek(w.Deck.End()) }
	case "Minus":
		return func() { w.Deck.StepSpeed(deck.Backward) }
	case "Equal":
		return func() { w.Deck.StepSpeed(deck.Forward) }
	case "KeyI":
		return w.Deck.MarkIn
	case "KeyO":
		return w.Deck.MarkOut
	case "KeyL":
		return w.Deck.ToggleLoop
	case "KeyT":
		return w.Trim
	case "Delete", "Backspace":
		return w.Timeline.DeleteSelected
	case "Escape":
		return w.escape
	default:
		return nil
	}
}

// escape goes to the character if it has something to stop, and otherwise closes what is open.
func (w *Workspace) escape() {
	stopped := w.Deck.Escape()
	if stopped {
		return
	}
	w.Notices.Dismiss()
	w.Inspector.Clear()
	w.Timeline.Deselect()
	w.Deck.ClearRange()
}
