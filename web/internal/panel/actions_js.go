package panel

import (
	"strings"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// actionBar has a button for each thing that the character can do without a key.
type actionBar struct {
	vecty.Core
	Model model.Actions        `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (a *actionBar) Copy() vecty.Component { return &actionBar{Model: a.Model} }

func (a *actionBar) SkipRender(prev vecty.Component) bool {
	return a.Model == prev.(*actionBar).Model
}

func (a *actionBar) Render() vecty.ComponentOrHTML {
	c := &controls{}
	avatar := a.Work.Avatar

	crouchLabel, crouchCommand := "Crouch", motion.Crouch
	if a.Model.Crouching {
		crouchLabel, crouchCommand = "Stand", motion.Ready
	}
	castLabel, onCast := "Cast", avatar.Cast
	if a.Model.Dead {
		castLabel, onCast = "Revive", a.order(motion.Ready)
	}
	var more *vecty.HTML
	if a.Model.OpenMenu == workspace.MoreMenu {
		more = a.more(c)
	}

	return c.listenOn(elem.Div(class("actions"), attribute("role", "group"), ariaLabel("Actions"),
		a.targetBar(c),
		c.button("stance", "Stance", avatar.ToggleStance),
		c.button("crouch", crouchLabel, a.do(crouchCommand)),
		c.button("wave", "Wave", a.do(motion.Wave)),
		c.button("cast", castLabel, onCast),
		a.menuButton(c, workspace.MotionsMenu, "Motions"),
		a.menuButton(c, workspace.MoreMenu, "More"),
		more,
	))
}

// targetBar is there only once the run has a target.
func (a *actionBar) targetBar(c *controls) *vecty.HTML {
	if a.Model.Target == "" {
		return nil
	}
	targets := a.Work.Targets
	names := strings.Fields(a.Model.Targets)
	onChoose := func(index int) { targets.Choose(names[index]) }
	return elem.Div(class("targets"),
		c.choice("target", a.Model.Target, names, onChoose, ariaLabel("The target")),
		c.button("use", "Use", a.Work.Avatar.Use),
		c.button("attack", "Attack", a.Work.Avatar.Attack),
		a.menuButton(c, workspace.SpellMenu, "Spell"),
		c.iconButton("remove-target", "×", "Remove this target", targets.RemoveChosen),
	)
}

func (a *actionBar) menuButton(c *controls, menu workspace.Menu, label string) *vecty.HTML {
	return c.menuButton(menu, a.Model.OpenMenu == menu, a.Work.Layout, elem.Span(vecty.Text(label)))
}

func (a *actionBar) more(c *controls) *vecty.HTML {
	worldLabel, worldVerb := "Enter world", sim.EnterWorld
	if a.Model.InWorld {
		worldLabel, worldVerb = "Exit world", sim.ExitWorld
	}
	return elem.Div(class("more"),
		c.button("sit", "Sit", a.do(motion.Sitting)),
		c.button("sleep", "Lie down", a.do(motion.Sleeping)),
		c.button("stand", "Stand", a.do(motion.Ready)),
		c.button("cheer", "Cheer", a.do(motion.Cheer)),
		c.button("bow", "Bow", a.do(motion.BowDeep)),
		c.button("halt", "Full stop", a.issue(sim.Halt)),
		c.button("die", "Die", a.order(motion.Dead)),
		c.button("revive", "Revive", a.order(motion.Ready)),
		c.button("world", worldLabel, a.issue(worldVerb)),
		c.button("teleport", "Teleport to the origin", a.issue(sim.Teleport), class("wide")),
		c.button("add-target", "Place a target", closingMenu(a.Work, a.Work.Targets.AddAhead), class("wide"),
			hint("Something to use, attack or cast at. Drag it to move it")),
		c.button("choose-spell", "Choose the spell…", func() { a.Work.Layout.ToggleMenu(workspace.SpellMenu) }, class("wide")),
	)
}

func (a *actionBar) do(cmd motion.Command) func() {
	return func() { a.Work.Avatar.Do(cmd) }
}

func (a *actionBar) order(cmd motion.Command) func() {
	return func() { a.Work.Avatar.Order(cmd) }
}

func (a *actionBar) issue(verb sim.Verb) func() {
	return func() { a.Work.Avatar.Issue(sim.Event{Verb: verb}) }
}
