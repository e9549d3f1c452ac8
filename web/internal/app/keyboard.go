package app

import (
	"maps"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Code names a physical key, as KeyboardEvent.code does, or an on-screen one.
type Code string

// Keymap binds the controls to keys.
type Keymap struct {
	Name  string
	Keys  [sim.Stop + 1]Code // by control
	Shown [][]sim.Control    // the on-screen keys, row by row
}

// Keymaps has the game's own keys first.
var Keymaps = []*Keymap{
	{
		"game", [...]Code{"KeyW", "KeyX", "KeyA", "KeyD", "KeyZ", "KeyC", "ShiftLeft", "Space", "KeyQ", "KeyS"},
		[][]sim.Control{{sim.Autorun, sim.Forward}, {sim.TurnLeft, sim.Stop, sim.TurnRight, sim.Shift}, {sim.StrafeLeft, sim.Backward, sim.StrafeRight, sim.Jump}},
	},
	{
		"WASD", [...]Code{"KeyW", "KeyS", "KeyQ", "KeyE", "KeyA", "KeyD", "ShiftLeft", "Space", "KeyR", "KeyX"},
		[][]sim.Control{{sim.TurnLeft, sim.Forward, sim.TurnRight, sim.Autorun}, {sim.StrafeLeft, sim.Backward, sim.StrafeRight, sim.Shift}, {sim.Stop, sim.Jump}},
	},
}

var (
	sharedKeys  = map[Code]sim.Control{"ArrowUp": sim.Forward, "ArrowDown": sim.Backward, "ArrowLeft": sim.TurnLeft, "ArrowRight": sim.TurnRight, "ShiftRight": sim.Shift, "KeyY": sim.Stop}
	postureKeys = map[Code]motion.Command{"KeyH": motion.Crouch, "KeyG": motion.Sitting, "KeyB": motion.Sleeping}
)

const keymapKey = "keymap"

func keymapNamed(name string) *Keymap {
	return Keymaps[max(slices.IndexFunc(Keymaps, func(k *Keymap) bool { return k.Name == name }), 0)]
}

// Label is what a control's key says on it.
func (k *Keymap) Label(c sim.Control) string {
	return strings.TrimSuffix(strings.TrimPrefix(string(k.Keys[c]), "Key"), "Left")
}

func (k *Keymap) control(code Code) (sim.Control, bool) {
	if i := slices.Index(k.Keys[:], code); i >= 0 {
		return sim.Control(i), true
	}
	c, ok := sharedKeys[code]
	return c, ok
}

// Keyboard is the keymap and the keys that are down.
type Keyboard struct {
	Keymap *Keymap
	down   map[Code]sim.Control
}

// UseKeymap switches keymaps, and remembers the choice.
func (a *App) UseKeymap(name string) {
	a.Keymap = keymapNamed(name)
	a.browser.Store(keymapKey, name)
}

// Hold presses a control by way of a key or a pointer.
func (a *App) Hold(by Code, c sim.Control) {
	if a.down == nil {
		a.down = map[Code]sim.Control{}
	}
	a.down[by] = c
	a.Deck.Press(c)
}

// LetGo releases what a key or a pointer was holding, unless another holds it too.
func (a *App) LetGo(by Code) (wasHolding bool) {
	c, wasHolding := a.down[by]
	if delete(a.down, by); wasHolding && !slices.Contains(slices.Collect(maps.Values(a.down)), c) {
		a.Deck.Release(c)
	}
	return wasHolding
}

// Blur releases everything, because the releases will not be heard.
func (a *App) Blur() {
	clear(a.down)
	a.Deck.Blur()
}

// Tool is a key that works the page, not the character.
type Tool struct {
	Codes   []Code
	Label   string
	Does    string
	Repeats bool
	use     func(a *App, which int) // which of the codes was pressed
}

func direction(which int) int { return 2*which - 1 }

// Tools lists those keys. They stay clear of both keymaps.
var Tools = []Tool{
	{[]Code{"KeyK"}, "K", "pause or play", false, func(a *App, _ int) { a.Deck.TogglePlay() }},
	{[]Code{"Comma", "Period"}, ", .", "a tick back or on", true, func(a *App, i int) { a.Deck.Seek(a.Deck.Tick + sim.Tick(direction(i))) }},
	{[]Code{"BracketLeft", "BracketRight"}, "[ ]", "an event back or on, and select it", true, func(a *App, i int) { a.StepEvent(direction(i)) }},
	{[]Code{"Home", "End"}, "Home End", "the start or the end", false, func(a *App, i int) { a.Deck.Seek(sim.Tick(i) * a.Deck.Tape.End) }},
	{[]Code{"Minus", "Equal"}, "- =", "slower or faster", false, func(a *App, i int) { a.Deck.StepSpeed(direction(i)) }},
	{[]Code{"KeyI"}, "I", "start the range here", false, func(a *App, _ int) { a.Deck.MarkIn() }},
	{[]Code{"KeyO"}, "O", "end the range here", false, func(a *App, _ int) { a.Deck.MarkOut() }},
	{[]Code{"KeyL"}, "L", "loop the range", false, func(a *App, _ int) { a.Deck.ToggleLoop() }},
	{[]Code{"KeyT"}, "T", "trim to the range", false, func(a *App, _ int) { a.Trim() }},
	{[]Code{"Delete", "Backspace"}, "Delete", "delete the selected press", false, func(a *App, _ int) { a.DeleteSelected() }},
	{[]Code{"Escape"}, "Esc", "close; else cancel a charge, or stop", false, func(a *App, _ int) { a.escape() }},
}

// KeyDown handles a key, and reports whether it is one of the page's.
func (a *App) KeyDown(code Code, repeat bool) bool {
	if c, ok := a.Keymap.control(code); ok {
		if !repeat {
			a.Hold(code, c)
		}
		return true
	}
	if posture, ok := postureKeys[code]; ok {
		if !repeat {
			a.Do(posture)
		}
		return true
	}
	for _, tool := range Tools {
		if which := slices.Index(tool.Codes, code); which >= 0 {
			if !repeat || tool.Repeats {
				tool.use(a, which)
			}
			return true
		}
	}
	return false
}

func (a *App) escape() {
	if a.Deck.Recording() && a.Deck.Running() {
		a.Deck.Escape()
		return
	}
	a.Notice, a.Picked, a.Timeline.Selected = Notice{}, nil, nil
	a.Deck.ClearRange()
}
