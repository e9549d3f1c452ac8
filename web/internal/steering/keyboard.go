// Package steering turns keys, action buttons and targets into the events of a run.
package steering

import (
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/library"
)

// Code names a physical key, as KeyboardEvent.code does, or a pointer on an on-screen key.
type Code string

// Keymap binds the controls to keys, and names the keys. It never changes once it is made.
type Keymap struct {
	Name string
	Keys map[sim.Control]Code
	Rows [][]sim.Control // how the on-screen keys are laid out

	labels keyLabels
}

// Keymaps has the game's own keys first.
var Keymaps = []*Keymap{
	{
		Name: "game",
		Keys: map[sim.Control]Code{
			sim.Forward: "KeyW", sim.Backward: "KeyX",
			sim.TurnLeft: "KeyA", sim.TurnRight: "KeyD",
			sim.StrafeLeft: "KeyZ", sim.StrafeRight: "KeyC",
			sim.Shift: "ShiftLeft", sim.Jump: "Space",
			sim.Autorun: "KeyQ", sim.Stop: "KeyS",
		},
		Rows: [][]sim.Control{
			{sim.Autorun, sim.Forward},
			{sim.TurnLeft, sim.Stop, sim.TurnRight, sim.Shift},
			{sim.StrafeLeft, sim.Backward, sim.StrafeRight, sim.Jump},
		},
	},
	{
		Name: "WASD",
		Keys: map[sim.Control]Code{
			sim.Forward: "KeyW", sim.Backward: "KeyS",
			sim.TurnLeft: "KeyQ", sim.TurnRight: "KeyE",
			sim.StrafeLeft: "KeyA", sim.StrafeRight: "KeyD",
			sim.Shift: "ShiftLeft", sim.Jump: "Space",
			sim.Autorun: "KeyR", sim.Stop: "KeyX",
		},
		Rows: [][]sim.Control{
			{sim.TurnLeft, sim.Forward, sim.TurnRight, sim.Autorun},
			{sim.StrafeLeft, sim.Backward, sim.StrafeRight, sim.Shift},
			{sim.Stop, sim.Jump},
		},
	},
}

// commonKeys work in every keymap.
var commonKeys = map[Code]sim.Control{
	"ArrowUp":    sim.Forward,
	"ArrowDown":  sim.Backward,
	"ArrowLeft":  sim.TurnLeft,
	"ArrowRight": sim.TurnRight,
	"ShiftRight": sim.Shift,
	"KeyY":       sim.Stop,
}

// IsShift reports whether a key is one of the two Shift keys.
func (code Code) IsShift() bool { return code == "ShiftLeft" || code == "ShiftRight" }

// ControlOf is the control that a key works, if any.
func (k *Keymap) ControlOf(code Code) (sim.Control, bool) {
	for control, key := range k.Keys {
		if key == code {
			return control, true
		}
	}
	control, ok := commonKeys[code]
	return control, ok
}

const keymapKey = "keymap"

// Keyboard is the keymap, and the keys that are down.
type Keyboard struct {
	deck    *deck.Deck
	storage library.Storage
	keymap  *Keymap
	known   keyLabels // those that the browser has told
	down    map[Code]sim.Control

	suspended bool
}

// NewKeyboard returns a keyboard with the keymap that the user chose last.
func NewKeyboard(d *deck.Deck, storage library.Storage) *Keyboard {
	k := &Keyboard{deck: d, storage: storage, keymap: Keymaps[0], known: keyLabels{}, down: map[Code]sim.Control{}}
	chosen := storage.Load(keymapKey)
	for _, keymap := range Keymaps {
		if keymap.Name == chosen {
			k.keymap = keymap
		}
	}
	k.relabel()
	return k
}

// Keymap is the one in use, with the labels of the user's layout. The pointer changes whenever either does.
func (k *Keyboard) Keymap() *Keymap { return k.keymap }

// UseKeymap switches keymaps, and remembers the choice.
func (k *Keyboard) UseKeymap(keymap *Keymap) {
	k.keymap = keymap.withLabels(k.keymap.labels)
	library.StorePreference(k.storage, keymapKey, keymap.Name)
}

// Suspend is called as the user types. The field may go at any moment, and the keys that follow are then not meant as play.
func (k *Keyboard) Suspend() { k.suspended = true }

// IsSuspended reports whether keys are taken for typing.
func (k *Keyboard) IsSuspended() bool { return k.suspended }

// Resume has the keys play again, since the user has turned to something else.
func (k *Keyboard) Resume() { k.suspended = false }

// Hold presses a control by way of a key or a pointer.
func (k *Keyboard) Hold(code Code, control sim.Control) {
	k.down[code] = control
	k.deck.Press(control)
}

// LetGo releases what a key or a pointer was holding, unless another holds it too.
func (k *Keyboard) LetGo(code Code) (wasHolding bool) {
	control, wasHolding := k.down[code]
	if !wasHolding {
		return false
	}
	delete(k.down, code)
	for _, other := range k.down {
		if other == control {
			return true
		}
	}
	k.deck.Release(control)
	return true
}

// LetGoOfShift releases both Shift keys, once neither is down. Windows sends only one release for the two.
func (k *Keyboard) LetGoOfShift() (wasHolding bool) {
	left := k.LetGo("ShiftLeft")
	right := k.LetGo("ShiftRight")
	return left || right
}

// IsMoving reports whether a movement key is down. Shift alone is none, since it also goes with Tab.
func (k *Keyboard) IsMoving() bool {
	for _, control := range k.down {
		if control != sim.Shift {
			return true
		}
	}
	return false
}

// Blur releases everything, because the releases will go to another window.
func (k *Keyboard) Blur() {
	clear(k.down)
	k.deck.Blur()
}
