package motion

import (
	"slices"

	"github.com/acmotion/motionlab/motion/internal/fifo"
)

// Interpreter is retail's CMotionInterp. It is not safe for concurrent use.
type Interpreter struct {
	physics Physics
	weenie  Weenie
	trace   *Trace
	rules   Rules

	raw     RawState
	interp  InterpretedState
	pending fifo.Queue[Node]

	jumpExtent        float32 // how full the jump bar was, from 0 to 1
	myRunRate         float32
	serverActionStamp uint32
	standingLongJump  bool
	initted           bool // EnterDefaultState has run

	// Retail treats a missing weenie as both a creature and the player.
	isCreature bool
	isPlayer   bool
}

// New returns an interpreter in the default states. Either object may be nil.
// Movement is not re-applied until [Interpreter.EnterDefaultState] has run.
func New(physics Physics, weenie Weenie, rules Rules) *Interpreter {
	m := &Interpreter{
		physics:   physics,
		rules:     rules,
		raw:       DefaultRawState(),
		interp:    DefaultInterpretedState(),
		myRunRate: 1,
	}
	m.attach(weenie)
	return m
}

// Clone returns an independent copy that serves the given objects and records no trace.
func (m *Interpreter) Clone(physics Physics, weenie Weenie) *Interpreter {
	c := *m
	c.physics = physics
	c.trace = nil
	c.attach(weenie)
	c.raw.Actions = slices.Clone(m.raw.Actions)
	c.interp.Actions = slices.Clone(m.interp.Actions)
	c.pending = m.pending.Clone()
	return &c
}

func (m *Interpreter) attach(weenie Weenie) {
	m.weenie = weenie
	m.isCreature = weenie == nil || weenie.IsCreature()
	m.isPlayer = weenie == nil || weenie.IsThePlayer()
}

// SetWeenie is SetWeenieObject (0x00528920).
func (m *Interpreter) SetWeenie(weenie Weenie) {
	m.attach(weenie)
	m.ApplyCurrentMovement(true, false)
}

// SetPhysics is SetPhysicsObject (0x00528970).
func (m *Interpreter) SetPhysics(physics Physics) {
	m.physics = physics
	m.ApplyCurrentMovement(true, false)
}

// SetTrace starts recording into t. Nil stops it.
func (m *Interpreter) SetTrace(t *Trace) { m.trace = t }

// Raw returns the raw state. Its action list is valid until the next call.
func (m *Interpreter) Raw() RawState { return m.raw }

// SetRaw overwrites the raw state but for its actions, as a server does with a client's.
// Nothing moves until the state is replayed; see [Interpreter.ApplyRawMovement].
func (m *Interpreter) SetRaw(raw RawState) {
	raw.Actions = m.raw.Actions
	m.raw = raw
}

// Interpreted returns the interpreted state. Its action list is valid until the next call.
func (m *Interpreter) Interpreted() InterpretedState { return m.interp }

// Style is InqStyle.
func (m *Interpreter) Style() Command { return m.interp.Style }

// JumpExtent is the extent of an accepted jump, until the body leaves the ground.
func (m *Interpreter) JumpExtent() float32 { return m.jumpExtent }

// MyRunRate is my_run_rate: the last forward speed replayed as RunForward.
// It stands in when the weenie cannot give a run rate.
func (m *Interpreter) MyRunRate() float32 { return m.myRunRate }

// SetMyRunRate writes my_run_rate, as an incoming move-to does.
func (m *Interpreter) SetMyRunRate(rate float32) { m.myRunRate = rate }

// ServerActionStamp is the stamp of the last action taken from the server.
func (m *Interpreter) ServerActionStamp() uint32 { return m.serverActionStamp }

// StandingLongJump reports whether a jump is being charged from a standstill.
func (m *Interpreter) StandingLongJump() bool { return m.standingLongJump }

// SetStandingLongJump writes the flag, as the jump bar and incoming messages do.
func (m *Interpreter) SetStandingLongJump(on bool) { m.standingLongJump = on }

// EnterDefaultState is enter_default_state (0x00528c80). Older nodes stay queued.
func (m *Interpreter) EnterDefaultState() {
	m.trace.Enter("enter_default_state")
	m.raw = DefaultRawState()
	m.interp = DefaultInterpretedState()
	if m.physics != nil {
		m.physics.InitializeMotionTables()
	}

	if m.MotionsPending() && m.quirk(DefaultStateClearsQueue) {
		m.pending.Truncate(0)
	}
	m.addToQueue(0, Ready, OK)

	m.initted = true
	m.LeaveGround()
	m.trace.Leave()
}

// quirk reports whether q is on, and if so records that in the trace. Put it last
// in a condition, so that the trace names a quirk only when it changed the outcome.
func (m *Interpreter) quirk(q Quirk) bool {
	return m.trace.Quirk(m.rules, q)
}

// defaultFlags are the flags of the parameters that the interpreter makes itself.
// The quirk does not go through the trace: nothing reads its flag, so it decides nothing,
// and under ACE it would add a line to every re-application of movement.
func (m *Interpreter) defaultFlags() Flags {
	if m.rules.Has(DefaultCanCharge) {
		return DefaultFlags | CanCharge
	}
	return DefaultFlags
}
