package capture

import (
	"slices"

	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// isOrderTo reports whether a message is the server's own word on what a player does, and not an echo.
func isOrderTo(player uint32, m *wire.Message) bool {
	return m.Kind == wire.UpdateMotion && m.Object == player && !m.Autonomous
}

// idleAfter is what a client would send if it held no key after an order.
func idleAfter(order *wire.Message) wire.Message {
	raw := motion.DefaultRawState()
	raw.HoldKey = motion.KeyRun
	raw.Style = order.State.Motion().Style
	return wire.Message{Kind: wire.MoveToState, Raw: wire.RawStateOf(raw)}
}

// followOrder repeats the server's order: a move-to, a change of stance, a cast, an attack or a return to rest.
func (im *importer) followOrder(m *wire.Message) {
	if m.Type != wire.TypeState {
		im.followMoveTo(m)
		return
	}
	state := m.State.Motion()
	if movesTheBody(state) {
		im.Begin(imported.ServerMove)
		return
	}

	changesStance := im.OrderStance(state.Style)
	isAtRest := state.Forward == motion.Ready && len(state.Actions) == 0
	if !changesStance && castsOrAttacks(state) {
		im.InferRequest()
	}

	var events []sim.Event
	if state.Forward != motion.Ready || (isAtRest && (m.Sticky || !changesStance)) {
		event := sim.ServerEvent(0, state.Forward).WithSpeed(state.ForwardSpeed)
		event.AsForward = state.Forward.IsAction()
		events = append(events, event)
	}
	for _, action := range state.Actions {
		if !action.Autonomous {
			events = append(events, sim.ServerEvent(0, action.Motion).WithSpeed(action.Speed))
		}
	}
	im.Yield(state)
	if m.Sticky && len(events) > 0 {
		im.stick(&events[len(events)-1], m.Target) // each line would undo the stick of the one before
	}
	for _, event := range events {
		im.Add(event)
	}
}

// stick has an event stick to an object, if that can be placed.
func (im *importer) stick(event *sim.Event, id uint32) {
	event.Target = im.targetFor(id)
	if event.Target == "" {
		im.Begin(imported.UnplacedStick)
	}
	im.Steer(nil)
}

func movesTheBody(state motion.InterpretedState) bool {
	travels := state.Forward == motion.WalkForward || state.Forward == motion.WalkBackwards || state.Forward == motion.RunForward
	return travels || state.Sidestep != motion.NoCommand || state.Turn != motion.NoCommand
}

func castsOrAttacks(state motion.InterpretedState) bool {
	kinds := []motion.Kind{motion.WindUp, motion.Gesture, motion.Swing, motion.Aiming}
	isOfKind := func(action motion.Action) bool { return slices.Contains(kinds, action.Motion.Kind()) }
	return slices.Contains(kinds, state.Forward.Kind()) || slices.ContainsFunc(state.Actions, isOfKind)
}
