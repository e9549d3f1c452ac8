package capture

import (
	"math"

	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// What an order has unless its line says otherwise. They are the defaults of retail's MovementParameters.
const (
	defaultDistance  = 0.6 // metres
	defaultThreshold = 15  // metres
	defaultFail      = math.MaxFloat32
)

// followMoveTo repeats a move-to or a turn-to.
func (im *importer) followMoveTo(m *wire.Message) {
	event, isKnown := im.moveToEvent(m)
	if !isKnown || event.Validate() != nil {
		im.Begin(imported.ServerMove)
		return
	}
	if m.MoveTo.RunRate > 0 {
		im.Set(sim.RunRate.To(m.MoveTo.RunRate))
	}

	state := motion.InterpretedState{Style: m.Style.Command(), Forward: motion.Ready}
	changesStance := im.OrderStance(state.Style)
	isCharge := event.Verb == sim.MoveTo && motion.Flags(m.MoveTo.Flags).Has(motion.Sticky)
	if !changesStance && (isCharge || event.Verb == sim.TurnTo) {
		im.InferRequest()
	}
	im.Add(event)
	im.Yield(state)

	var goal *wire.Position
	if event.Verb == sim.MoveTo {
		goal = new(m.Position)
	}
	im.Steer(goal)
}

// moveToEvent is a message's order. Like the client, it goes by the message's own point or heading if it cannot place
// the target. It reports false for a type that is no order.
func (im *importer) moveToEvent(m *wire.Message) (event sim.Event, isKnown bool) {
	options := optionsOf(m)
	east, north := im.onStage(&m.Position)

	switch m.Type {
	case wire.MoveToObject:
		if m.MoveTo.DesiredHeading != 0 { // it counts from the bearing, so it is not turned with the stage
			options = options.With(sim.HeadingOption, m.MoveTo.DesiredHeading)
		}
		event = sim.MoveToEvent(0, im.targetFor(m.Target), options)
		if event.Target == "" {
			im.Begin(imported.UnplacedTarget)
			event = sim.MoveToPointEvent(0, east, north, options.Switched(motion.UseFinalHeading, false))
		}
	case wire.MoveToPosition:
		if options.Flags.Has(motion.UseFinalHeading) {
			options = options.With(sim.HeadingOption, im.headingOnStage(m.MoveTo.DesiredHeading))
		}
		event = sim.MoveToPointEvent(0, east, north, options)
	case wire.TurnToObject:
		event = sim.TurnToEvent(0, im.targetFor(m.Target), options)
		if event.Target == "" {
			im.Begin(imported.UnplacedTarget)
			event = sim.TurnToHeadingEvent(0, im.headingOnStage(m.MoveTo.Heading), options)
		}
	case wire.TurnToHeading:
		event = sim.TurnToHeadingEvent(0, im.headingOnStage(m.MoveTo.DesiredHeading), options)
	default:
		return sim.Event{}, false
	}
	return event, true
}

// optionsOf has an order's flags, and those of its figures that are not the defaults, but for its heading.
func optionsOf(m *wire.Message) sim.Options {
	options := sim.Options{}.WithFlags(motion.Flags(m.MoveTo.Flags))
	give := func(option sim.Option, figure, usual float32) {
		const farthest = 10000 // metres; the most that a line can say
		if figure != usual {
			options = options.With(option, min(figure, farthest))
		}
	}

	give(sim.SpeedOption, m.MoveTo.Speed, 1)
	if m.Type == wire.MoveToObject || m.Type == wire.MoveToPosition { // a turn's message has no distances
		give(sim.DistanceOption, m.MoveTo.DistanceToObject, defaultDistance)
		give(sim.MinOption, m.MoveTo.MinDistance, 0)
		give(sim.FailOption, m.MoveTo.FailDistance, defaultFail)
		give(sim.ThresholdOption, m.MoveTo.WalkRunThreshold, defaultThreshold)
	}
	return options
}

// headingOnStage turns a heading as the positions are turned. It is in degrees, to a hundredth.
func (im *importer) headingOnStage(degrees float32) float32 {
	turned := float64(degrees) - im.Origin.Heading()*180/math.Pi
	hundredths := math.Round(math.Mod(turned+360, 360) * 100)
	return float32(hundredths / 100)
}
