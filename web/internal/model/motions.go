package model

import (
	"cmp"
	"fmt"
	"sort"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/request"
)

// MotionsMenu chooses a stance, or a motion of the present one. Its lists are long, so they are made only when drawn.
type MotionsMenu struct {
	Table  *table.Table
	Stance motion.Command
	Query  string
}

// MotionGroup is the motions of one kind.
type MotionGroup struct {
	Heading string
	Motions []MotionChoice
}

// MotionChoice is one motion that can be played.
type MotionChoice struct {
	Command motion.Command
	Length  string // such as "2.0 s"
	Basis   table.Basis
}

var motionGroups = []struct {
	kind    motion.Kind
	heading string
}{
	{motion.Swing, "Swings"},
	{motion.Aiming, "Aiming"},
	{motion.WindUp, "Wind-ups"},
	{motion.Gesture, "Gestures"},
	{motion.Emote, "Emotes"},
	{motion.Posture, "Postures"},
	{motion.CreatureAction, "Creature actions"},
	{motion.OtherMotion, "Others"},
}

func (b *Builder) motionsMenu() MotionsMenu {
	return MotionsMenu{
		Table:  cmp.Or(b.work.Deck.Scenario().Table, table.Human()),
		Stance: b.work.Deck.World().Detail(sim.Mover).Style,
		Query:  b.work.Layout.Draft(layout.MotionsMenu),
	}
}

// Groups lists the stance's motions that match the query.
func (m MotionsMenu) Groups() []MotionGroup {
	var groups []MotionGroup
	for _, g := range motionGroups {
		group := MotionGroup{Heading: g.heading}
		for _, cmd := range motion.AllCommands() {
			if cmd.Kind() != g.kind || !matches(cmd.String()+" "+g.heading, m.Query) {
				continue
			}
			if choice, ok := m.choice(m.Stance, cmd); ok {
				group.Motions = append(group.Motions, choice)
			}
		}
		sort.SliceStable(group.Motions, func(i, j int) bool {
			return group.Motions[i].Command.String() < group.Motions[j].Command.String()
		})
		if len(group.Motions) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

// choice describes a motion by its way in from rest, if the stance has it.
func (m MotionsMenu) choice(stance, cmd motion.Command) (MotionChoice, bool) {
	link := cmp.Or(m.Table.Link(stance, m.Table.Rest(stance), cmd), m.Table.Link(stance, table.Anything, cmd))
	if link != nil {
		return MotionChoice{Command: cmd, Length: fmt.Sprintf("%.1f s", link.Seconds()), Basis: link.Basis()}, true
	}
	if cycle := m.Table.Cycle(stance, cmd); cycle != nil && cmd.IsSubstate() {
		return MotionChoice{Command: cmd, Length: "held", Basis: cycle.Basis()}, true
	}
	return MotionChoice{}, false
}

// Elsewhere names the other stances that have a motion which matches the query.
func (m MotionsMenu) Elsewhere() []motion.Command {
	var stances []motion.Command
	for _, stance := range m.Table.Styles() {
		other := MotionsMenu{Table: m.Table, Stance: stance, Query: m.Query}
		if stance != m.Stance && len(other.Groups()) > 0 {
			stances = append(stances, stance)
		}
	}
	return stances
}

// HasGaps reports whether the game may have more motions in this stance than are listed.
func (m MotionsMenu) HasGaps() bool {
	return m.Table.Find(table.LinkKey(m.Stance, motion.Ready, motion.Wave)).Gap
}

// matches reports whether a text has every word of a query in it, in any letter case.
func matches(text, query string) bool {
	text = strings.ToLower(text)
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// SpellMenu chooses what Cast casts.
type SpellMenu struct {
	Spell    request.Spell
	Levels   []string // the first is level 1
	Gestures []motion.Command
	Target   string // the chosen one; empty if the run has none
	Server   string // says whose sequence is recorded
}

func (b *Builder) spellMenu() SpellMenu {
	menu := SpellMenu{Spell: b.work.Avatar.Spell(), Target: b.work.Targets.Chosen()}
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
