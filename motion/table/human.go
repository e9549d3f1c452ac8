package table

import (
	"sync"

	"github.com/acmotion/motionlab/motion"
)

// Human returns the built-in stand-in for the game's table 0x09000001.
// docs/fidelity.md credits the sources of its figures.
func Human() *Table {
	return sharedHuman()
}

var sharedHuman = sync.OnceValue(buildHuman)

// Short names, so that each entry fits on a line.
const (
	peace = motion.NonCombat
	magic = motion.Magic

	ready    = motion.Ready
	walk     = motion.WalkForward
	run      = motion.RunForward
	sidestep = motion.SideStepRight
	turn     = motion.TurnRight
	falling  = motion.Falling
	blast    = motion.MagicBlast
)

func buildHuman() *Table {
	t := &Table{
		defaultStyle: peace,
		rests:        map[motion.Command]motion.Command{peace: ready, magic: ready},
		cycles:       map[cycleKey]*Entry{},
		links:        map[linkKey]*Entry{},
		modifiers: map[ordinal]*Entry{
			ordinalOf(turn):     {Drift: Drift{Turn: 1.5}},
			ordinalOf(sidestep): {Drift: Drift{Right: 1.25}},
		},
	}
	addCommonEntries(t, peace)
	addCommonEntries(t, magic)
	addNonCombatEntries(t)
	addMagicEntries(t)
	return t
}

func addCommonEntries(t *Table, style motion.Command) {
	t.setCycle(style, run, loop(ahead(24, 30, 3.2, Quoted)))
	t.setCycle(style, falling, loop(inPlace(22, 30, Quoted)))
	t.setCycle(style, turn, Entry{Clips: []Clip{inPlace(30, 30, Estimated)}, Drift: Drift{Turn: 1.5}, FromRest: true})
	t.setCycle(style, motion.Dead, Entry{Clips: []Clip{heldPose()}, Exclusive: true})

	t.setLink(style, ready, falling, inPlace(6, 30, Quoted))
	t.setLink(style, run, falling, inPlace(6, 30, Estimated))
	t.setLink(style, falling, run, ahead(6, 30, 0.8, Estimated))
	t.setLink(style, ready, motion.Dead, inPlace(32, 30, Quoted))
}

func addNonCombatEntries(t *Table) {
	t.setCycle(peace, ready, loop(inPlace(34, 30, Quoted)))
	t.setCycle(peace, walk, loop(ahead(36, 66.9, 1.4, Quoted)))
	t.setCycle(peace, sidestep, sidestepLoop(0.6))

	t.setLink(peace, ready, walk, ahead(11, 30, 0.37, Fitted))
	t.setLink(peace, walk, ready, ahead(11, 30, 0.41, Fitted))
	t.setLink(peace, ready, run, ahead(11, 30, 0.90, Fitted))
	t.setLink(peace, run, ready, ahead(12, 30, 0.79, Fitted))
	t.setLink(peace, walk, run, ahead(16, 30, 1.4, Fitted))
	t.setLink(peace, run, walk, ahead(9, 30, 1.0, Estimated))
	t.setLink(peace, falling, ready, inPlace(16, -30, Quoted))
	t.setLink(peace, walk, falling, inPlace(6, 30, Estimated))
	t.setLink(peace, falling, walk, ahead(8, 30, 0.3, Estimated))
	t.setLink(peace, Anything, magic, takeUpMagic(48, Fitted))

	addPosture(t, motion.Crouch, 15)
	addPosture(t, motion.Sitting, 30)
	addPosture(t, motion.Sleeping, 45)
	addPosture(t, motion.Fallen, 30)

	t.setLink(peace, ready, motion.Wave, inPlace(60, 30, Estimated))
	t.setLink(peace, ready, motion.Cheer, inPlace(60, 30, Estimated))
	t.setLink(peace, ready, motion.BowDeep, inPlace(75, 30, Estimated))
}

func addPosture(t *Table, posture motion.Command, frames int) {
	t.setCycle(peace, posture, loop(heldPose()))
	t.setLink(peace, ready, posture, inPlace(frames, 30, Estimated))
	t.setLink(peace, posture, ready, inPlace(frames, -30, Estimated))
}

func addMagicEntries(t *Table) {
	t.setCycle(magic, ready, loop(inPlace(30, 30, Quoted)))
	t.setCycle(magic, walk, loop(ahead(30, 30, 1.2, Estimated)))
	t.setCycle(magic, sidestep, sidestepLoop(0.5))
	t.setCycle(magic, blast, loop(heldPose()))

	t.setLink(magic, falling, ready, inPlace(16, -30, Quoted), takeUpMagic(48, Estimated))
	t.setLink(magic, Anything, peace, takeUpMagic(-48, Estimated))
	t.setLink(magic, ready, run, takeUpMagic(-60, Fitted), ahead(11, 60, 0.90, Fitted))
	t.setLink(magic, run, ready, ahead(12, 90, 0.79, Fitted), takeUpMagic(60, Fitted))
	t.setLink(magic, ready, motion.MagicPowerUp01, inPlace(9, 24, Quoted), inPlace(9, -30, Quoted))
	t.setLink(magic, ready, motion.MagicPowerUp10, inPlace(60, 24, Quoted), inPlace(60, -57, Quoted))
	t.setLink(magic, ready, blast, inPlace(17, 24, Quoted))
	t.setLink(magic, blast, ready, inPlace(17, -24, Estimated))
}

func loop(clip Clip) Entry {
	return Entry{Clips: []Clip{clip}}
}

func sidestepLoop(metres float32) Entry {
	clip := Clip{Frames: 15, Rate: 30, Right: metres, Basis: Estimated}
	return Entry{Clips: []Clip{clip}, FromRest: true}
}

func inPlace(frames int, rate float32, basis Basis) Clip {
	return Clip{Frames: frames, Rate: rate, Basis: basis}
}

func ahead(frames int, rate, metres float32, basis Basis) Clip {
	return Clip{Frames: frames, Rate: rate, Forward: metres, Basis: basis}
}

func heldPose() Clip {
	return inPlace(1, 0, Estimated)
}

// takeUpMagic is the clip that enters the Magic stance. Played backward, it leaves it.
func takeUpMagic(rate float32, basis Basis) Clip {
	return Clip{From: peace, To: magic, Frames: 27, Rate: rate, Right: 0.14, Forward: 0.15, Basis: basis}
}
