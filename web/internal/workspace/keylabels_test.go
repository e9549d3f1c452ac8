package workspace_test

import (
	"testing"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/steering"
)

func TestOneKeyShowsACommonLayout(t *testing.T) {
	for _, c := range []struct {
		name, code, typed string
		want              string // forward, strafe left, stop and a tick back
	}{
		{"QWERTY", "KeyW", "w", "WZS,"},
		{"AZERTY", "KeyZ", "w", "ZWS;"},
		{"QWERTZ", "KeyY", "z", "WYS,"},
		{"Dvorak", "Comma", "w", ",;OW"},
		{"Colemak", "KeyD", "s", "WZR,"},
		{"Caps Lock", "KeyZ", "W", "ZWS;"},
		{"Cyrillic", "KeyW", "ц", "WZS,"},
		{"a dead key", "Comma", "Dead", "WZS,"},
		{"the number pad", "NumpadDecimal", ",", "WZS,"},
		{"an unknown layout", "BracketRight", "w", "…ZS,"},
	} {
		u := newUser(t)
		u.Keyboard.Learn(steering.Code(c.code), c.typed)
		keymap := u.Keyboard.Keymap()
		got := keymap.Label(sim.Forward) + keymap.Label(sim.StrafeLeft) + keymap.Label(sim.Stop) + keymap.KeyLabel("Comma")
		wantEqual(t, c.name, got, c.want)
	}
}

func TestTheKeymapIsReplacedOnlyWhenALabelChanges(t *testing.T) {
	u := newUser(t)
	first := u.Keyboard.Keymap()
	u.Keyboard.Learn("KeyW", "w")
	u.Keyboard.SetLayout(nil)
	wantEqual(t, "whether it is the same", u.Keyboard.Keymap() == first, true)

	u.Keyboard.SetLayout(map[steering.Code]string{"KeyW": "é"})
	wantEqual(t, "the new label", u.Keyboard.Keymap().Label(sim.Forward), "É")
	wantEqual(t, "the old keymap's label", first.Label(sim.Forward), "W")
}

func TestASwitchOfLayoutsForgetsTheOld(t *testing.T) {
	u := newUser(t)
	u.Keyboard.SetLayout(map[steering.Code]string{"KeyW": "z", "KeyZ": "w", "KeyA": "q"})
	u.Keyboard.Learn("KeyW", "w")
	wantEqual(t, "the label of turn left", u.Keyboard.Keymap().Label(sim.TurnLeft), "A")
}
