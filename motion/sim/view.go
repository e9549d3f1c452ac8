package sim

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Frame returns the present frame, which is the caller's to keep.
func (w *World) Frame() *Frame {
	f := new(Frame)
	w.View(f)
	f.detach()
	return f
}

// View fills f without copying or allocating. Its lists are the world's own, and
// are valid until the world next changes.
func (w *World) View(f *Frame) {
	m := &w.mover
	m.view(f)
	f.JumpCharge = m.input.Charge()
	f.Autorun = m.input.Autorun()
	f.Stamina = w.settings.Stamina()
	f.Targets = w.targets.states
	f.Refusals = nonNil(m.refusals)
	f.Sent = nonNil(m.sent.messages)

	if w.remote == nil {
		f.Observer = nil
	} else {
		f.Observer = w.remote.viewAsCopy(f.Observer)
		f.Observer.Received = nonNil(w.remote.received.messages)
	}
	if w.serverCopy == nil {
		f.ServerCopy = nil
	} else {
		f.ServerCopy = w.serverCopy.viewAsCopy(f.ServerCopy)
	}
}

// viewAsCopy fills and returns the frame of a copy of the mover. It makes one if f is nil.
func (a *actor) viewAsCopy(f *Frame) *Frame {
	if f == nil {
		f = &Frame{Stamina: Unlimited, Refusals: []Refusal{}, Sent: []Message{}}
	}
	a.view(f)
	return f
}

// view fills the fields that every actor has.
func (a *actor) view(f *Frame) {
	f.Tick = a.world.tick
	f.Time = a.world.tick.Seconds()

	f.Position = withoutNegativeZeros(mgl32.Vec3{float32(a.body.X), float32(a.body.Y), float32(a.body.Z)})
	f.Heading = a.body.Degrees()
	f.Grounded = a.body.Grounded()
	f.HeldBy = a.heldBy
	f.GroundVelocity = withoutNegativeZeros(a.groundVelocity())
	f.StateVelocity = withoutNegativeZeros(a.stateVelocity())
	f.PhysicsVelocity = withoutNegativeZeros(a.body.Velocity)
	f.TurnRate = withoutNegativeZero(float32(a.turnRate() * (180 / math.Pi)))

	f.StandingLongJump = a.interp.StandingLongJump()
	f.RunRate = a.interp.RunRate()
	f.MaxSpeed = a.interp.MaxSpeed()
	f.Raw = a.interp.Raw()
	f.Raw.Actions = nonNil(f.Raw.Actions)
	f.Interp = a.interp.Interpreted()
	f.Interp.Actions = nonNil(f.Interp.Actions)
	f.PendingMotions = nonNil(a.interp.Pending())
	f.PendingAnimations = nonNil(a.anim.Pending())
	a.viewOrder(f)
}

// detach gives the frame lists of its own.
func (f *Frame) detach() {
	f.Raw.Actions = slices.Clone(f.Raw.Actions)
	f.Interp.Actions = slices.Clone(f.Interp.Actions)
	f.PendingMotions = slices.Clone(f.PendingMotions)
	f.PendingAnimations = slices.Clone(f.PendingAnimations)
	f.MoveTo.Nodes = slices.Clone(f.MoveTo.Nodes)
	if f.MoveTo.Ended != nil {
		f.MoveTo.Ended = new(*f.MoveTo.Ended)
	}
	f.Targets = slices.Clone(f.Targets)
	f.Refusals = slices.Clone(f.Refusals)
	f.Sent = cloneMessages(f.Sent)
	f.Received = cloneMessages(f.Received)
	if f.Observer != nil {
		f.Observer.detach()
	}
	if f.ServerCopy != nil {
		f.ServerCopy.detach()
	}
}

// nonNil makes an empty list appear as [] in JSON, not as null.
func nonNil[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// withoutNegativeZero keeps "-0" out of the output. In floating point, -0 + 0 is 0.
func withoutNegativeZero(x float32) float32 {
	return x + 0
}

func withoutNegativeZeros(v mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{withoutNegativeZero(v[0]), withoutNegativeZero(v[1]), withoutNegativeZero(v[2])}
}
