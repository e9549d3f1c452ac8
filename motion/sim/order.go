package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/moveto"
	"github.com/acmotion/motionlab/motion/wire"
)

// This file turns events into UpdateMotions of the server's own, which every actor gets.

// aceChargeDistance is how far away a thing to use must be for ACE to allow a run, in metres between origins.
const aceChargeDistance = 7.5

// order sends a motion, and perhaps something to stick to.
func (w *World) order(e Event) {
	m := &w.mover
	var update wire.Message
	if e.AsForward {
		update = w.relay.OrderAsForward(m.interp.Style(), e.Command, e.Speed)
	} else {
		update = w.relay.Order(m.interp.Style(), e.Command, e.Speed)
	}
	update.Target = uint32(w.targets.idOf(e.Target))
	update.Sticky = update.Target != 0

	// The interpreter returns no result for an order, so actor.Do notes the animation layer's.
	m.ordered = e.Command
	m.orderResult = Refusal{Call: CallDoInterpretedMotion}
	if len(update.State.Actions) > 0 && !m.body.Grounded() {
		m.orderResult.Code = motion.InTheAir // it will not get as far as the animation layer
	}
	m.obey(&update)
	m.ordered = motion.NoCommand
	if m.orderResult.Code != motion.OK {
		m.refusals = append(m.refusals, m.orderResult)
	}

	w.broadcast(update)
}

// orderMoveTo sends a move-to or a turn-to. It ignores one about a target that the script does not have.
func (w *World) orderMoveTo(e Event) {
	m := &w.mover
	id := w.targets.idOf(e.Target)
	goal := mgl32.Vec3{e.X, e.Y, float32(w.Floor(float64(e.X), float64(e.Y)))}
	if id != 0 {
		goal = w.targets.state(id).Position
	} else if e.Target != "" {
		return
	}

	kind := motionTypeOf(e)
	isFar := exact.Length(goal.Sub(m.origin())) >= aceChargeDistance
	p := e.Options.applyTo(e.Options.Preset.params(w.relay.ACE, isFar))
	if kind == wire.TurnToHeading {
		p.DesiredHeading = e.Heading
	}
	update := w.relay.MoveTo(kind, m.interp.Style(), wire.MoveTo{
		Flags:            uint32(p.Flags),
		DistanceToObject: p.DistanceToObject,
		MinDistance:      p.MinDistance,
		FailDistance:     p.FailDistance,
		WalkRunThreshold: p.WalkRunThreshold,
		Speed:            p.Speed,
		RunRate:          m.relayedRunRate(),
		Heading:          moveto.Bearing(m.origin(), goal),
		DesiredHeading:   compassHeading(p.DesiredHeading),
	})
	update.Target = uint32(id)
	update.Position = wire.PositionAt(float64(goal[0]), float64(goal[1]), float64(goal[2]), 0)

	// Each type's layout has only some of those fields, so all obey what is left of them in the bytes.
	var received wire.Message
	mustDecode(&received, update.Append(nil))
	if m.trace != nil {
		m.trace.EnterWith(received.Kind.String(), received.Summary())
	}
	m.obey(&received)
	m.trace.Leave()
	w.broadcast(received)
}

func motionTypeOf(e Event) wire.MotionType {
	switch {
	case e.Verb == MoveTo && e.Target != "":
		return wire.MoveToObject
	case e.Verb == MoveTo:
		return wire.MoveToPosition
	case e.Target != "":
		return wire.TurnToObject
	default:
		return wire.TurnToHeading
	}
}

// compassHeading brings a scenario's heading, which may be negative, into the range that a server sends.
func compassHeading(degrees float32) float32 {
	if degrees < 0 {
		degrees += 360
	}
	if degrees >= 360 {
		return 0
	}
	return withoutNegativeZero(degrees)
}

// params is what a server sends for the preset's purpose. Only ACE cares whether the goal is far.
func (p Preset) params(ace, isFar bool) moveto.Params {
	params := moveto.DefaultParams()
	switch {
	case p == UsePreset && !ace:
		params.Flags = 0x41EE4F
	case p == UsePreset && isFar:
		params.Flags |= motion.CanCharge
	case p == ChargePreset && !ace:
		params.Flags = 0x41EFF0
		params.DistanceToObject = 0.5
		params.MinDistance = 0.1
		params.FailDistance = 15
		params.Speed = 1.5
	case p == ChargePreset:
		params.Flags = 0x1EFFF
		params.FailDistance = 15
		params.Speed = 1.5
		params.WalkRunThreshold = 1
	}
	return params
}

// applyTo returns the parameters with the options' flags and figures laid over them.
func (o Options) applyTo(p moveto.Params) moveto.Params {
	if o.HasFlags {
		p.Flags = o.Flags
	}
	p.Flags = (p.Flags | o.On) &^ o.Off

	fields := [optionCount]*float32{
		DistanceOption:  &p.DistanceToObject,
		MinOption:       &p.MinDistance,
		FailOption:      &p.FailDistance,
		SpeedOption:     &p.Speed,
		ThresholdOption: &p.WalkRunThreshold,
		HeadingOption:   &p.DesiredHeading,
	}
	for option, field := range fields {
		if o.Given[option] {
			*field = o.Figures[option]
		}
	}
	return p
}

// obey takes an UpdateMotion of the server's own, and with it the server takes control.
func (m *mover) obey(update *wire.Message) {
	m.input.YieldToServer()
	m.applyUpdateMotion(update)
}

// request is the key that casts or attacks: MaybeStopCompletely (0x006b3b90).
func (w *World) request() {
	m := &w.mover
	m.trace.Enter("MaybeStopCompletely")
	if !m.trace.Branch("the server has control", m.input.ServerControlled()) {
		m.input.FullStop()
	}
	m.trace.Leave()
}
