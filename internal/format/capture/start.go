package capture

import (
	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/internal/format/rawkeys"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// startOfJump moves a time that lies in a jump, or in the slide after it, back to the launch.
// No later message has the body's velocity.
func startOfJump(records []task.Record, time float64) float64 {
	const fallAndSlide = 2 // seconds more, as the ground may be lower there
	var m wire.Message
	start := time
	for _, r := range records {
		if r.Time >= time || r.Kind != wire.Jump || m.Decode(r.Bytes) != nil || !usable(&m) {
			continue
		}
		if time < r.Time+2*float64(m.Velocity[2])/sim.Gravity+fallAndSlide {
			start = r.Time
		}
	}
	return start
}

// begin starts the scenario at the player's first message. Before is the last MoveToState until then, if there is one.
func (im *importer) begin(time float64, first, before *wire.Message, records []task.Record) {
	im.begun = true
	im.start = time - float64(first.Extent) // a jump's key went down that long before
	im.Start(first.Position)
	im.last = *first

	held := before.Raw.Motion()
	knowsKeys := before.Kind == wire.MoveToState
	isMoving := rawkeys.Moves(held) && !before.StandingLongJump
	if !knowsKeys {
		held, isMoving = walkUnderWay(records, im.player)
	}
	switch {
	case isMoving:
		im.runUp = im.RunUp(held)
	case knowsKeys && first.Kind != wire.MoveToState:
		im.NoteCharge(before.StandingLongJump)
		im.Hold(held)
	}
	if knowsKeys && first.Sequence > before.Sequence+1 {
		im.MayLackKeys()
	}
	if !knowsKeys && first.Kind != wire.MoveToState {
		im.Begin(imported.MovingStart) // only a MoveToState tells all the keys
	}
}

// walkUnderWay finds whether the forward or the backward key was down before the capture began.
// It was if the first MoveToState has it, and the player had just been somewhere else with no order to explain that.
func walkUnderWay(records []task.Record, player uint32) (held motion.RawState, isWalking bool) {
	const (
		longestQuiet = 1.2 // seconds; a moving player's place is reported once a second
		leastTravel  = 1   // metres; more than a stop covers
	)
	var m, seen wire.Message
	seenAt := -2 * longestQuiet
	for _, r := range records {
		if m.Decode(r.Bytes) != nil || !usable(&m) {
			continue
		}
		switch {
		case isOrderTo(player, &m):
			return held, false
		case m.Kind == wire.MoveToState:
			held = m.Raw.Motion()
			wasMoving := rawkeys.AxesInUse(held) > 1 // one press sent this state, so another key was down already
			if r.Time-seenAt <= longestQuiet && m.Stamps.Teleport == seen.Stamps.Teleport {
				wasMoving = imported.Distance(&m.Position, &seen.Position) > leastTravel
			}
			held.Sidestep, held.Turn, held.Actions = motion.NoCommand, motion.NoCommand, nil
			return held, wasMoving && rawkeys.Moves(held) && !m.StandingLongJump
		case m.Kind.FromClient(), m.Kind == wire.UpdatePosition && m.Object == player:
			seen, seenAt = m, r.Time
		}
	}
	return held, false
}
