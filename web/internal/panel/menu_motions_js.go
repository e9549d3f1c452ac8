package panel

import (
	"fmt"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/request"
	"github.com/acmotion/motionlab/web/internal/steering"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func motionsMenu(c *controls, m model.MotionsMenu, work *workspace.Workspace) *vecty.HTML {
	const gapAdvice = "The game has more in this stance than the built-in table does. Opening the game file settles it."
	stances := m.Table.Styles()
	onStance := func(index int) { work.Avatar.Play(stances[index]) }
	onSearch := func(query string) { work.Layout.SetDraft(layout.MotionsMenu, query) }
	return stack(
		row(labelled("Stance", c.choice("choose-stance", m.Stance.String(), namesOf(stances), onStance))),
		textField("search-motions", m.Query, c.input(onSearch),
			attribute("placeholder", "Search this stance's motions"),
			ariaLabel("Search the motions"),
		),
		motionList(c, m, work),
		footnote("A length with ≈ is an estimate."),
		shownIf(m.HasGaps(), footnote(gapAdvice)),
	)
}

func motionList(c *controls, m model.MotionsMenu, work *workspace.Workspace) *vecty.HTML {
	list := content{class("motion-list"), attribute("id", "motions")}
	groups := m.Groups()
	for _, group := range groups {
		buttons := content{class("choices")}
		for _, choice := range group.Motions {
			buttons = append(buttons, motionButton(c, choice, work.Avatar))
		}
		list = append(list, subheading(group.Heading), elem.Div(buttons...))
	}
	if len(groups) == 0 {
		list = append(list, mutedParagraph(m.Stance.String()+" has no such motion."), otherStances(c, m, work.Avatar))
	}
	return elem.Div(list...)
}

func motionButton(c *controls, m model.MotionChoice, avatar *steering.Avatar) *vecty.HTML {
	length := m.Length
	if m.Basis == table.Estimated && length != "held" {
		length = "≈" + length
	}
	name := m.Command.String()
	return c.button("play-"+name, name, func() { avatar.Play(m.Command) },
		hint(fmt.Sprintf("%v · %s", steering.EventFor(m.Command), m.Basis)),
		elem.Small(class("muted"), vecty.Text(length)),
	)
}

func otherStances(c *controls, m model.MotionsMenu, avatar *steering.Avatar) *vecty.HTML {
	buttons := content{class("choices")}
	for _, stance := range m.Elsewhere() {
		buttons = append(buttons, c.button("go-"+stance.String(), "Go to "+stance.String(), func() { avatar.Play(stance) }))
	}
	return elem.Div(buttons...)
}

func namesOf[T fmt.Stringer](items []T) []string {
	var names []string
	for _, item := range items {
		names = append(names, item.String())
	}
	return names
}

func spellMenu(c *controls, m model.SpellMenu, work *workspace.Workspace) *vecty.HTML {
	avatar := work.Avatar
	onLevel := func(index int) { avatar.SetSpell(request.Spell{Level: index + 1, Gesture: m.Spell.Gesture}) }
	onGesture := func(index int) { avatar.SetSpell(request.Spell{Level: m.Spell.Level, Gesture: m.Gestures[index]}) }

	return stack(
		labelled("Level", c.choice("spell-level", m.Levels[m.Spell.Level-1], m.Levels, onLevel)),
		labelled("Gesture", c.choice("spell-gesture", m.Spell.Gesture.String(), namesOf(m.Gestures), onGesture)),
		row(
			shownIf(m.Target != "", c.button("cast-spell", "Cast at "+m.Target, closingMenu(work, avatar.Cast), class("primary"))),
			c.button("cast-on-self", "Cast on oneself", closingMenu(work, avatar.CastOnSelf), classIf(m.Target == "", "primary")),
		),
		elem.Small(class("muted"), vecty.Text(m.Server+" Relay, under World, chooses the server.")),
	)
}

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
	group := func(heading string, buttons ...vecty.MarkupOrChild) *vecty.HTML {
		return elem.Div(subheading(heading), elem.Div(append(buttons, class("choices"))...))
	}
	return elem.Div(class("motion-list"),
		group("Postures and emotes",
			c.button("crouch", "Crouch", do(motion.Crouch)),
			c.button("sit", "Sit", do(motion.Sitting)),
			c.button("sleep", "Lie down", do(motion.Sleeping)),
			c.button("stand", "Stand", do(motion.Ready)),
			c.button("cheer", "Cheer", do(motion.Cheer)),
			c.button("bow", "Bow", do(motion.BowDeep)),
			c.button("menu-motions", "All stances and motions…", func() { work.Layout.ToggleMenu(layout.MotionsMenu) }),
		),
		group("Targets and spells",
			c.button("add-target", "Place a target", closingMenu(work, work.Targets.AddAhead),
				hint("Something to use, attack or cast at. Drag it to move it")),
			c.button("choose-spell", "Choose the spell…", func() { work.Layout.ToggleMenu(layout.SpellMenu) }),
		),
		group("The body",
			c.button("halt", "Full stop", issue(sim.Halt)),
			c.button("die", "Die", order(motion.Dead)),
			c.button("revive", "Revive", order(motion.Ready)),
			c.button("world", worldLabel, issue(worldVerb)),
			c.button("teleport", "Teleport to the origin", issue(sim.Teleport)),
		),
	)
}
