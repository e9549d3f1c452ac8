package panel

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// moreMenu has the actions that the bar has no room for.
func moreMenu(c *controls, inWorld bool, work *workspace.Workspace) *vecty.HTML {
	do := func(cmd motion.Command) func() {
		return func() { work.Avatar.Do(cmd) }
	}
	order := func(cmd motion.Command) func() {
		return func() { work.Avatar.Order(cmd) }
	}
	issue := func(verb sim.Verb) func() {
		return func() { work.Avatar.Issue(sim.Event{Verb: verb}) }
	}
	worldLabel, worldVerb := "Enter world", sim.EnterWorld
	if inWorld {
		worldLabel, worldVerb = "Exit world", sim.ExitWorld
	}
	return elem.Div(class("buttons"),
		c.button("sit", "Sit", do(motion.Sitting)),
		c.button("sleep", "Lie down", do(motion.Sleeping)),
		c.button("stand", "Stand", do(motion.Ready)),
		c.button("cheer", "Cheer", do(motion.Cheer)),
		c.button("bow", "Bow", do(motion.BowDeep)),
		c.button("halt", "Full stop", issue(sim.Halt)),
		c.button("die", "Die", order(motion.Dead)),
		c.button("revive", "Revive", order(motion.Ready)),
		c.button("world", worldLabel, issue(worldVerb)),
		c.button("teleport", "Teleport to the origin", issue(sim.Teleport)),
		c.button("add-target", "Place a target", closingMenu(work, work.Targets.AddAhead),
			hint("Something to use, attack or cast at. Drag it to move it")),
		c.button("choose-spell", "Choose the spell…", func() { work.Layout.ToggleMenu(layout.SpellMenu) }),
	)
}
