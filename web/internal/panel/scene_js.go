package panel

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/stage"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// scene is the stage, with all that lies over it.
func scene(m model.Scene, work *workspace.Workspace) *vecty.HTML {
	return elem.Section(class("scene"), classIf(m.Pointed, "pointed"), ariaLabel("Stage"),
		display(canvas, canvasModel{id: "stage", label: "The stage, seen from above. The panels give its numbers.", isFocusable: true}),
		&messages{Model: m.Messages, Work: work},
		display(zoomButtons, work.Stage),
		elem.Div(class("dock"),
			display(keypad, m.Keypad),
			view(actionBar, m.Actions, work),
			display(canvas, canvasModel{id: "side", label: "The jump from the side, and its charge"}),
		),
	)
}

// zoomButtons scale the stage.
func zoomButtons(s *stage.Stage) *vecty.HTML {
	const step = 1.4
	c := &controls{}
	return c.listenOn(elem.Div(class("zoom"),
		c.iconButton("zoom-in", "+", "Zoom in", func() { s.ZoomBy(step) }),
		c.iconButton("zoom-out", "−", "Zoom out", func() { s.ZoomBy(1 / step) }),
	))
}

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
func keypad(m model.Keypad) *vecty.HTML {
	pad := content{class("keypad"), attribute("role", "group"), ariaLabel("Movement keys")}
	for _, controls := range m.Keymap.Rows {
		var keys content
		for _, control := range controls {
			keys = append(keys, display(keycap, keycapModel{
				control: control,
				label:   m.Keymap.Label(control),
				lit:     m.Lit.Has(control),
			}))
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
func keycap(m keycapModel) *vecty.HTML {
	control := m.control
	return elem.Button(
		class("key", viz.Palette[viz.InkOf(control)].Name),
		classIf(control == sim.Jump, "wordy"),
		pressed(m.lit),
		attribute(KeyAttribute, strconv.Itoa(int(control))),
		elem.Bold(vecty.Text(m.label)),
		elem.Small(vecty.Text(cmp.Or(keyCaptions[control], control.String()))),
	)
}

// actionBar has a button for each thing that the character can do without a key.
func actionBar(m model.Actions, work *workspace.Workspace) *vecty.HTML {
	c := &controls{}
	avatar := work.Avatar

	crouchLabel, crouchCommand := "Crouch", motion.Crouch
	if m.Crouching {
		crouchLabel, crouchCommand = "Stand", motion.Ready
	}
	castLabel, onCast := "Cast", avatar.Cast
	if m.Dead {
		castLabel, onCast = "Revive", func() { avatar.Order(motion.Ready) }
	}

	return c.listenOn(elem.Div(class("actions"), attribute("role", "group"), ariaLabel("Actions"),
		targetBar(c, m, work),
		c.button("stance", "Stance", avatar.ToggleStance),
		c.button("crouch", crouchLabel, func() { avatar.Do(crouchCommand) }),
		c.button("wave", "Wave", func() { avatar.Do(motion.Wave) }),
		c.button("cast", castLabel, onCast),
		actionMenu(c, m, work, layout.MotionsMenu, "Motions"),
		actionMenu(c, m, work, layout.MoreMenu, "More"),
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
