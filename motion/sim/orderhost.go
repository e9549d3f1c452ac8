package sim

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/internal/anim"
	"github.com/acmotion/motionlab/motion/internal/body"
	"github.com/acmotion/motionlab/motion/moveto"
)

// This file joins an actor to its moveto.Manager.

const radiansPerDegree = math.Pi / 180

// orders is the part of an actor that serves move-to.
type orders struct {
	moveTo    *moveto.Manager
	stepStart mgl32.Vec3 // where the last step began

	hasEnded  bool // an order has ended in this run
	endedAt   Tick
	endedWith motion.Code

	shownNodes [moveto.MaxNodes]OrderNode // lets World.View list the nodes without allocating
}

// orderHost is what the manager sees of an actor. It is the interpreter too, so that it can sign the nodes.
type orderHost struct {
	*motion.Interpreter
	actor *actor
}

func (a *actor) orderHost() *orderHost {
	return &orderHost{Interpreter: a.interp, actor: a}
}

// Now is exact at each half second, so that "over a second" is always the 31st tick.
func (h *orderHost) Now() time.Duration {
	return time.Duration(h.actor.world.tick) * time.Second / time.Duration(Second)
}

// Body has no ID, since no event can aim an order at the mover itself.
func (h *orderHost) Body() moveto.Body {
	a := h.actor
	origin := a.origin()
	return moveto.Body{
		Cylinder:      moveto.Cylinder{Position: origin, Radius: HumanRadius, Height: HumanHeight},
		Heading:       a.body.Degrees(),
		Speed:         float32(exact.Length(origin.Sub(a.stepStart)) / body.Step),
		Contact:       a.body.Contact,
		Interpolating: a.isInterpolating(),
	}
}

func (h *orderHost) Find(id moveto.ID) (moveto.Target, bool) {
	return h.actor.world.targets.find(id)
}

func (h *orderHost) SetHeading(degrees float32) {
	h.actor.body.Heading = exact.WrapAngle(float64(float64(degrees) * radiansPerDegree))
}

func (h *orderHost) OrderEnded(code motion.Code) {
	a := h.actor
	a.hasEnded = true
	a.endedAt = a.world.tick
	a.endedWith = code
}

func (h *orderHost) DoInterpretedMotion(cmd motion.Command, p motion.Params) motion.Code {
	defer h.restoreCause(h.takeCause())
	return h.Interpreter.DoInterpretedMotion(cmd, p)
}

func (h *orderHost) StopInterpretedMotion(cmd motion.Command, p motion.Params) motion.Code {
	defer h.restoreCause(h.takeCause())
	return h.Interpreter.StopInterpretedMotion(cmd, p)
}

func (h *orderHost) PerformMovement(kind motion.MovementType, cmd motion.Command, p motion.Params) motion.Code {
	defer h.restoreCause(h.takeCause())
	return h.Interpreter.PerformMovement(kind, cmd, p)
}

// takeCause names the manager as what pushes nodes. That is only for one call, since
// the manager also runs in the midst of others, such as a key's that cancels the order.
func (h *orderHost) takeCause() (previous cause) {
	previous = h.actor.cause
	h.actor.setCause("MoveToManager")
	return previous
}

func (h *orderHost) restoreCause(previous cause) {
	h.actor.cause = previous
}

// origin is the body's position as a frame has it.
func (a *actor) origin() mgl32.Vec3 {
	return mgl32.Vec3{float32(a.body.X), float32(a.body.Y), float32(a.body.Z)}
}

func (a *actor) isInterpolating() bool {
	return a.role == Remote && a.world.remote.chase.queue.Len() > 0
}

// hasOrder reports whether the actor is moving or turning to something. Being stuck does not count.
func (a *actor) hasOrder() bool { return a.moveTo.IsMovingTo() }

func (a *actor) isStuck() bool {
	target, _ := a.moveTo.StuckTo()
	return target != 0
}

// IsMovingTo tells the input layer that a held key must wait.
func (m *mover) IsMovingTo() bool { return m.hasOrder() }

// stickOffset is a step's movement after the stick, if there is one, has had its say.
func (a *actor) stickOffset(offset anim.Offset) anim.Offset {
	a.stepStart = a.origin()
	pull, stuck := a.moveTo.AdjustOffset(float32(body.Step))
	if !stuck {
		return offset
	}
	turn := float64(float64(pull.Turn) * radiansPerDegree)
	return anim.Offset{Right: float64(pull.Right), Forward: float64(pull.Forward), Turn: turn}
}

// useOrderTime is the order's part of a step. It comes before the check for completed motions.
func (a *actor) useOrderTime() {
	acted := a.moveTo.UseTime()
	if acted {
		a.lastActive = a.world.tick
	}
}

// useStickTime is the stick's part, which comes last.
func (a *actor) useStickTime() {
	ranOut := a.moveTo.UseStickTime()
	if ranOut {
		a.lastActive = a.world.tick
	}
}

// onTeleport ends any order and any stick.
func (a *actor) onTeleport() {
	a.moveTo.CancelMoveTo(motion.Teleported)
	a.moveTo.Unstick()
}
