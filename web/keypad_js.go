package web

import (
	"strconv"
	"syscall/js"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/panel"
	"github.com/acmotion/motionlab/web/internal/steering"
)

// listenToKeypad makes the on-screen keys work like real ones. Each finger counts as a key of its own.
func (p *page) listenToKeypad() {
	listen(document, "pointerdown", func(e js.Value) {
		if control, ok := onScreenKey(e); ok && isPrimaryButton(e) {
			p.focusStage()
			p.work.Keyboard.Hold(pointerCode(e), control)
			p.keyChanged()
		}
	})
	listen(document, "mousedown", func(e js.Value) {
		if _, ok := onScreenKey(e); ok {
			e.Call("preventDefault") // or the key would take the focus, and Space would press it
		}
	})
	onLift := func(e js.Value) {
		if p.work.Keyboard.LetGo(pointerCode(e)) {
			p.keyChanged()
		}
	}
	listen(window, "pointerup", onLift)
	listen(window, "pointercancel", onLift)
	listenToOtherFingers()
}

func pointerCode(e js.Value) steering.Code {
	return steering.Code("pointer " + strconv.Itoa(e.Get("pointerId").Int()))
}

// listenToOtherFingers clicks what one finger taps while another is on a key. A browser clicks only for a lone finger.
func listenToOtherFingers() {
	keyTouched := false // since the first of the present fingers came down
	listen(document, "pointerdown", func(e js.Value) {
		if e.Get("pointerType").String() != "touch" {
			return
		}
		if e.Get("isPrimary").Bool() {
			keyTouched = false
		}
		if _, ok := onScreenKey(e); ok {
			keyTouched = true
		}
	})
	listen(document, "touchend", func(e js.Value) {
		if !keyTouched || !e.Get("cancelable").Bool() { // a touch that has scrolled cannot be cancelled
			return
		}
		touches := e.Get("changedTouches")
		for i := range touches.Length() {
			// Fingers that lift together are listed in the event of each.
			touch := touches.Index(i)
			if !touch.Get("target").Equal(e.Get("target")) {
				continue
			}
			if button := tappedBy(touch); button.Truthy() {
				e.Call("preventDefault") // so that no browser adds a click of its own
				button.Call("click")
			}
		}
	})
}

// tappedBy is the button on which a touch both began and ended, or null.
func tappedBy(touch js.Value) js.Value {
	button := closest(touch, "button:not(["+panel.KeyAttribute+"]), summary, label")
	under := document.Call("elementFromPoint", touch.Get("clientX"), touch.Get("clientY"))
	if button.IsNull() || !button.Call("contains", under).Bool() {
		return js.Null()
	}
	return button
}

// onScreenKey is the control of the on-screen key that an event is on, if it is on one.
func onScreenKey(e js.Value) (sim.Control, bool) {
	value, found := attributeAt(e, panel.KeyAttribute)
	if !found {
		return 0, false
	}
	number, err := strconv.Atoi(value)
	return sim.Control(number), err == nil
}
