package sim

import (
	"math"

	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/internal/anim"
	"github.com/acmotion/motionlab/motion/internal/body"
	"github.com/acmotion/motionlab/motion/internal/fifo"
	"github.com/acmotion/motionlab/motion/wire"
)

const (
	maxTargets = 20
	arrived    = 0.05 // metres
)

// remote is the mover as another client has it. All that it knows came as bytes.
type remote struct {
	actor
	inFlight fifo.Queue[packet]
	received mailbox
	stamps   wire.Stamps
	targets  fifo.Queue[wire.Position] // to head for, oldest first
}

type packet struct {
	due   Tick
	bytes []byte // never changed, so copies of a world may share them
}

func newRemote(w *World) *remote {
	r := &remote{stamps: w.relay.Stamps}
	r.start(w)
	r.settle()
	return r
}

func (r *remote) clone(w *World) *remote {
	c := *r
	c.rebind(w)
	c.inFlight, c.received, c.targets = r.inFlight.Clone(), r.received.clone(), r.targets.Clone()
	return &c
}

func (r *remote) step() {
	r.finished = r.finished[:0]
	r.received.clear()
	r.body.EdgeSlide = r.world.settings.on(EdgeSlide)
	offset, hooks := r.animate()
	if r.dropReached(); r.targets.Len() == 0 || !r.body.Contact {
		r.move(offset, hooks)
		return
	}
	target := r.targets.Items()[0]
	before := r.distanceTo(target)
	r.move(r.toward(target), hooks)
	// Retail's recovery for a stuck copy is unknown. This one jumps to the target.
	if r.body.Grounded() && exact.Length(r.body.Velocity) == 0 && r.distanceTo(target) > before-arrived/100 {
		r.because("InterpolationManager")
		r.trace.Note("InterpolationManager", "no headway, so the body is placed at the target")
		x, y, _ := target.Stage()
		r.place(x, y)
		r.targets.Pop()
	}
}

func (r *remote) dropReached() {
	for r.targets.Len() > 0 && r.distanceTo(r.targets.Items()[0]) < arrived {
		target := r.targets.Pop()
		r.body.Heading = target.Heading()
	}
}

func (r *remote) distanceTo(p wire.Position) float64 {
	x, y, z := p.Stage()
	return exact.Hypot(x-r.body.X, y-r.body.Y, z-r.body.Z)
}

// toward replaces the animation's movement with a dash at twice the top speed.
func (r *remote) toward(target wire.Position) anim.Offset {
	x, y, _ := target.Stage()
	r.body.Heading = target.Heading()
	right, forward := exact.Clockwise(x-r.body.X, y-r.body.Y, -r.body.Heading)
	reach := 2 * math.Abs(float64(r.interp.AdjustedMaxSpeed())) * body.Step
	if distance := exact.Hypot(right, forward, 0); distance > reach {
		right, forward = float64(right*reach)/distance, float64(forward*reach)/distance
	}
	return anim.Offset{Right: right, Forward: forward}
}

func (r *remote) resting() bool {
	return r.actor.resting() && r.inFlight.Len() == 0 && r.targets.Len() == 0
}

// deliver takes the messages that are due. One never overtakes another.
func (r *remote) deliver() {
	for r.inFlight.Len() > 0 && r.inFlight.Items()[0].due <= r.world.tick {
		var m wire.Message
		mustDecode(&m, r.inFlight.Pop().bytes)
		r.received.add(&m)
		if r.trace != nil {
			r.trace.EnterWith(m.Kind.String(), m.Summary())
		}
		r.receive(&m)
		r.trace.Leave()
	}
}

func (r *remote) receive(m *wire.Message) {
	switch seen := &r.stamps; {
	case m.Kind == wire.UpdateMotion && wire.Newer(m.Stamps.Movement, seen.Movement) && !wire.Newer(seen.ServerControl, m.Stamps.ServerControl):
		seen.Movement, seen.ServerControl = m.Stamps.Movement, m.Stamps.ServerControl
		r.because("UpdateMotion")
		r.takeUpdateMotion(m)
	case m.Kind == wire.VectorUpdate && wire.Newer(m.Stamps.Vector, seen.Vector):
		seen.Vector, r.body.Velocity = m.Stamps.Vector, m.Velocity
		r.because("VectorUpdate")
		r.trace.Note("set_velocity", "the next step will lose the ground")
	case m.Kind == wire.UpdatePosition && wire.Newer(m.Stamps.Position, seen.Position):
		seen.Position = m.Stamps.Position
		r.takePosition(m)
	}
}

func (r *remote) takePosition(m *wire.Message) {
	switch {
	case r.trace.Branch("a newer teleport stamp", wire.Newer(m.Stamps.Teleport, r.stamps.Teleport)):
		r.stamps.Teleport, r.body.Heading = m.Stamps.Teleport, m.Position.Heading()
		r.targets.Truncate(0)
		x, y, _ := m.Position.Stage()
		r.place(x, y)
	case r.trace.Branch("the mover was on the ground", m.Contact):
		if r.trace != nil {
			r.trace.Notef("InterpolationManager", "the target is %v m away", r.distanceTo(m.Position))
		}
		if r.targets.Len() == maxTargets {
			r.targets.Pop()
		}
		r.targets.Push(m.Position)
		r.dropReached()
	}
}

func mustDecode(m *wire.Message, data []byte) {
	if err := m.Decode(data); err != nil {
		panic("sim: cannot read a message of its own making: " + err.Error())
	}
}
