package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/moveto"
	"github.com/acmotion/motionlab/motion/wire"
)

// applyUpdateMotion is unpack_movement (0x00524440): what the client does with an
// UpdateMotion that has passed its stamp tests. Any of them ends an order and a stick.
func (a *actor) applyUpdateMotion(m *wire.Message) {
	a.autonomous = m.Autonomous
	a.CancelMoveTo()
	a.Unstick()

	style := m.Style.Command()
	if style != motion.NoCommand && style != a.interp.Style() {
		a.interp.DoMotion(style, motion.DefaultParams())
	}

	switch m.Type {
	case wire.TypeState:
		a.interp.MoveToInterpretedState(m.State.Motion())
		a.stickAsTold(m)
		a.interp.SetStandingLongJump(m.StandingLongJump)
	case wire.MoveToObject, wire.MoveToPosition:
		a.interp.SetMyRunRate(m.MoveTo.RunRate) // the player's weenie overrules it
		a.moveTo.PerformMovement(a.unpackMove(m))
	case wire.TurnToObject, wire.TurnToHeading:
		a.moveTo.PerformMovement(a.unpackTurn(m))
	}
}

func (a *actor) stickAsTold(m *wire.Message) {
	if m.Sticky {
		a.moveTo.StickToObject(moveto.ID(m.Target))
	}
}

// unpackMove falls back on the message's point if the target is not known.
func (a *actor) unpackMove(m *wire.Message) moveto.Order {
	p := moveto.Params{
		Flags:            motion.Flags(m.MoveTo.Flags),
		Speed:            m.MoveTo.Speed,
		DistanceToObject: m.MoveTo.DistanceToObject,
		MinDistance:      m.MoveTo.MinDistance,
		FailDistance:     m.MoveTo.FailDistance,
		WalkRunThreshold: m.MoveTo.WalkRunThreshold,
		DesiredHeading:   m.MoveTo.DesiredHeading,
	}
	if m.Type == wire.MoveToObject && a.knowsTarget(m) {
		return moveto.Order{Type: moveto.MoveToObject, Target: moveto.ID(m.Target), Params: p}
	}
	x, y, z := m.Position.Stage()
	point := mgl32.Vec3{float32(x), float32(y), float32(z)}
	return moveto.Order{Type: moveto.MoveToPosition, Point: point, Params: p}
}

// unpackTurn falls back on the message's own heading if the target is not known.
func (a *actor) unpackTurn(m *wire.Message) moveto.Order {
	p := moveto.DefaultParams()
	p.Flags = motion.Flags(m.MoveTo.Flags)
	p.Speed = m.MoveTo.Speed
	p.DesiredHeading = m.MoveTo.DesiredHeading

	if m.Type == wire.TurnToObject {
		if a.knowsTarget(m) {
			return moveto.Order{Type: moveto.TurnToObject, Target: moveto.ID(m.Target), Params: p}
		}
		p.DesiredHeading = m.MoveTo.Heading
	}
	return moveto.Order{Type: moveto.TurnToHeading, Params: p}
}

func (a *actor) knowsTarget(m *wire.Message) bool {
	_, known := a.world.targets.find(moveto.ID(m.Target))
	return a.trace.Branch("the target is known", known)
}
