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
	climbing   bool   // see noteClimb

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
	a.setTrace(w.startTraces[a.role])
	a.interp.EnterDefaultState()
	a.setTrace(nil)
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

// animate is the first part of a step. It advances the clips, and returns the movement that they ask for.
func (a *actor) animate() (offset anim.Offset, clipsEnded int) {
	offset, clipsEnded = a.anim.Advance(body.Step)
	a.world.meter.spendFrames(a.anim.TakeWork())
	if a.rules.Has(motion.VelocityFromState) {
		velocity := a.groundVelocity()
		offset.Right = float64(float64(velocity[0]) * body.Step)
		offset.Forward = float64(float64(velocity[1]) * body.Step)
	}
	if a.rules.Has(motion.TurnHalfPi) {
		offset.Turn = float64(a.turnRate() * body.Step)
	}
	if !a.body.OnWalkable { // one can turn in the air, but not walk
		offset.Right = 0
		offset.Forward = 0
	}
	return offset, clipsEnded
}

// move is the rest of a step, in retail's order: clips end before the ground is tested.
func (a *actor) move(offset anim.Offset, clipsEnded int) {
	offset = a.stickOffset(offset)
	offset, leashed := a.leashOffset(offset)
	a.body.Move(offset.Right, offset.Forward, offset.Turn)

	for range clipsEnded {
		if a.lives.Len() > 0 {
			a.lastActive = a.world.tick
		}
		a.anim.AnimationDone()
	}

	hit := a.body.Resolve()
	a.noteHold(hit, leashed)
	a.noteClimb(hit)
	if hit.Stopped {
		a.trace.Note("validate_transition", "a wall blocks the step outright, so the velocity becomes zero")
	}
	a.setGrounded(hit.Supported)
	bounced := a.body.Bounce(hit)
	if bounced && a.trace != nil {
		v := a.body.Velocity
		a.trace.Notef("bounce", "the velocity becomes (%v, %v, %v)", v[0], v[1], v[2])
	}

	if a.body.OnWalkable && a.rules.Has(motion.VelocityFromState) {
		a.body.StopSliding() // the state's velocity takes the place of a landing's, and is not added to it
	}

	a.useOrderTime()
	a.anim.FinishEmpty("UseTime")
	a.useStickTime()
}

// setGrounded updates both ground flags, as a collision does.
func (a *actor) setGrounded(grounded bool) {
	a.body.Contact = grounded
	if grounded == a.body.OnWalkable {
		return
	}

	if grounded {
		a.setCause("HitGround")
		a.SetOnWalkable(true)
		return
	}

	a.setCause("LeaveGround")
	if a.trace.Quirk(a.rules, motion.NoLedgeLeaveGround) {
		a.body.OnWalkable = false // the interpreter is not told
		return
	}
	a.SetOnWalkable(false)
}

// leashOffset is a step's movement as the leash shortens it. The rotation is untouched.
func (a *actor) leashOffset(offset anim.Offset) (allowed anim.Offset, slowed bool) {
	const negligible = 1e-5 // metres; adding and removing modifiers leaves rounding errors
	metres := exact.Hypot(offset.Right, offset.Forward, 0)
	share := a.leash.PayOut(metres, a.body.Contact)
	offset.Right = float64(offset.Right * share)
	offset.Forward = float64(offset.Forward * share)
	return offset, share < 1 && metres > negligible
}

// noteHold records what held the body in this step, and explains it in the step where that begins.
func (a *actor) noteHold(hit body.Collision, leashed bool) {
	before := a.heldBy
	switch {
	case hit.Wall:
		a.heldBy = HeldByWall
	case hit.Ledge:
		a.heldBy = HeldByLedge
	case leashed:
		a.heldBy = HeldByLeash
	default:
		a.heldBy = ""
	}
	if a.heldBy == "" || a.heldBy == before {
		return
	}

	a.lastActive = a.world.tick
	if a.trace != nil {
		a.explainHold()
	}
}

func (a *actor) explainHold() {
	switch a.heldBy {
	case HeldByWall:
		a.trace.Note("held by a wall", "the body keeps only the part of its step that lies along the wall")
	case HeldByLedge:
		a.trace.Note("held by a ledge", "the body does not walk off a drop of over 1.5 m; with edge-slide off it would")
	default:
		const text = "the body is %v m of path from the server's last position; " +
			"it slows from %v m and stands at %v m, and more lag makes that worse"
		a.trace.Notef("held by the leash", text, a.leash.Length(), body.LeashStart, body.LeashMax)
	}
}

// distanceTo is in metres, height included.
func (a *actor) distanceTo(position wire.Position) float64 {
	x, y, z := position.Stage()
	return exact.Hypot(x-a.body.X, y-a.body.Y, z-a.body.Z)
}
