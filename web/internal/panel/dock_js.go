package panel

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/steering"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// dock is the keys and the actions, under the stage.
func dock(m model.Dock, work *workspace.Workspace) *vecty.HTML {
	return elem.Div(class("dock"), flag("hidden", m.Keypad.Shown == 0 && !m.Actions.Shown),
		display(keypad, m.Keypad),
		view(actionBar, m.Actions, work),
	)
}

// keyOrder is that of the keys in one row.
var keyOrder = []sim.Control{
	sim.Forward, sim.Backward, sim.TurnLeft, sim.TurnRight, sim.StrafeLeft, sim.StrafeRight,
	sim.Shift, sim.Jump, sim.Autorun, sim.Stop,
}

var keyCaptions = map[sim.Control]string{
	sim.Backward:    "back",
	sim.TurnLeft:    "↶ turn",
	sim.TurnRight:   "turn ↷",
	sim.StrafeLeft:  "← strafe",
	sim.StrafeRight: "strafe →",
	sim.Shift:       "walk/run",
	sim.Jump:        "hold: jump",
}

// keypad is the on-screen keys. Package web listens to them, as it does to the real ones.
func keypad(m model.Keypad) *vecty.HTML {
	pad := content{class("keypad"), attribute("role", "group"), ariaLabel("Movement keys")}
	for _, control := range keyOrder {
		pad = append(pad, display(keycap, keycapModel{
			keymap:  m.Keymap,
			control: control,
			isShown: m.Shown.Has(control),
			isLit:   m.Lit.Has(control),
		}))
	}
	return elem.Div(pad...)
}

type keycapModel struct {
	keymap  *steering.Keymap
	control sim.Control
	isShown bool
	isLit   bool
}

// keycap is one on-screen key.
func keycap(m keycapModel) *vecty.HTML {
	control := m.control
	return elem.Button(
		class("key", viz.Palette[viz.InkOf(control)].Name),
		keyPlace(m.keymap, control),
		flag("hidden", !m.isShown),
		pressed(m.isLit),
		attribute(KeyAttribute, strconv.Itoa(int(control))),
		elem.Bold(vecty.Text(m.keymap.Label(control))),
		elem.Small(vecty.Text(cmp.Or(keyCaptions[control], control.String()))),
	)
}

// keyPlace is where a key goes on a phone, which has them in rows as a keyboard does.
func keyPlace(keymap *steering.Keymap, control sim.Control) markup {
	for row, controls := range keymap.Rows {
		if column := slices.Index(controls, control); column >= 0 {
			return vecty.Markup(vecty.Style("grid-area", strconv.Itoa(row+1)+" / "+strconv.Itoa(column+1)))
		}
	}
	return vecty.Markup()
}

// actionBar has the commonest things that the character does without a key. The Do menu has the rest.
func actionBar(m model.Actions, work *workspace.Workspace) *vecty.HTML {
	c := &controls{}
	avatar := work.Avatar

	castLabel, onCast := "Cast", avatar.Cast
	if m.Dead {
		castLabel, onCast = "Revive", func() { avatar.Order(motion.Ready) }
	}

	return c.listenOn(elem.Div(class("actions"), attribute("role", "group"), ariaLabel("Actions"), flag("hidden", !m.Shown),
		targetBar(c, m, work),
		c.button("stance", "Stance", avatar.ToggleStance),
		c.button("wave", "Wave", func() { avatar.Do(motion.Wave) }),
		c.button("cast", castLabel, onCast),
		actionMenu(c, m, work, layout.MoreMenu, "Do"),
	))
}

// targetBar is there only once the run has a target.
func targetBar(c *controls, m model.Actions, work *workspace.Workspace) *vecty.HTML {
	if m.Target == "" {
		return nil
	}
	targets := work.Targets
	names := strings.Fields(m.Targets)
	onChoose := func(index int) { targets.Choose(names[index]) }
	return elem.Div(class("targets"),
		c.choice("target", m.Target, names, onChoose, ariaLabel("The target")),
		c.button("use", "Use", work.Avatar.Use),
		c.button("attack", "Attack", work.Avatar.Attack),
		actionMenu(c, m, work, layout.SpellMenu, "Spell"),
		c.iconButton("remove-target", "×", "Remove this target", targets.RemoveChosen),
	)
}

func actionMenu(c *controls, m model.Actions, work *workspace.Workspace, menu layout.Menu, label string) *vecty.HTML {
	return c.menuButton(menu, m.OpenMenu == menu, work.Layout, elem.Span(vecty.Text(label)))
}
