package panel

import (
	"cmp"
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/model"
)

var keyCaptions = map[sim.Control]string{
	sim.Backward:    "back",
	sim.TurnLeft:    "↶ turn",
	sim.TurnRight:   "turn ↷",
	sim.StrafeLeft:  "← strafe",
	sim.StrafeRight: "strafe →",
	sim.Shift:       "walk/run",
	sim.Jump:        "jump: hold to charge",
}

// keypad is the on-screen keys. Package web listens to them, as it does to the real ones.
type keypad struct {
	vecty.Core
	Model model.Keypad `vecty:"prop"`
}

func (k *keypad) Copy() vecty.Component { return &keypad{Model: k.Model} }

func (k *keypad) SkipRender(prev vecty.Component) bool {
	return k.Model == prev.(*keypad).Model
}

func (k *keypad) Render() vecty.ComponentOrHTML {
	pad := content{class("keypad"), attribute("role", "group"), ariaLabel("Movement keys")}
	for _, controls := range k.Model.Keymap.Rows {
		var keys content
		for _, control := range controls {
			keys = append(keys, &keycap{Model: keycapModel{
				control: control,
				label:   k.Model.Keymap.Label(control),
				lit:     k.Model.Lit.Has(control),
			}})
		}
		pad = append(pad, elem.Div(keys...))
	}
	return elem.Div(pad...)
}

type keycapModel struct {
	control sim.Control
	label   string
	lit     bool
}

// keycap is one on-screen key.
type keycap struct {
	vecty.Core
	Model keycapModel `vecty:"prop"`
}

func (k *keycap) Copy() vecty.Component { return &keycap{Model: k.Model} }

func (k *keycap) SkipRender(prev vecty.Component) bool {
	return k.Model == prev.(*keycap).Model
}

func (k *keycap) Render() vecty.ComponentOrHTML {
	control := k.Model.control
	return elem.Button(
		class("key", viz.Palette[viz.InkOf(control)].Name),
		classIf(control == sim.Jump, "wordy"),
		pressed(k.Model.lit),
		attribute(KeyAttribute, strconv.Itoa(int(control))),
		elem.Bold(vecty.Text(k.Model.label)),
		elem.Small(vecty.Text(cmp.Or(keyCaptions[control], control.String()))),
	)
}
