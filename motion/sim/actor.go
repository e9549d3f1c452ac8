package sim

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/internal/anim"
	"github.com/acmotion/motionlab/motion/internal/body"
	"github.com/acmotion/motionlab/motion/internal/fifo"
	"github.com/acmotion/motionlab/motion/wire"
)

// actor is an interpreter, an animation layer and a body. The player and its
// remote copy are both one. host.go has what the interpreter sees of it.
type actor struct {
	world  *World
	interp *motion.Interpreter
	anim   anim.Manager
	body   body.Body
	trace  *motion.Trace

	isPlayer   bool
	autonomous bool
	inWorld    bool
	character  body.Character
	runRate    float32

	lives      fifo.Queue[Life] // in step with pending_motions
	finished   []Life           // in this tick
	cause      Life             // what a node pushed now would be told
	lastActive Tick

	ordered     motion.Command // by the UpdateMotion being received
	orderResult motion.Code
}

// start brings the actor to rest at the origin, in the stance that the settings name.
func (a *actor) start(w *World) {
	a.world, a.autonomous, a.inWorld = w, true, true
	a.body = body.Body{Contact: true, OnWalkable: true}
	if w.settings.on(Terrain) {
		a.body.Terrain = body.Platforms
	}
	a.anim, a.interp = anim.New(a), motion.New(a, a, w.rules)
	a.interp.EnterDefaultState()
	a.interp.DoMotion(w.settings.stance(), motion.DefaultParams())
}

// settle skips the animations that starting up has queued.
func (a *actor) settle() {
	a.anim.RemoveLinkAnimations()
	a.finished = nil
}

// rebind makes a copied actor independent of the one that it was copied from.
func (a *actor) rebind(w *World) {
	a.world, a.trace = w, nil
	a.anim, a.interp = a.anim.Clone(a), a.interp.Clone(a, a)
	a.lives, a.finished = a.lives.Clone(), slices.Clone(a.finished)
}

func (a *actor) setTrace(t *motion.Trace) {
	a.trace = t
	a.interp.SetTrace(t)
	a.anim.SetTrace(t)
}

// because names what is about to happen, for the nodes that it will push.
func (a *actor) because(call string) {
	a.cause, a.lastActive = Life{PushedBy: call}, a.world.tick
}

// animate advances the clips and returns the movement that they ask for.
func (a *actor) animate() (offset anim.Offset, hooks int) {
	offset, hooks = a.anim.Advance(body.Step)
	if a.world.rules.Has(motion.VelocityFromState) {
		v := a.groundVelocity()
		offset.Right, offset.Forward = float64(float64(v[0])*body.Step), float64(float64(v[1])*body.Step)
	}
	if a.world.rules.Has(motion.TurnHalfPi) {
		offset.Turn = float64(a.turnRate() * body.Step)
	}
	return offset, hooks
}

// move is the rest of a step, in retail's order: clips end before the ground is tested.
func (a *actor) move(offset anim.Offset, hooks int) {
	a.body.Move(offset.Right, offset.Forward, offset.Turn)
	for range hooks {
		if a.lives.Len() > 0 {
			a.lastActive = a.world.tick
		}
		a.anim.AnimationDone()
	}
	hit := a.body.Resolve()
	a.touchGround(hit.Supported)
	if a.body.Bounce(hit) && a.trace != nil {
		v := a.body.Velocity
		a.trace.Notef("bounce", "the velocity becomes (%v, %v, %v)", v[0], v[1], v[2])
	}
	a.anim.FinishEmpty("UseTime")
}

// touchGround updates both ground flags, as collision does.
func (a *actor) touchGround(supported bool) {
	if a.body.Contact = supported; supported == a.body.OnWalkable {
		return
	}
	if supported {
		a.because("HitGround")
	} else if a.because("LeaveGround"); a.trace.Quirk(a.world.rules, motion.NoLedgeLeaveGround) {
		a.body.OnWalkable = false
	}
	a.SetOnWalkable(supported)
}

// stateVelocity asks the interpreter without leaving a line in the trace.
func (a *actor) stateVelocity() mgl32.Vec3 {
	a.interp.SetTrace(nil)
	v := a.interp.StateVelocity()
	a.interp.SetTrace(a.trace)
	return v
}

func (a *actor) groundVelocity() mgl32.Vec3 {
	switch {
	case !a.body.OnWalkable || !a.inWorld:
		return mgl32.Vec3{}
	case !a.world.rules.Has(motion.VelocityFromState):
		return a.anim.Velocity()
	case a.interp.StandingLongJump():
		return mgl32.Vec3{}
	}
	return a.stateVelocity()
}

// turnRate is in rad/s, clockwise.
func (a *actor) turnRate() float64 {
	if !a.world.rules.Has(motion.TurnHalfPi) {
		return float64(a.anim.TurnRate())
	}
	if s := a.interp.Interpreted(); s.Turn == motion.TurnRight {
		return float64(math.Pi / 2 * float64(s.TurnSpeed))
	}
	return 0
}

func (a *actor) resting() bool {
	const still = 1e-4 // adding and removing modifiers leaves crumbs
	return a.body.Grounded() && a.body.Velocity == mgl32.Vec3{} && !a.interp.MotionsPending() &&
		exact.Length(a.groundVelocity()) < still && math.Abs(a.turnRate()) < still
}

// takeUpdateMotion is what the client does with an UpdateMotion that passed its stamp tests.
func (a *actor) takeUpdateMotion(m *wire.Message) {
	a.autonomous = m.Autonomous
	if style := m.Style.Command(); style != motion.NoCommand && style != a.interp.Style() {
		a.interp.DoMotion(style, motion.DefaultParams())
	}
	a.interp.MoveToInterpretedState(m.State.Motion())
	a.interp.SetStandingLongJump(m.StandingLongJump)
}

// place is a teleport: the body stands at the point, with no velocity.
func (a *actor) place(x, y float64) {
	a.body.Place(x, y)
	a.touchGround(true)
	a.body.Velocity = mgl32.Vec3{}
}

func (a *actor) position() wire.Position {
	return wire.PositionAt(a.body.X, a.body.Y, a.body.Z, a.body.Heading)
}
