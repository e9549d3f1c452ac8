package anim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
)

// human stands in for the game's table 0x09000001. docs/fidelity.md credits the
// sources. A clip's basis is that of its least certain figure.
var human = humanTable()

func humanTable() *table {
	const (
		walk, run, side, turn = motion.WalkForward, motion.RunForward, motion.SideStepRight, motion.TurnRight
		falling, blast        = motion.Falling, motion.MagicBlast
		peace, magic          = motion.NonCombat, motion.Magic
	)
	t := &table{
		cycles:    map[cycleKey]*entry{},
		links:     map[linkKey]*entry{},
		modifiers: map[ordinal]drift{ordinalOf(turn): {turn: 1.5}, ordinalOf(side): {right: 1.25}},
	}
	clip := func(frames int, rate, right, forward float32, basis Basis) Clip {
		return Clip{Frames: frames, Rate: rate, Moves: mgl32.Vec2{right, forward}, Basis: basis}
	}
	stance := func(rate float32, basis Basis) Clip {
		return Clip{From: peace, To: magic, Frames: 27, Rate: rate, Moves: mgl32.Vec2{0.14, 0.15}, Basis: basis}
	}
	cycle := func(style, substate motion.Command, c Clip) *entry {
		c.From, c.To = substate, substate
		e := &entry{clips: []Clip{c}}
		t.cycles[cycleKey{style, ordinalOf(substate)}] = e
		return e
	}
	link := func(style, from, to motion.Command, clips ...Clip) {
		for i := range clips {
			if clips[i].To == motion.NoCommand {
				clips[i].From, clips[i].To = from, to
			}
		}
		t.links[linkKey{style, ordinalOf(from), to}] = &entry{clips: clips}
	}

	for _, style := range []motion.Command{peace, magic} {
		cycle(style, run, clip(24, 30, 0, 3.2, Quoted))
		turning := cycle(style, turn, clip(30, 30, 0, 0, Estimated))
		turning.drift, turning.fromRest = drift{turn: 1.5}, true
		cycle(style, falling, clip(22, 30, 0, 0, Quoted))
		cycle(style, motion.Dead, clip(1, 0, 0, 0, Estimated)).exclusive = true
		link(style, rest, falling, clip(6, 30, 0, 0, Quoted))
		link(style, run, falling, clip(6, 30, 0, 0, Estimated))
		link(style, falling, run, clip(6, 30, 0, 0.8, Estimated))
		link(style, rest, motion.Dead, clip(32, 30, 0, 0, Quoted))
	}

	cycle(peace, rest, clip(34, 30, 0, 0, Quoted))
	cycle(peace, walk, clip(36, 66.9, 0, 1.4, Quoted))
	cycle(peace, side, clip(15, 30, 0.6, 0, Estimated)).fromRest = true
	link(peace, rest, walk, clip(11, 30, 0, 0.37, Fitted))
	link(peace, walk, rest, clip(11, 30, 0, 0.41, Fitted))
	link(peace, rest, run, clip(11, 30, 0, 0.90, Fitted))
	link(peace, run, rest, clip(12, 30, 0, 0.79, Fitted))
	link(peace, walk, run, clip(16, 30, 0, 1.4, Fitted))
	link(peace, run, walk, clip(9, 30, 0, 1.0, Estimated))
	link(peace, falling, rest, clip(16, -30, 0, 0, Quoted))
	link(peace, walk, falling, clip(6, 30, 0, 0, Estimated))
	link(peace, falling, walk, clip(8, 30, 0, 0.3, Estimated))
	link(peace, anything, magic, stance(48, Fitted))
	for posture, frames := range map[motion.Command]int{motion.Crouch: 15, motion.Sitting: 30, motion.Sleeping: 45, motion.Fallen: 30} {
		cycle(peace, posture, clip(1, 0, 0, 0, Estimated))
		link(peace, rest, posture, clip(frames, 30, 0, 0, Estimated))
		link(peace, posture, rest, clip(frames, -30, 0, 0, Estimated))
	}
	for emote, frames := range map[motion.Command]int{motion.Wave: 60, motion.Cheer: 60, motion.BowDeep: 75} {
		link(peace, rest, emote, clip(frames, 30, 0, 0, Estimated))
	}

	cycle(magic, rest, clip(30, 30, 0, 0, Quoted))
	cycle(magic, walk, clip(30, 30, 0, 1.2, Estimated))
	cycle(magic, side, clip(15, 30, 0.5, 0, Estimated)).fromRest = true
	cycle(magic, blast, clip(1, 0, 0, 0, Estimated))
	link(magic, falling, rest, clip(16, -30, 0, 0, Quoted), stance(48, Estimated))
	link(magic, anything, peace, stance(-48, Estimated))
	link(magic, rest, run, stance(-60, Fitted), clip(11, 60, 0, 0.90, Fitted))
	link(magic, run, rest, clip(12, 90, 0, 0.79, Fitted), stance(60, Fitted))
	link(magic, rest, motion.MagicPowerUp01, clip(9, 24, 0, 0, Quoted), clip(9, -30, 0, 0, Quoted))
	link(magic, rest, motion.MagicPowerUp10, clip(60, 24, 0, 0, Quoted), clip(60, -57, 0, 0, Quoted))
	link(magic, rest, blast, clip(17, 24, 0, 0, Quoted))
	link(magic, blast, rest, clip(17, -24, 0, 0, Estimated))
	return t
}
