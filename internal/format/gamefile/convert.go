package gamefile

import (
	"fmt"
	"maps"
	"slices"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
)

const (
	maxWarnings = 10

	// maxClipSteps bounds the work on a table that names long animations again and again.
	maxClipSteps = 1_000_000
)

// checkIsCreature refuses the table of a door or a prop, which has no Ready to move from.
func checkIsCreature(stored *storedTable, numbers numbering) error {
	restID, ok := stored.rests[stored.defaultStyle]
	if !ok {
		return fmt.Errorf("table %v is not a creature's: it has nothing to rest in; choose another table", stored.id)
	}
	rest, _ := numbers.command(restID)
	if rest != motion.Ready {
		return fmt.Errorf("table %v is not a creature's: it rests in %v, as a door or a prop may; choose another table",
			stored.id, rest)
	}
	return nil
}

// converter turns a stored table into one that can be played.
type converter struct {
	animations   map[uint32]*animation
	defaultStyle motion.Command
	entries      map[table.Key]storedEntry

	builder table.Builder
	dropped []error // each names its entry
}

func convert(stored *storedTable, numbers numbering, animations map[uint32]*animation) (*task.LoadedTable, error) {
	c := &converter{animations: animations, entries: translateKeys(stored, numbers)}
	c.defaultStyle, _ = numbers.command(stored.defaultStyle)
	if err := c.builder.SetDefaultStyle(c.defaultStyle); err != nil {
		cause := fmt.Sprintf("table %v starts in 0x%08X, which is not a stance", stored.id, stored.defaultStyle)
		return nil, damaged(cause)
	}
	c.addRests(stored.rests, numbers)
	if countSteps(c.entries, animations) > maxClipSteps {
		return nil, damaged(fmt.Sprintf("table %v has more than %d steps of root motion", stored.id, maxClipSteps))
	}

	restKey := table.CycleKey(c.defaultStyle, motion.Ready)
	for _, key := range slices.SortedFunc(maps.Keys(c.entries), table.Key.Compare) {
		err := c.addEntry(key)
		if err != nil && key == restKey {
			return nil, fmt.Errorf("table %v cannot be played without %w; choose another table", stored.id, err)
		}
		if err != nil {
			c.dropped = append(c.dropped, err)
		}
	}

	whole, err := c.builder.Whole(stored.id)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another table", err)
	}
	return &task.LoadedTable{Table: whole, Warnings: c.warnings(stored.id)}, nil
}

// translateKeys gathers the cycles, modifiers and links, but for those with a command that only the last client has.
func translateKeys(stored *storedTable, numbers numbering) map[table.Key]storedEntry {
	entries := map[table.Key]storedEntry{}
	for packed, entry := range stored.cycles {
		if style, substate, ok := numbers.unpack(packed); ok {
			entries[table.CycleKey(style, substate).Canonical()] = entry
		}
	}
	for packed, entry := range stored.modifiers {
		if style, cmd, ok := numbers.unpack(packed); ok {
			entries[table.ModifierKey(style, cmd).Canonical()] = entry
		}
	}
	for packed, group := range stored.links {
		style, from, hasSource := numbers.unpack(packed)
		for target, entry := range group {
			to, hasTarget := numbers.command(target)
			if hasSource && hasTarget {
				entries[table.LinkKey(style, from, to).Canonical()] = entry
			}
		}
	}
	return entries
}

// countSteps adds up the root frames in the ranges of all the clips.
func countSteps(entries map[table.Key]storedEntry, animations map[uint32]*animation) (steps int64) {
	for _, entry := range entries {
		for _, clip := range entry.clips {
			a := animations[clip.animation]
			if a != nil && a.root != nil {
				low, high := clip.settle(a.frames)
				steps += int64(high - low + 1)
			}
		}
	}
	return steps
}

func (c *converter) addRests(rests map[uint32]uint32, numbers numbering) {
	for _, styleID := range slices.Sorted(maps.Keys(rests)) {
		style, hasStyle := numbers.command(styleID)
		rest, hasRest := numbers.command(rests[styleID])
		if !hasStyle || !hasRest {
			continue
		}
		if err := c.builder.SetRest(style, rest); err != nil {
			c.dropped = append(c.dropped, fmt.Errorf("%v: %w", table.RestKey(style), err))
		}
	}
}

func (c *converter) addEntry(key table.Key) error {
	stored := c.entries[key]
	entry := table.Entry{
		Exclusive: stored.flags&exclusiveFlag != 0,
		FromRest:  stored.flags&fromRestFlag != 0,
		Drift:     table.Drift{Right: stored.velocity.x, Forward: stored.velocity.y},
	}
	if stored.omega.z != 0 { // negating 0 would give it a sign
		entry.Drift.Turn = -stored.omega.z
	}

	for _, storedClip := range stored.clips {
		a, ok := c.animations[storedClip.animation]
		if !ok {
			return fmt.Errorf("%v: the file lacks its animation 0x%08X", key, storedClip.animation)
		}
		clip := a.clip(storedClip)
		clip.Stance = key.Part == table.LinkPart && c.takesUpStance(key, storedClip.animation)
		entry.Clips = append(entry.Clips, clip)
	}
	return c.builder.Set(key, entry)
}

// takesUpStance reports whether an animation is the one that leads from the default style to a link's stance.
func (c *converter) takesUpStance(link table.Key, animation uint32) bool {
	stance := link.Style
	if stance == c.defaultStyle {
		stance = link.To
	}
	if !stance.IsStyle() {
		return false
	}
	takingUp := c.entries[table.LinkKey(c.defaultStyle, table.Anything, stance)]
	return slices.ContainsFunc(takingUp.clips, func(clip storedClip) bool { return clip.animation == animation })
}

func (c *converter) warnings(id table.ID) []string {
	var warnings []string
	for _, err := range c.dropped[:min(len(c.dropped), maxWarnings)] {
		warnings = append(warnings, fmt.Sprintf("table %v is played without %v", id, err))
	}
	if more := len(c.dropped) - maxWarnings; more > 0 {
		warnings = append(warnings, fmt.Sprintf("table %v is played without %d more of its entries", id, more))
	}
	return warnings
}
