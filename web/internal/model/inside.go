package model

import (
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/viz"
)

// shownInside is how many clips, and how many nodes, the Inside tab lists.
const shownInside = 6

// Inside is the tab that shows the layers around the interpreter. Its lists are text, an item to a line.
type Inside struct {
	KeyLists    string
	Clips       []Clip
	ClipPercent int // of the first clip that has played
	Modifiers   string
	Queues      string
	ClipsEnded  int
	Position    [3]Value
	Heading     Value
}

// Clip is an animation in the sequence.
type Clip struct {
	Text  string
	Basis string // how its figures are known
}

func (b *Builder) inside() *Inside {
	inside := &Inside{
		KeyLists:    b.keyLists(),
		ClipPercent: percent(b.detail.Progress),
		Modifiers:   b.modifiers(),
		Queues:      b.bothQueues(),
		ClipsEnded:  b.detail.ClipsEnded,
		Position: [3]Value{
			b.number("position.x", 3, "ground_velocity"),
			b.number("position.y", 3, "ground_velocity"),
			b.number("position.z", 3, "physics_velocity"),
		},
		Heading: b.number("heading", 1, "TurnRight"),
	}
	for _, clip := range firstOf(b.detail.Clips, shownInside) {
		description := fmt.Sprintf("%s %d@%s ", viz.ClipName(clip), clip.Frames, viz.Fixed(clip.Rate, 1))
		inside.Clips = append(inside.Clips, Clip{Text: description, Basis: clip.Basis})
	}
	return inside
}

func (b *Builder) keyLists() string {
	var lines []string
	for axis, name := range [3]string{"forward", "turn", "sidestep"} {
		if len(b.detail.Keys[axis]) == 0 {
			continue
		}
		line := name + ":"
		for _, cmd := range b.detail.Keys[axis] {
			line += " " + cmd.String()
		}
		if b.detail.Transient {
			line += " (overridden)"
		}
		lines = append(lines, line)
	}
	return linesOrNone(lines)
}

func (b *Builder) modifiers() string {
	var lines []string
	for _, modifier := range b.detail.Modifiers {
		lines = append(lines, modifier.Command.String()+" at "+viz.Fixed(modifier.Speed, 3))
	}
	return linesOrNone(lines)
}

// bothQueues puts each node of pending_motions beside its twin in pending_animations.
func (b *Builder) bothQueues() string {
	var lines []string
	for i, node := range firstOf(b.actor.PendingMotions, shownInside) {
		twin := b.actor.PendingAnimations[i]
		lines = append(lines, fmt.Sprintf("%-14v %-4v │ %v: %d", node.Motion, node.JumpError, twin.Motion, twin.Count))
	}
	if more := len(b.actor.PendingMotions) - shownInside; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return linesOrNone(lines)
}

func linesOrNone(lines []string) string {
	if len(lines) == 0 {
		return "none"
	}
	return strings.Join(lines, "\n")
}
