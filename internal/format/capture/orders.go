package capture

import (
	"math"
	"slices"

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

// followOrder repeats the server's order: a change of stance, a cast, an attack or a return to rest.
func (im *importer) followOrder(m *wire.Message) {
	state := m.State.Motion()
	if m.Type != wire.TypeState || movesTheBody(state) {
		im.caveats[serverMove]++
		return
	}
	if m.Sticky { // the motion can be played, but not the following of its target
		im.caveats[serverMove]++
	}

	changesStance := im.stanceFor(state.Style) != standIn(im.raw.Style)
	if changesStance {
		im.order(standIn(state.Style), 1)
	}
	onlyStops := !changesStance && len(state.Actions) == 0
	if state.Forward != motion.Ready || onlyStops {
		im.order(state.Forward, state.ForwardSpeed)
	}
	for _, action := range state.Actions {
		if !action.Autonomous {
			im.order(action.Motion, action.Speed)
		}
	}
	im.yieldToServer(state)
}

func movesTheBody(state motion.InterpretedState) bool {
	travels := isWalk(state.Forward) || state.Forward == motion.RunForward
	return travels || state.Sidestep != motion.NoCommand || state.Turn != motion.NoCommand
}

func (im *importer) order(command motion.Command, speed float32) {
	im.add(sim.Event{Verb: sim.Server, Command: command, Speed: speed})
}

// serverControl is a stretch after an order. The client says nothing of its keys then, not even when
// one that is still held takes control back. Only its positions show whether that has happened.
type serverControl struct {
	since   sim.Tick
	forward motion.Command // the substate that the latest order left
	first   *wire.Position // the first that was reported after the order
}

func (im *importer) yieldToServer(state motion.InterpretedState) {
	im.autorun = false
	im.raw.Style = state.Style
	im.known[sim.Stance] = true

	if im.yielded == nil {
		im.yielded = &serverControl{since: im.tick}
	}
	im.yielded.forward = motion.Ready
	if state.Forward.IsSubstate() {
		im.yielded.forward = state.Forward
	}
}

// watchForControl ends the server's control if a position shows that the held keys are at work again.
func (im *importer) watchForControl(at wire.Position) {
	const leastTravel = 3 // metres; more than a stop or a change of stance covers
	if im.yielded.first == nil {
		im.yielded.first = &at
		return
	}

	x, y := im.onStage(&at)
	firstX, firstY := im.onStage(im.yielded.first)
	travelled := exact.Hypot(float64(x-firstX), float64(y-firstY), 0)
	turned := math.Remainder(at.Heading()-im.yielded.first.Heading(), 2*math.Pi)

	keysTravel := travelled > leastTravel && slices.ContainsFunc(movementKeys, im.held.Has)
	keysTurn := math.Abs(turned) > leastTurn && im.raw.Turn != motion.NoCommand
	if keysTravel || keysTurn {
		im.yielded = nil
	}
}

// releaseUnseen ends a server's control in which the keys never took over, so they must have been let go.
func (im *importer) releaseUnseen() {
	if im.yielded == nil {
		return
	}
	for _, key := range movementKeys {
		if im.held.Has(key) {
			im.held = im.held.With(key, false)
			im.Events = append(im.Events, sim.UpEvent(im.yielded.since, key))
		}
	}
	im.raw.Forward = im.yielded.forward
	im.raw.Sidestep = motion.NoCommand
	im.raw.Turn = motion.NoCommand
	im.yielded = nil
}
