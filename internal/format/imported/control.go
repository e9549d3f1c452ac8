package imported

import (
	"math"

	"github.com/acmotion/motionlab/internal/format/rawkeys"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// serverControl is a stretch after an order. The client says nothing of its keys then, not even when
// one that is still held takes control back. Only its positions show whether that has happened.
type serverControl struct {
	since   sim.Tick
	forward motion.Command // the substate that the latest order left
	first   *wire.Position // the first that was reported after the order, or the nearest to its goal

	steered bool           // a move-to, a turn-to or a stick has had the body
	goal    *wire.Position // of the latest order, if that is a move-to
}

// Yield notes that the server has taken control, with an order that leaves the player in a state.
func (b *Builder) Yield(state motion.InterpretedState) {
	b.stop = nil
	b.Keys.Yield(state.Style)
	b.known[sim.Stance] = true

	if b.yielded == nil {
		b.yielded = &serverControl{since: b.Tick}
	}
	b.yielded.forward = motion.Ready
	if state.Forward.IsSubstate() {
		b.yielded.forward = state.Forward
	}
}

// Steer notes that the order that was just yielded to moves or turns the body. Only a move-to has a goal.
func (b *Builder) Steer(goal *wire.Position) {
	b.yielded.steered = true
	b.yielded.first = nil // the order itself explains the next change of place or heading
	b.yielded.goal = goal
}

// Stick notes that the order that was just yielded to keeps the body at a target.
func (b *Builder) Stick() { b.yielded.steered = true }

// watchForControl ends the server's control if a position shows that the held keys are at work again.
func (b *Builder) watchForControl(at wire.Position) {
	const leastTravel = 3 // metres; more than a stop or a change of stance covers
	if b.yielded.first == nil || b.yielded.nearsGoal(&at) {
		b.yielded.first = &at
		return
	}

	travelled := distance(&at, b.yielded.first)
	turned := math.Remainder(at.Heading()-b.yielded.first.Heading(), 2*math.Pi)

	keysTravel := travelled > leastTravel && b.Keys.HoldsMovementKey()
	keysTurn := math.Abs(turned) > leastTurn && b.Keys.Last().Turn != motion.NoCommand
	if keysTravel || keysTurn {
		b.yielded = nil
	}
}

// nearsGoal reports whether a position shows the order at work.
func (c *serverControl) nearsGoal(at *wire.Position) bool {
	return c.goal != nil && distance(at, c.goal) < distance(c.first, c.goal)
}

// distance is level, and in metres.
func distance(a, b *wire.Position) float64 {
	ax, ay, _ := a.Stage()
	bx, by, _ := b.Stage()
	return exact.Hypot(ax-bx, ay-by, 0)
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
