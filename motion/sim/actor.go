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
	"github.com/acmotion/motionlab/motion/moveto"
	"github.com/acmotion/motionlab/motion/wire"
)

// actor joins an interpreter, an animation layer and a body. The mover, the observer's copy
// of it and the server's are all actors. host.go has what the interpreter sees of one.
type actor struct {
	world  *World
	interp *motion.Interpreter
	anim   anim.Manager
	body   body.Body
	trace  *motion.Trace

	role       Role
	rules      motion.Rules // not the run's, unless it is the mover
	isPlayer   bool
	autonomous bool // this client moves it, not the server
	inWorld    bool
	character  body.Character
	runRate    float32
	leash      body.Leash
	heldBy     string // see Frame.HeldBy

	lives       fifo.Queue[origin] // one for each node of pending_motions
	nodesPushed int                // in the whole run
	finished    []Life             // the nodes popped in this tick
	cause       cause              // of any node pushed now
	lastActive  Tick               // see Detail.LastActive

	ordered     motion.Command // what the server's order asks for, while it is being received
	orderResult Refusal        // the animation layer's answer to that

	orders
}

// start brings the actor to rest at the origin, in the stance that the settings name.
func (a *actor) start(w *World) {
	a.world = w
	a.rules = w.rulesOf(a.role)
	a.autonomous = true
	a.inWorld = true

	a.body = body.Body{Contact: true, OnWalkable: true}
	if w.settings.HasPlatforms() {
		a.body.Terrain = body.Platforms
	}

	a.anim = anim.New(&w.table, a)
	a.interp = motion.New(a, a, a.rules)
	host := a.orderHost()
	a.moveTo = moveto.New(host, host, a.rules)
	a.interp.EnterDefaultState()
	a.interp.DoMotion(w.settings.Stance(), motion.DefaultParams())
}

// skipStartAnimations drops what starting up has queued, so that a run begins at rest.
func (a *actor) skipStartAnimations() {
	a.anim.RemoveLinkAnimations()
	a.finished = nil
}

// detach makes a copied actor independent of its original, and part of the world w.
// The queues are cloned from the original, which must learn that it shares them.
func (a *actor) detach(w *World, original *actor) {
	a.world = w
	a.trace = nil
	a.anim = original.anim.Clone(&w.table, a)
	a.interp = a.interp.Clone(a, a)
	host := a.orderHost()
	a.moveTo = a.moveTo.Clone(host, host)
	a.lives = original.lives.Clone()
	a.finished = slices.Clone(a.finished)
}

func (a *actor) setTrace(t *motion.Trace) {
	a.trace = t
	a.interp.SetTrace(t)
	a.anim.SetTrace(t)
	a.moveTo.SetTrace(t)
}

// setCause names the call that is about to run, so that the nodes that it pushes can say where they came from.
func (a *actor) setCause(call string) {
	a.cause = cause{call: call}
	a.lastActive = a.world.tick
}

// stateVelocity asks the interpreter without leaving a line in the trace.
func (a *actor) stateVelocity() mgl32.Vec3 {
	a.interp.SetTrace(nil)
	velocity := a.interp.StateVelocity()
	a.interp.SetTrace(a.trace)
	return velocity
}

// groundVelocity is in m/s, in the body's frame.
func (a *actor) groundVelocity() mgl32.Vec3 {
	if !a.body.OnWalkable || !a.inWorld {
		return mgl32.Vec3{}
	}
	if !a.rules.Has(motion.VelocityFromState) {
		return a.anim.Velocity()
	}
	if a.interp.StandingLongJump() {
		return mgl32.Vec3{}
	}
	return a.stateVelocity()
}

// turnRate is in rad/s, clockwise.
func (a *actor) turnRate() float64 {
	if !a.rules.Has(motion.TurnHalfPi) {
		return float64(a.anim.TurnRate())
	}
	state := a.interp.Interpreted()
	if state.Turn != motion.TurnRight {
		return 0
	}
	return float64(math.Pi / 2 * float64(state.TurnSpeed))
}

func (a *actor) resting() bool {
	if a.hasOrder() || a.isStuck() {
		return false
	}
	if !a.body.Grounded() || a.body.Velocity != (mgl32.Vec3{}) || a.interp.MotionsPending() {
		return false
	}
	const negligible = 1e-4 // adding and removing modifiers leaves rounding errors
	return exact.Length(a.groundVelocity()) < negligible && math.Abs(a.turnRate()) < negligible
}

// teleport stands the body at a point, with no velocity.
func (a *actor) teleport(x, y float64) {
	a.body.Place(x, y)
	a.setGrounded(true)
	a.body.Velocity = mgl32.Vec3{}
}

func (a *actor) position() wire.Position {
	return wire.PositionAt(a.body.X, a.body.Y, a.body.Z, a.body.Heading)
}
