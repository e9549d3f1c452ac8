package model

import (
	"fmt"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/web/internal/request"
)

// SpellMenu chooses what Cast casts.
type SpellMenu struct {
	Spell    request.Spell
	Levels   []string // the first is level 1
	Gestures []motion.Command
	Target   string // empty for oneself
	Targets  []string
	Server   string // says whose sequence is recorded
}

func (b *Builder) spellMenu() SpellMenu {
	menu := SpellMenu{Spell: b.work.Avatar.Spell(), Target: b.work.Avatar.SpellTarget(), Targets: b.targetNames()}
	for level := 1; level <= request.MaxLevel; level++ {
		menu.Levels = append(menu.Levels, fmt.Sprintf("%d (wind-up: %v)", level, request.Spell{Level: level}.WindUp()))
	}
	for _, cmd := range motion.AllCommands() {
		if cmd.Kind() == motion.Gesture {
			menu.Gestures = append(menu.Gestures, cmd)
		}
	}

	switch {
	case !b.settings.RelaysAsACE():
		menu.Server = "It records what retail's server sent, as captures show it."
	case b.settings.HasServerCopy():
		menu.Server = "It records what ACE sends to a player killer, as read from its source."
	default:
		menu.Server = "It records what ACE sends, as read from its source."
	}
	return menu
}

func (b *Builder) targetNames() []string {
	var names []string
	for _, target := range b.work.Deck.Scenario().Targets {
		names = append(names, target.Name)
	}
	return names
}
