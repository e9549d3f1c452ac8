package workspace

import (
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/library"
)

// Code names a physical key, as KeyboardEvent.code does, or a pointer on an on-screen key.
type Code string

// Keymap binds the controls to keys.
type Keymap struct {
	Name string
	Keys map[sim.Control]Code
	Rows [][]sim.Control // how the on-screen keys are laid out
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

// Label is what is printed on a control's key.
func (k *Keymap) Label(control sim.Control) string {
	label := strings.TrimPrefix(string(k.Keys[control]), "Key")
	return strings.TrimSuffix(label, "Left")
}

func (k *Keymap) controlOf(code Code) (sim.Control, bool) {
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
	down    map[Code]sim.Control
}

func newKeyboard(d *deck.Deck, storage library.Storage) *Keyboard {
	k := &Keyboard{deck: d, storage: storage, keymap: Keymaps[0], down: map[Code]sim.Control{}}
	chosen := storage.Load(keymapKey)
	for _, keymap := range Keymaps {
		if keymap.Name == chosen {
			k.keymap = keymap
		}
	}
	return k
}

// Keymap is the one in use.
func (k *Keyboard) Keymap() *Keymap { return k.keymap }

// UseKeymap switches keymaps, and remembers the choice.
func (k *Keyboard) UseKeymap(keymap *Keymap) {
	k.keymap = keymap
	storePreference(k.storage, keymapKey, keymap.Name)
}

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

// Blur releases everything, because the releases will go to another window.
func (k *Keyboard) Blur() {
	clear(k.down)
	k.deck.Blur()
}
