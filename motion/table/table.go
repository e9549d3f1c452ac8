// Package table holds motion tables. A motion table says which animation clips
// a creature plays for each motion, how long they last and how far they move it.
//
// A style is a stance, such as NonCombat. A substate is what the body keeps
// doing in that style, such as RunForward. A table has three kinds of entry:
// a cycle loops for as long as a substate lasts, a link plays once on the way
// from one motion to another, and a modifier adds a turn or a sidestep.
//
// To play a table, put it in the Table field of a sim.Script.
package table

import (
	"fmt"
	"maps"
	"slices"

	"github.com/acmotion/motionlab/motion"
)

// Table is retail's CMotionTable. Start from [Human]; the zero value cannot be played.
//
// A table never changes once it is built, so any number of runs may share it.
// The entries that it returns are its own: callers must not change them.
type Table struct {
	defaultStyle motion.Command
	rests        map[motion.Command]motion.Command // by style
	cycles       map[cycleKey]*Entry
	links        map[linkKey]*Entry
	modifiers    map[ordinal]*Entry
}

// ordinal is a command without its class bits, which is how retail keys most of a table.
type ordinal uint32

func ordinalOf(cmd motion.Command) ordinal {
	return ordinal(cmd & 0xFFFFFF)
}

type cycleKey struct {
	style    motion.Command
	substate ordinal
}

type linkKey struct {
	style motion.Command
	from  ordinal
	to    motion.Command
}

// Anything is the source of a link that serves wherever no other link does.
const Anything = motion.NoCommand

// DefaultStyle is the style in which a creature starts.
func (t *Table) DefaultStyle() motion.Command {
	return t.defaultStyle
}

// Rest is the substate of a creature that is idle in a style, or NoCommand if the table lacks the style.
func (t *Table) Rest(style motion.Command) motion.Command {
	return t.rests[style]
}

// Cycle returns the loop of a substate, or nil.
func (t *Table) Cycle(style, substate motion.Command) *Entry {
	return t.cycles[cycleKey{style, ordinalOf(substate)}]
}

// Link returns the transition between two motions, or nil. It does not fall back to [Anything].
func (t *Table) Link(style, from, to motion.Command) *Entry {
	return t.links[linkKey{style, ordinalOf(from), to}]
}

// Modifier returns what a turn or a sidestep adds to the substate, or nil for a style or a command that has none.
func (t *Table) Modifier(style, cmd motion.Command) *Entry {
	if t.Rest(style) == motion.NoCommand {
		return nil
	}
	return t.modifiers[ordinalOf(cmd)]
}

// WithCycle returns a table like t that has another loop for one substate. It keeps a copy of the entry.
func (t *Table) WithCycle(style, substate motion.Command, cycle Entry) (*Table, error) {
	if t.Rest(style) == motion.NoCommand {
		return nil, fmt.Errorf("table: there is no style %v", style)
	}
	if err := cycle.validateCycle(); err != nil {
		return nil, fmt.Errorf("table: the cycle for %v in %v: %w", substate, style, err)
	}

	cycle.Clips = slices.Clone(cycle.Clips)
	changed := *t
	changed.cycles = maps.Clone(t.cycles)
	changed.setCycle(style, substate, cycle)
	return &changed, nil
}

// setCycle is only for a table that is still being built. It takes over the entry's clips.
func (t *Table) setCycle(style, substate motion.Command, cycle Entry) {
	for i := range cycle.Clips {
		cycle.Clips[i].From = substate
		cycle.Clips[i].To = substate
	}
	t.cycles[cycleKey{style, ordinalOf(substate)}] = &cycle
}

// setLink is only for a table that is still being built. A clip that does not name its ends gets the link's.
func (t *Table) setLink(style, from, to motion.Command, clips ...Clip) {
	for i := range clips {
		if clips[i].To == motion.NoCommand {
			clips[i].From = from
			clips[i].To = to
		}
	}
	t.links[linkKey{style, ordinalOf(from), to}] = &Entry{Clips: clips}
}
