package model

import (
	"cmp"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// KeyHelp says what a key does.
type KeyHelp struct {
	Label, Does string
}

var controlHelp = map[sim.Control]string{
	sim.Shift: "walk, or run if walking is the default",
	sim.Jump:  "hold to charge a jump, and let go to leap",
}

// MovementKeys lists the keys that move the character, under a keymap.
func MovementKeys(keymap *workspace.Keymap) []KeyHelp {
	var keys []KeyHelp
	for _, control := range sim.AllControls() {
		keys = append(keys, KeyHelp{keymap.Label(control), cmp.Or(controlHelp[control], control.String())})
	}
	return append(keys,
		KeyHelp{"↑ ↓ ← →", "forward, backward and turn"},
		KeyHelp{keyLabels(keymap, "KeyH", "KeyG", "KeyB"), "crouch, sit, lie down"},
	)
}

// PageKeys lists the keys that work the page.
func PageKeys(keymap *workspace.Keymap) []KeyHelp {
	return []KeyHelp{
		{keyLabels(keymap, "KeyK"), "pause or play"},
		{keyLabels(keymap, "Comma", "Period"), "a tick back or on"},
		{keyLabels(keymap, "BracketLeft", "BracketRight"), "an event back or on, and select it"},
		{"Home End", "the start or the end"},
		{keyLabels(keymap, "Minus", "Equal"), "slower or faster"},
		{keyLabels(keymap, "KeyI"), "start the range here"},
		{keyLabels(keymap, "KeyO"), "end the range here"},
		{keyLabels(keymap, "KeyL"), "loop the range"},
		{keyLabels(keymap, "KeyT"), "trim to the range"},
		{"Delete", "delete the selected press"},
		{"Esc", "cancel a charge, or stop; else close"},
		{"Enter", "press the button that has the focus"},
		// These two go by the character that is typed, wherever its key is.
		{"Ctrl+Z", "undo; with Shift, redo"},
		{"?", "this help"},
	}
}

func keyLabels(keymap *workspace.Keymap, codes ...workspace.Code) string {
	var labels []string
	for _, code := range codes {
		labels = append(labels, keymap.KeyLabel(code))
	}
	return strings.Join(labels, " ")
}
