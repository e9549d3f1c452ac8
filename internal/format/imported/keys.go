package imported

import (
	"math"

	"github.com/acmotion/motionlab/internal/format/rawkeys"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Follow takes a raw state that the client has just sent.
func (b *Builder) Follow(raw motion.RawState) {
	b.endCaveats()
	b.statePose = max(len(b.poses)-1, 0)
	b.mayLackKeys = false
	if rawkeys.AxesInUse(raw) > 1 {
		b.yielded = nil // one press sent this state, so its other keys were down all along
	}
	b.releaseUnseen()
	b.noteStop(raw)
	b.Hold(raw)
}

// Hold presses and releases whatever leads to a raw state.
func (b *Builder) Hold(raw motion.RawState) {
	stance := b.stanceFor(raw.Style)
	if !b.Knows(sim.Stance) {
		b.Set(sim.Stance.ToWord(stance.String()))
	}

	// Most changes of the mouse are never sent, so its turns are taken from the reported headings.
	b.mouseSide = 0
	if rawkeys.TurnsByMouse(raw) || raw.TurnHoldKey == motion.KeyRun {
		b.mouseSide = sideOf(raw.Turn)
		raw.Turn = motion.NoCommand
	}
	for _, event := range b.Keys.Follow(raw) {
		b.Add(event)
	}
}

// sideOf is -1 for a turn to the left, 1 for one to the right, and otherwise 0.
func sideOf(turn motion.Command) float64 {
	switch turn {
	case motion.TurnLeft:
		return -1
	case motion.TurnRight:
		return 1
	default:
		return 0
	}
}

// MayLackKeys notes that the client has sent something since its latest raw state that the file does not have.
func (b *Builder) MayLackKeys() { b.mayLackKeys = true }

// watchForLostRelease lets go of a turn key if the latest two poses show that the body has stopped turning.
func (b *Builder) watchForLostRelease() {
	const shortestLeg = 0.15 // seconds; a turning client has taken a step by then
	raw := b.Keys.Last()
	last := len(b.poses) - 1
	if raw.Turn == motion.NoCommand || last <= b.statePose {
		return
	}
	isStraight := func(i int) bool { return b.poses[i].Heading == b.poses[i-1].Heading }
	if !isStraight(last) || b.poses[last].Time-b.poses[last-1].Time < shortestLeg {
		return
	}

	// The turn ended in the latest leg that has a change of heading, as soon as it had made that change.
	for last > b.statePose && isStraight(last) {
		last--
	}
	released := b.poses[last].Time
	if last > b.statePose {
		from := b.poses[last-1]
		degrees := math.Mod(sideOf(raw.Turn)*(b.poses[last].Heading-from.Heading)+360, 360)
		released = min(released, from.Time+degrees/turnRateOf(raw))
	}

	raw.Turn = motion.NoCommand
	for _, event := range b.Keys.Follow(raw) {
		event.Tick = sim.TickAt(released)
		b.Events = append(b.Events, event)
	}
	b.Doubt(LostRelease, sim.TickAt(released))
}

// turnRateOf is that of a held turn key, in degrees a second.
func turnRateOf(raw motion.RawState) float64 {
	const walking, running = 85.9, 128.9
	if raw.HoldKey == motion.KeyRun {
		return running
	}
	return walking
}

// stanceFor is the stance for a message's style. It adds a caveat if another must stand in.
func (b *Builder) stanceFor(style motion.Command) motion.Command {
	stance := rawkeys.Stance(style)
	if stance != style {
		b.Begin(OtherStance)
	}
	return stance
}
