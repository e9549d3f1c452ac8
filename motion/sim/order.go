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
	"github.com/acmotion/motionlab/motion/wire"
)

// This file follows a server's order: an event becomes an UpdateMotion, each actor unpacks that,
// and the actor's moveto.Manager carries it out a step at a time.

// ACE's distances to a thing to use, in metres between origins.
const (
	aceChargeDistance   = 7.5 // from here on, it lets the player run
	aceCopyWalkDistance = 0.5 // from here on, it does not let its own copy run
)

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

	w.broadcast(&update, &update)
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
	distance := exact.Length(goal.Sub(m.origin()))
	p := e.Options.applyTo(e.Options.Preset.params(w.relay.ACE, distance >= aceChargeDistance))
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

	// Each type's layout has only some of those fields, so every actor gets the message as decoded from its bytes.
	var received wire.Message
	mustDecode(&received, update.Append(nil))
	if m.trace != nil {
		m.trace.EnterWith(received.Kind.String(), received.Summary())
	}
	m.obey(&received)
	m.trace.Leave()

	forCopy := received
	if e.Options.Preset == UsePreset && distance >= aceCopyWalkDistance {
		forCopy.MoveTo.Flags &^= uint32(motion.CanRun | motion.CanCharge) // GetMoveToParams
	}
	w.broadcast(&received, &forCopy)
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

// orderHost is what the manager sees of an actor. It wraps the interpreter, to record the cause of each node.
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

// stickOffset replaces a step's movement with the stick's, if the actor is stuck.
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
