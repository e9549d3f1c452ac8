package panel

import (
	"cmp"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/request"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func spellMenu(c *controls, m model.SpellMenu, work *workspace.Workspace) *vecty.HTML {
	const oneself = "(oneself)"
	avatar := work.Avatar
	onLevel := func(index int) { avatar.SetSpell(request.Spell{Level: index + 1, Gesture: m.Spell.Gesture}) }
	onGesture := func(index int) { avatar.SetSpell(request.Spell{Level: m.Spell.Level, Gesture: m.Gestures[index]}) }
	targets := append([]string{""}, m.Targets...)
	onTarget := func(index int) { avatar.CastAt(targets[index]) }

	return stack(
		labelled("Level", c.choice("spell-level", m.Levels[m.Spell.Level-1], m.Levels, onLevel)),
		labelled("Gesture", c.choice("spell-gesture", m.Spell.Gesture.String(), namesOf(m.Gestures), onGesture)),
		labelled("At", c.choice("spell-target", cmp.Or(m.Target, oneself), append([]string{oneself}, m.Targets...), onTarget)),
		row(c.button("cast-spell", "Cast", closingMenu(work, avatar.Cast), class("primary"))),
		elem.Small(class("muted"), vecty.Text(m.Server+" The character menu's Relay chooses the server.")),
	)
}
