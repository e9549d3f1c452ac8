package moveto

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
)

// Manager is one object's MoveToManager, with its StickyManager and its watch on a target.
// It is not safe for concurrent use.
type Manager struct {
	host   Host
	interp Interpreter
	trace  *motion.Trace
	rules  motion.Rules

	order    State
	nodes    nodeQueue
	planned  bool // the order's target has made its first report
	progress progress
	watch    watch
	stick    stick

	previousHeading float32      // in the last step of a turn
	previousFlags   motion.Flags // of the last order, which two of ACE's quirks read
	acted           bool         // this UseTime has done something worth a call tree
	alwaysTurn      bool         // see SetAlwaysTurn
}

// State is the order that is running. The zero value is no order.
type State struct {
	Type   motion.MovementType // such as MoveToObject
	Params Params
	Target ID
	Start  mgl32.Vec3 // where the order was given
	Goal   Cylinder   // a target's place when it last reported. Only MoveToObject keeps a size

	Command    motion.Command // what the head node has started, before adjust_motion
	Aux        motion.Command // a turn that steers during the move
	MovingAway bool
	FailCount  int // steps in a row without progress. Nothing in the client reads it
}

// New returns a manager without an order.
func New(host Host, interp Interpreter, rules motion.Rules) *Manager {
	return &Manager{host: host, interp: interp, rules: rules, previousFlags: motion.DefaultFlags}
}

// Clone returns an independent copy that serves the given objects and records no trace.
func (m *Manager) Clone(host Host, interp Interpreter) *Manager {
	c := *m
	c.host = host
	c.interp = interp
	c.trace = nil
	return &c
}

// SetTrace starts recording into t. Nil stops it. A step in which nothing happens leaves no call.
func (m *Manager) SetTrace(t *motion.Trace) { m.trace = t }

// SetAlwaysTurn sets ACE's AlwaysTurn, under which a turn begins although motions are pending. Retail has no such switch.
func (m *Manager) SetAlwaysTurn(on bool) { m.alwaysTurn = on }

// State returns the order that is running.
func (m *Manager) State() State { return m.order }

// IsMovingTo is true from an order's start to its end. Being stuck does not count.
func (m *Manager) IsMovingTo() bool { return m.order.Type != 0 }

// Distance is how far the goal is, as the order measures it. It is 0 without a goal.
func (m *Manager) Distance() float32 {
	if !m.IsMovingTo() || m.order.Type == TurnToHeading {
		return 0
	}
	trace := m.trace
	m.trace = nil // only the order's own questions belong in it
	distance := m.currentDistance(m.order.Params.Flags)
	m.trace = trace
	return distance
}

// quirk reports whether q is on, and if so records that in the trace. Put it last
// in a condition, so that the trace names a quirk only when it changed the outcome.
func (m *Manager) quirk(q motion.Quirk) bool {
	return m.trace.Quirk(m.rules, q)
}

// ID names an object. Zero is none.
type ID uint32

// Cylinder is the room that an object takes up: its model's size, not its collision sphere's.
type Cylinder struct {
	Position       mgl32.Vec3 // of its origin, at its feet: east, north and up
	Radius, Height float32
}

// Body is the object that moves.
type Body struct {
	Cylinder
	ID            ID
	Heading       float32 // from 0 up to 360
	Speed         float32 // m/s over its last step
	Contact       bool    // touching a surface
	Interpolating bool    // being drawn toward a position that the server sent
}

// Target is an object that the body can turn to, walk to or stick to.
type Target struct {
	Cylinder
	Velocity mgl32.Vec3 // m/s over its last step
}

// Host is retail's CPhysicsObj, and the world about it.
type Host interface {
	// Now is the time since any fixed moment.
	Now() time.Duration
	Body() Body
	// Find returns an object as it is at present, unless it is not in the world.
	Find(id ID) (target Target, known bool)
	SetHeading(degrees float32)
	// OrderEnded reports how an order ended. Retail's client tells no one; ACE tells the weenie.
	OrderEnded(code motion.Code)
}

// Interpreter is what a Manager needs of a [motion.Interpreter]. Its methods may call back into the Manager.
type Interpreter interface {
	AdjustMotion(cmd motion.Command, speed float32, key motion.HoldKey) (motion.Command, float32)
	DoInterpretedMotion(cmd motion.Command, p motion.Params) motion.Code
	StopInterpretedMotion(cmd motion.Command, p motion.Params) motion.Code
	PerformMovement(kind motion.MovementType, cmd motion.Command, p motion.Params) motion.Code
	MotionsPending() bool
	MaxSpeed() float32
}

var _ Interpreter = (*motion.Interpreter)(nil)

// ownFlags are those of the motions that an order starts and stops, which must not cancel it.
const ownFlags = motion.DefaultFlags &^ motion.CancelMoveTo

// doMotion is _DoMotion (0x00529010). It bypasses DoMotion, so the raw state does not change.
func (m *Manager) doMotion(cmd motion.Command, key motion.HoldKey) motion.Code {
	m.acted = true
	m.trace.EnterMotion("_DoMotion", cmd, m.order.Params.Speed)
	adjusted, speed := m.interp.AdjustMotion(cmd, m.order.Params.Speed, key)
	code := m.interp.DoInterpretedMotion(adjusted, motion.Params{Flags: ownFlags, Speed: speed, HoldKey: key})
	return m.trace.Return(code)
}

// stopMotion is _StopMotion (0x00529080). No caller reads its result.
func (m *Manager) stopMotion(cmd motion.Command) {
	m.acted = true
	key := m.order.Params.HoldKey
	m.trace.EnterMotion("_StopMotion", cmd, 1)
	adjusted, speed := m.interp.AdjustMotion(cmd, 1, key)
	code := m.interp.StopInterpretedMotion(adjusted, motion.Params{Flags: ownFlags, Speed: speed, HoldKey: key})
	m.trace.Return(code)
}

// stopCommand ends what the head node has started, if anything.
func (m *Manager) stopCommand() {
	if m.order.Command != motion.NoCommand {
		m.stopMotion(m.order.Command)
		m.order.Command = motion.NoCommand
	}
}

// stopAux ends the auxiliary turn, if there is one.
func (m *Manager) stopAux() {
	if m.order.Aux != motion.NoCommand {
		m.stopMotion(m.order.Aux)
		m.order.Aux = motion.NoCommand
	}
}

// stopCompletely is the physics object's, which also checks for completed motions.
func (m *Manager) stopCompletely() {
	m.acted = true
	m.interp.PerformMovement(motion.StopAll, motion.NoCommand, motion.DefaultParams())
}

func (m *Manager) setHeading(degrees float32) {
	m.noteFigure("set_heading", "the heading becomes exactly %v°", degrees)
	m.host.SetHeading(degrees)
}

// The methods below word the lines of a trace that have figures. Without a trace, none of it allocates.

func (m *Manager) enterWithLength(name string, metres float32) {
	if m.trace != nil {
		m.trace.EnterWith(name, fmt.Sprintf("%.3f m", metres))
	}
}

func (m *Manager) enterWithHeading(name string, degrees float32) {
	if m.trace != nil {
		m.trace.EnterWith(name, fmt.Sprintf("%.2f°", degrees))
	}
}

func (m *Manager) enterWithCode(name string, code motion.Code) {
	if m.trace != nil {
		m.trace.EnterWith(name, code.String()+", "+code.Meaning())
	}
}

// noteFigure records a fact whose format has one number.
func (m *Manager) noteFigure(name, format string, figure float32) {
	if m.trace != nil {
		m.trace.Notef(name, format, figure)
	}
}
