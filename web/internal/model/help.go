package model

import (
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// KeyHelp says what a key does.
type KeyHelp struct {
	Label, Does string
}

// MovementKeys lists the keys that move the character, under a keymap.
func MovementKeys(keymap *workspace.Keymap) []KeyHelp {
	var keys []KeyHelp
	for _, control := range sim.AllControls() {
		does := control.String()
		if control == sim.Shift {
			does = "walk, or run if walking is the default"
		}
		keys = append(keys, KeyHelp{keymap.Label(control), does})
	}
	return append(keys,
		KeyHelp{"↑ ↓ ← →", "forward, backward and turn"},
		KeyHelp{"H G B", "crouch, sit, lie down"},
	)
}

// PageKeys lists the keys that work the page.
var PageKeys = []KeyHelp{
	{"K", "pause or play"},
	{", .", "a tick back or on"},
	{"[ ]", "an event back or on, and select it"},
	{"Home End", "the start or the end"},
	{"- =", "slower or faster"},
	{"I", "start the range here"},
	{"O", "end the range here"},
	{"L", "loop the range"},
	{"T", "trim to the range"},
	{"Delete", "delete the selected press"},
	{"Esc", "cancel a charge, or stop; else close"},
	{"Ctrl+Z", "undo; with Shift, redo"},
	{"?", "this help"},
}
