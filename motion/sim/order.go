package sim

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/internal/anim"
)

// order sends an UpdateMotion of the server's own, which the mover and its observer both get.
func (w *World) order(e Event) {
	m := &w.mover
	cmd, speed := e.Command, e.Speed
	update := w.relay.Order(m.interp.Style(), cmd, speed)
	m.input.YieldToServer()

	// The interpreter returns no result for an order, so actor.Do notes the animation layer's.
	m.ordered = cmd
	m.orderResult = Refusal{Call: CallDoInterpretedMotion}
	if cmd.IsAction() && !m.body.Grounded() {
		m.orderResult.Code = motion.InTheAir // it will not get as far as the animation layer
	}
	m.applyUpdateMotion(&update)
	m.ordered = motion.NoCommand
	if m.orderResult.Code != motion.OK {
		m.refusals = append(m.refusals, m.orderResult)
	}

	w.broadcast(update)
}

// orderMoveTo sends a move-to or a turn-to.
func (w *World) orderMoveTo(Event) {}

// request is the key that casts or attacks.
func (w *World) request() {}

// hasOrder reports whether the actor is moving or turning to something. Being stuck does not count.
func (a *actor) hasOrder() bool { return false }

// stickOffset is a step's movement after the stick, if there is one, has had its say.
func (a *actor) stickOffset(offset anim.Offset) anim.Offset { return offset }

// useOrderTime is the order's part of a step. It comes before the check for completed motions.
func (a *actor) useOrderTime() {}

// useStickTime is the stick's part, which comes last.
func (a *actor) useStickTime() {}

// onTeleport ends any order and any stick.
func (a *actor) onTeleport() {}

// viewOrder fills the frame's fields about the order and the stick.
func (a *actor) viewOrder(f *Frame) {
	f.MoveTo = OrderState{Nodes: []OrderNode{}}
	f.StuckTo = NoTarget
}

// Order describes an actor's order and stick, for drawing them.
func (w *World) Order(Role) OrderDetail { return OrderDetail{} }
