package sim

import (
	"encoding/hex"
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/internal/input"
)

// Frame is the state after the step into a tick and that tick's events. It survives json.Marshal and Unmarshal.
// The world's axes are east, north and up; the body's are right, forward and up.
type Frame struct {
	Tick     Tick       `json:"tick"`
	Time     float64    `json:"time"`     // seconds
	Position mgl32.Vec3 `json:"position"` // metres
	Heading  float32    `json:"heading"`  // degrees clockwise from north
	Grounded bool       `json:"grounded"`
	RunRate  float32    `json:"run_rate"`

	GroundVelocity  mgl32.Vec3 `json:"ground_velocity"`  // the animation's average, m/s, body frame; zero in the air
	StateVelocity   mgl32.Vec3 `json:"state_velocity"`   // what a launch would get, m/s, body frame
	PhysicsVelocity mgl32.Vec3 `json:"physics_velocity"` // m/s, world frame
	TurnRate        float32    `json:"turn_rate"`        // degrees a second, clockwise

	Raw               motion.RawState         `json:"raw"`
	Interp            motion.InterpretedState `json:"interp"`
	PendingMotions    []motion.Node           `json:"pending_motions"`
	PendingAnimations []Animation             `json:"pending_animations"`

	StandingLongJump bool    `json:"standing_longjump"`
	JumpCharge       float32 `json:"jump_charge"` // 0 to 1
	MaxSpeed         float32 `json:"max_speed"`   // the launch cap, m/s
	Autorun          bool    `json:"autorun"`
	Stamina          Reserve `json:"stamina"`

	MoveTo  OrderState    `json:"move_to"`
	StuckTo string        `json:"stuck_to"`          // a target's name, or NoTarget
	HeldBy  string        `json:"held_by,omitempty"` // what held the body back in this step, such as HeldByLedge
	Targets []TargetState `json:"targets,omitzero"`  // only in the mover's frame

	Refusals []Refusal `json:"refusals"`          // in this tick
	Sent     []Message `json:"sent"`              // in this tick
	Received []Message `json:"received,omitzero"` // in this tick, by an observer
	Observer *Frame    `json:"observer,omitzero"` // the same character, as another player sees it

	ServerCopy *Frame `json:"server_copy,omitzero"` // the same character, as an ACE server simulates it
}

// The values of Frame.HeldBy.
const (
	HeldByLeash = "leash" // it has gone far since the server last confirmed its position
	HeldByLedge = "ledge" // see the setting EdgeSlide
	HeldByWall  = "wall"
)

// Animation is a node of pending_animations.
//
// It is an alias of an unnamed struct, and must match the animation layer's own node (anim.Node)
// field for field and tag for tag. That lets [World.View] share the queue without copying it.
type Animation = struct {
	Motion motion.Command `json:"motion"`
	Count  int            `json:"count"` // clips that must end before it is done
}

// Reserve is an amount of stamina.
type Reserve int

// Unlimited is stamina that is never spent. In JSON it is null.
const Unlimited Reserve = -1

// MarshalJSON writes the number, or null.
func (r Reserve) MarshalJSON() ([]byte, error) {
	if r == Unlimited {
		return []byte("null"), nil
	}
	return strconv.AppendInt(nil, int64(r), 10), nil
}

// UnmarshalJSON reads a number, or null as Unlimited.
func (r *Reserve) UnmarshalJSON(data []byte) error {
	amount := int(Unlimited) // null leaves it as it is
	if err := json.Unmarshal(data, &amount); err != nil {
		return err
	}
	*r = Reserve(amount)
	return nil
}

// Refusal is the failure of something that was asked for.
type Refusal struct {
	Call string      `json:"call"` // retail's name for the function that refused, such as CallJump
	Code motion.Code `json:"code"`

	// NotModelled is set where the built-in motion table has a gap, so that the game may well not refuse.
	NotModelled bool `json:"not_modelled,omitempty"`
}

// Meaning says in a few words why it failed.
func (r Refusal) Meaning() string {
	if r.NotModelled {
		return "the built-in motion table has no figures for this, and opening the game file settles it"
	}
	return r.Code.Meaning()
}

// Label is the code, or "not modelled" if that is not known to be the game's answer.
func (r Refusal) Label() string {
	if r.NotModelled {
		return motion.NotModelled
	}
	return r.Code.String()
}

// The values of Refusal.Call.
const (
	CallDoMotion            = input.CallDoMotion    // "DoMotion": a key or a Do event
	CallStopMotion          = input.CallStopMotion  // "StopMotion": the release of a key
	CallChargeJump          = input.CallChargeJump  // "charge_jump": the press of the jump key
	CallJump                = input.CallJump        // "jump": its release
	CallDoInterpretedMotion = "DoInterpretedMotion" // an order from the server
)

// Message is one message on the wire.
type Message struct {
	Kind  string `json:"kind"` // such as KindMoveToState
	Bytes Hex    `json:"hex"`
}

// The values of Message.Kind. The mover sends the first three, and the observer receives the rest.
const (
	KindMoveToState        = "MoveToState"
	KindJump               = "Jump"
	KindAutonomousPosition = "AutonomousPosition"
	KindUpdateMotion       = "UpdateMotion"
	KindVectorUpdate       = "VectorUpdate"
	KindUpdatePosition     = "UpdatePosition"
)

// Hex is bytes that JSON shows as hex digits.
type Hex []byte

// MarshalText writes two digits a byte.
func (h Hex) MarshalText() ([]byte, error) {
	return hex.AppendEncode(nil, h), nil
}

// UnmarshalText reads two digits a byte.
func (h *Hex) UnmarshalText(text []byte) error {
	data, err := hex.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	*h = data
	return nil
}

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

// Actor is one actor's part of a frame. It is nil for one that the run does not have.
func (f *Frame) Actor(role Role) *Frame {
	switch role {
	case Remote:
		return f.Observer
	case ServerCopy:
		return f.ServerCopy
	default:
		return f
	}
}
