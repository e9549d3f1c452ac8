package capture

import (
	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/internal/format/rawkeys"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/wire"
)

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
		im.Hold(held)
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
			held.Sidestep, held.Turn, held.Actions = motion.NoCommand, motion.NoCommand, nil
			isRecent := r.Time-seenAt <= longestQuiet && m.Stamps.Teleport == seen.Stamps.Teleport
			hasTravelled := isRecent && imported.Distance(&m.Position, &seen.Position) > leastTravel
			return held, hasTravelled && rawkeys.Moves(held)
		case m.Kind.FromClient(), m.Kind == wire.UpdatePosition && m.Object == player:
			seen, seenAt = m, r.Time
		}
	}
	return held, false
}
