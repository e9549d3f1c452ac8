package imported

import (
	"math"

	"github.com/acmotion/motionlab/internal/format/rawkeys"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// serverControl is a stretch after an order. The client says nothing of its keys then, not even when
// one that is still held takes control back. Only its positions show whether that has happened.
type serverControl struct {
	since   sim.Tick
	forward motion.Command // the substate that the latest order left

	// first is what later positions are compared with. That is the last before the order, then the first after it,
	// or the nearest to its goal. The keys still had control for lead seconds after it.
	first *wire.Position
	lead  float64

	goal *wire.Position // of the latest order, if that is a move-to
}

// Yield notes that the server has taken control, with an order that leaves the player in a state.
func (b *Builder) Yield(state motion.InterpretedState) {
	b.stop = nil
	b.Keys.Yield(state.Style)
	b.known[sim.Stance] = true

	if b.yielded == nil {
		const delay = 0.07 // seconds; the client takes an order in its next frame
		b.yielded = &serverControl{since: b.Tick}
		if last, isKnown := b.LastPose(); isKnown {
			b.yielded.first = new(b.lastPosition)
			b.yielded.lead = b.time - last.Time + delay
		}
	}
	b.yielded.forward = motion.Ready
	if state.Forward.IsSubstate() {
		b.yielded.forward = state.Forward
	}
}

// Steer notes that the order that was just yielded to moves or turns the body. Only a move-to has a goal.
func (b *Builder) Steer(goal *wire.Position) {
	b.yielded.first = nil // the order itself explains the next change of place or heading
	b.yielded.goal = goal
}

// watchForControl ends the server's control if a position shows that the held keys are at work again.
func (b *Builder) watchForControl(at wire.Position) {
	const (
		leastTravel = 3    // metres; more than a stop or a change of stance covers
		fastestRun  = 18   // m/s
		fastestTurn = 2.25 // radians a second
	)
	c := b.yielded
	if c.first == nil || c.nearsGoal(&at) {
		c.first, c.lead = &at, 0
		return
	}

	travelled := Distance(&at, c.first)
	turned := math.Abs(math.Remainder(at.Heading()-c.first.Heading(), 2*math.Pi))
	keysTravel := travelled > leastTravel+fastestRun*c.lead && b.Keys.HoldsMovementKey()
	keysTurn := turned > leastTurn+fastestTurn*c.lead && b.Keys.Last().Turn != motion.NoCommand
	if keysTravel || keysTurn {
		b.yielded = nil
	} else if c.lead > 0 {
		c.first, c.lead = &at, 0
	}
}

// nearsGoal reports whether a position shows the order at work.
func (c *serverControl) nearsGoal(at *wire.Position) bool {
	return c.goal != nil && Distance(at, c.goal) < Distance(c.first, c.goal)
}

// releaseUnseen ends a server's control in which the keys never took over, so they must have been let go.
func (b *Builder) releaseUnseen() {
	if b.yielded == nil {
		return
	}
	for _, event := range b.Keys.Release(b.yielded.forward) {
		event.Tick = b.yielded.since
		b.Events = append(b.Events, event)
	}
	b.yielded = nil
}

// OrderStance takes up an order's stance, and reports whether that is a change.
func (b *Builder) OrderStance(style motion.Command) bool {
	stance := b.stanceFor(style)
	if stance == rawkeys.Stance(b.Keys.Last().Style) {
		return false
	}
	b.Add(sim.ServerEvent(0, stance))
	return true
}
