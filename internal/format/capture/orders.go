package capture

import (
	"math"

	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/internal/format/rawkeys"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// isOrder reports whether a message is the server's own word on what the player does, and not an echo.
func (im *importer) isOrder(m *wire.Message) bool {
	return m.Kind == wire.UpdateMotion && m.Object == im.player && !m.Autonomous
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

	changesStance := im.followOrderedStance(state.Style)
	isAtRest := state.Forward == motion.Ready && len(state.Actions) == 0
	if !changesStance && castsOrAttacks(state) {
		im.noteRequest()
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
	im.yieldToServer(state)
	if m.Sticky && len(events) > 0 {
		im.stick(&events[len(events)-1], m.Target) // each line would undo the stick of the one before
	}
	for _, event := range events {
		im.Add(event)
	}
}

// followOrderedStance takes up an order's stance, and reports whether that is a change.
func (im *importer) followOrderedStance(style motion.Command) bool {
	stance := im.stanceFor(style)
	if stance == rawkeys.Stance(im.keys.Last().Style) {
		return false
	}
	im.Add(sim.ServerEvent(0, stance))
	return true
}

// stick has an event stick to an object, if that can be placed.
func (im *importer) stick(event *sim.Event, id uint32) {
	event.Target = im.targetFor(id)
	if event.Target == "" {
		im.Begin(imported.UnplacedStick)
	}
	im.yielded.steered = true
}

func movesTheBody(state motion.InterpretedState) bool {
	travels := state.Forward == motion.WalkForward || state.Forward == motion.WalkBackwards || state.Forward == motion.RunForward
	return travels || state.Sidestep != motion.NoCommand || state.Turn != motion.NoCommand
}

// serverControl is a stretch after an order. The client says nothing of its keys then, not even when
// one that is still held takes control back. Only its positions show whether that has happened.
type serverControl struct {
	since   sim.Tick
	forward motion.Command // the substate that the latest order left
	first   *wire.Position // the first that was reported after the order, or the nearest to its goal

	steered bool           // a move-to, a turn-to or a stick has had the body
	goal    *wire.Position // of the latest order, if that is a move-to
}

func (im *importer) yieldToServer(state motion.InterpretedState) {
	im.stop = nil
	im.keys.Yield(state.Style)
	im.KeepDefault(sim.Stance)

	if im.yielded == nil {
		im.yielded = &serverControl{since: im.Tick}
	}
	im.yielded.forward = motion.Ready
	if state.Forward.IsSubstate() {
		im.yielded.forward = state.Forward
	}
}

// watchForControl ends the server's control if a position shows that the held keys are at work again.
func (im *importer) watchForControl(at wire.Position) {
	const leastTravel = 3 // metres; more than a stop or a change of stance covers
	if im.yielded.first == nil || im.yielded.nearsGoal(&at) {
		im.yielded.first = &at
		return
	}

	travelled := distance(&at, im.yielded.first)
	turned := math.Remainder(at.Heading()-im.yielded.first.Heading(), 2*math.Pi)

	keysTravel := travelled > leastTravel && im.keys.HoldsMovementKey()
	keysTurn := math.Abs(turned) > imported.LeastTurn && im.keys.Last().Turn != motion.NoCommand
	if keysTravel || keysTurn {
		im.yielded = nil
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
func (im *importer) releaseUnseen() {
	if im.yielded == nil {
		return
	}
	for _, event := range im.keys.Release(im.yielded.forward) {
		event.Tick = im.yielded.since
		im.Events = append(im.Events, event)
	}
	im.yielded = nil
}
