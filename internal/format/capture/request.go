package capture

import (
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// longestRequest is the most time from the key that casts or attacks to the server's answer.
// An attack waits for the power bar, which takes up to a second.
const longestRequest = 2 * sim.Second

// fullStop is a MoveToState in which the player asks for no movement at all.
type fullStop struct {
	tick  sim.Tick
	event int // the index of the first event that it led to
}

// noteStop remembers a MoveToState that may be a request's. It is called before the message is followed.
func (im *importer) noteStop(raw motion.RawState) {
	im.stop = nil
	isStill := raw.Forward == motion.Ready && raw.Sidestep == motion.NoCommand && raw.Turn == motion.NoCommand
	isFighting := raw.Style != motion.NonCombat && raw.Style == im.keys.Last().Style
	if isStill && isFighting && len(raw.Actions) == 0 && raw.HoldKey == im.keys.Last().HoldKey {
		im.stop = &fullStop{tick: im.Tick, event: len(im.Events)}
	}
}

// noteRequest is called as the server begins a cast or an attack. The request itself is no motion message,
// but a client that has control sends a full stop with it, so the last one before the answer was that.
func (im *importer) noteRequest() {
	if im.stop != nil && im.Tick-im.stop.tick <= longestRequest {
		im.Events = slices.Insert(im.Events, im.stop.event, sim.Event{Tick: im.stop.tick, Verb: sim.Request})
	}
	im.stop = nil
}

func castsOrAttacks(state motion.InterpretedState) bool {
	kinds := []motion.Kind{motion.WindUp, motion.Gesture, motion.Swing, motion.Aiming}
	isOfKind := func(action motion.Action) bool { return slices.Contains(kinds, action.Motion.Kind()) }
	return slices.Contains(kinds, state.Forward.Kind()) || slices.ContainsFunc(state.Actions, isOfKind)
}
