package imported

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
func (b *Builder) noteStop(raw motion.RawState) {
	b.stop = nil
	isStill := raw.Forward == motion.Ready && raw.Sidestep == motion.NoCommand && raw.Turn == motion.NoCommand
	isFighting := raw.Style != motion.NonCombat && raw.Style == b.Keys.Last().Style
	if isStill && isFighting && len(raw.Actions) == 0 && raw.HoldKey == b.Keys.Last().HoldKey {
		b.stop = &fullStop{tick: b.Tick, event: len(b.Events)}
	}
}

// InferRequest is called as the server begins a cast or an attack. The request itself is no motion message,
// but a client that has control sends a full stop with it, so the last one before the answer was that.
func (b *Builder) InferRequest() {
	if b.stop != nil && b.Tick-b.stop.tick <= longestRequest {
		b.Events = slices.Insert(b.Events, b.stop.event, sim.Event{Tick: b.stop.tick, Verb: sim.Request})
	}
	b.stop = nil
}
