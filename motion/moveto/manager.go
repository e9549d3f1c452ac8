package moveto

import (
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
