package sim

import (
	"encoding/hex"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
)

// Frame is the state after the step into a tick and that tick's events.
// The world's axes are east, north and up; the body's are right, forward and up.
type Frame struct {
	Tick              Tick                    `json:"tick"`
	Time              float64                 `json:"time"`     // seconds
	Position          mgl32.Vec3              `json:"position"` // metres
	Heading           float32                 `json:"heading"`  // degrees clockwise from north
	Grounded          bool                    `json:"grounded"`
	RunRate           float32                 `json:"run_rate"`
	GroundVelocity    mgl32.Vec3              `json:"ground_velocity"`  // the animation's average, m/s, body frame; zero in the air
	StateVelocity     mgl32.Vec3              `json:"state_velocity"`   // what a launch would get, m/s, body frame
	PhysicsVelocity   mgl32.Vec3              `json:"physics_velocity"` // m/s, world frame
	TurnRate          float32                 `json:"turn_rate"`        // degrees a second, clockwise
	Raw               motion.RawState         `json:"raw"`
	Interp            motion.InterpretedState `json:"interp"`
	PendingMotions    []motion.Node           `json:"pending_motions"`
	PendingAnimations []Animation             `json:"pending_animations"`
	StandingLongJump  bool                    `json:"standing_longjump"`
	JumpCharge        float32                 `json:"jump_charge"` // 0 to 1
	MaxSpeed          float32                 `json:"max_speed"`   // the launch cap, m/s
	Autorun           bool                    `json:"autorun"`
	Stamina           Reserve                 `json:"stamina"`
	Refusals          []Refusal               `json:"refusals"`          // in this tick
	Sent              []Message               `json:"sent"`              // in this tick
	Received          []Message               `json:"received,omitzero"` // in this tick, by an observer
	Observer          *Frame                  `json:"observer,omitzero"` // the same character, as another player sees it
}

// Animation is a node of pending_animations.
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

// Refusal is the failure of something that was asked for.
type Refusal struct {
	Call string      `json:"call"` // retail's name for the function that refused
	Code motion.Code `json:"code"`
}

// Message is one message on the wire.
type Message struct {
	Kind  string `json:"kind"`
	Bytes Hex    `json:"hex"`
}

// Hex is bytes that JSON shows as hex digits.
type Hex []byte

// MarshalText writes two digits a byte.
func (h Hex) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, h), nil }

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
	p := &w.mover
	p.view(f)
	f.JumpCharge, f.Autorun, f.Stamina = p.input.Charge(), p.input.Autorun(), Reserve(w.settings.number(Stamina))
	f.Refusals, f.Sent = listed(p.refusals), listed(p.sent.messages)
	if w.remote == nil {
		f.Observer = nil
		return
	}
	if f.Observer == nil {
		f.Observer = &Frame{Stamina: Unlimited, Refusals: []Refusal{}, Sent: []Message{}}
	}
	w.remote.view(f.Observer)
	f.Observer.Received = listed(w.remote.received.messages)
}

func (a *actor) view(f *Frame) {
	b, m := &a.body, a.interp
	f.Tick, f.Time = a.world.tick, a.world.tick.Seconds()
	f.Position, f.Heading = unsigned(mgl32.Vec3{float32(b.X), float32(b.Y), float32(b.Z)}), b.Degrees()
	f.Grounded, f.StandingLongJump = b.Grounded(), m.StandingLongJump()
	f.RunRate, f.MaxSpeed = m.RunRate(), m.MaxSpeed()
	f.GroundVelocity, f.StateVelocity, f.PhysicsVelocity = unsigned(a.groundVelocity()), unsigned(a.stateVelocity()), unsigned(b.Velocity)
	f.TurnRate = float32(a.turnRate()*(180/math.Pi)) + 0
	f.Raw, f.Interp = m.Raw(), m.Interpreted()
	f.Raw.Actions, f.Interp.Actions = listed(f.Raw.Actions), listed(f.Interp.Actions)
	f.PendingMotions, f.PendingAnimations = listed(m.Pending()), listed(a.anim.Pending())
}

// detach gives the frame lists of its own.
func (f *Frame) detach() {
	f.Raw.Actions, f.Interp.Actions = slices.Clone(f.Raw.Actions), slices.Clone(f.Interp.Actions)
	f.PendingMotions, f.PendingAnimations = slices.Clone(f.PendingMotions), slices.Clone(f.PendingAnimations)
	f.Refusals, f.Sent, f.Received = slices.Clone(f.Refusals), cloneMessages(f.Sent), cloneMessages(f.Received)
	if f.Observer != nil {
		f.Observer.detach()
	}
}

func cloneMessages(messages []Message) []Message {
	messages = slices.Clone(messages)
	for i := range messages {
		messages[i].Bytes = slices.Clone(messages[i].Bytes)
	}
	return messages
}

// listed makes an empty list appear as [] in JSON, not as null.
func listed[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// unsigned turns -0 into 0.
func unsigned(v mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{v[0] + 0, v[1] + 0, v[2] + 0} }
