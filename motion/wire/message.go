// Package wire reads and writes the six motion messages.
// Commands here are numbered as in the final (2017) client.
package wire

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// Kind is a message's opcode, or for a client's message its action type.
type Kind uint32

// The motion messages: three from the client, then three from the server.
const (
	MoveToState        Kind = 0xF61C
	Jump               Kind = 0xF61B
	AutonomousPosition Kind = 0xF753
	UpdateMotion       Kind = 0xF74C
	VectorUpdate       Kind = 0xF74E
	UpdatePosition     Kind = 0xF748

	gameAction = 0xF7B1 // the opcode of everything that a client sends
)

func (k Kind) String() string {
	switch k {
	case MoveToState:
		return "MoveToState"
	case Jump:
		return "Jump"
	case AutonomousPosition:
		return "AutonomousPosition"
	case UpdateMotion:
		return "UpdateMotion"
	case VectorUpdate:
		return "VectorUpdate"
	case UpdatePosition:
		return "UpdatePosition"
	}
	return fmt.Sprintf("0x%X", uint32(k))
}

// FromClient reports whether the client sends this kind.
func (k Kind) FromClient() bool { return k == MoveToState || k == Jump || k == AutonomousPosition }

// MotionType says what an UpdateMotion's body holds.
type MotionType uint8

// The types that have a body.
const (
	TypeState      MotionType = 0
	MoveToObject   MotionType = 6
	MoveToPosition MotionType = 7
	TurnToObject   MotionType = 8
	TurnToHeading  MotionType = 9
)

// Message is any of the six. The layouts in layout.go show which fields each kind uses.
type Message struct {
	Kind     Kind
	Sequence uint32 // counts a client's game actions
	Object   uint32 // whom a server's message is about
	Stamps   Stamps
	Position Position
	Contact  bool // both ground flags

	Raw              RawState
	StandingLongJump bool
	Extent           float32
	Velocity         mgl32.Vec3 // a Jump's is in the body's frame, the others' in the world's
	Omega            mgl32.Vec3
	Short            bool // a Jump without a position, as some other clients send

	Autonomous bool
	Type       MotionType
	Style      Index
	State      State
	Sticky     bool   // a sticky object follows the state
	Target     uint32 // the sticky object, or what to move or turn to
	MoveTo     MoveTo

	HasVelocity, HasPlacement bool // of an UpdatePosition
	Placement                 uint32
}

// Stamps are the counters by which a receiver drops stale messages.
type Stamps struct {
	Instance, ServerControl, Teleport, ForcePosition uint16
	Movement, Position, Vector                       uint16
}

// Newer compares two stamps, which wrap.
func Newer(a, b uint16) bool { return int16(a-b) > 0 }

// Action is a one-shot motion inside a state.
type Action struct {
	Index      Index
	Stamp      uint16
	Autonomous bool
	Speed      float32
}

// Channel is one axis of a RawState.
type Channel struct {
	Command ID
	HoldKey uint32
	Speed   float32
}

// RawState is a RawMotionState as it travels.
type RawState struct {
	HoldKey                 uint32
	Style                   ID
	Forward, Sidestep, Turn Channel
	Actions                 []Action
}

// State is an InterpretedMotionState as it travels.
type State struct {
	Style, Forward, Sidestep, Turn         Index
	ForwardSpeed, SidestepSpeed, TurnSpeed float32
	Actions                                []Action
}

// MoveTo is the body of the four move and turn types, beside Target and Position.
type MoveTo struct {
	Flags                                       uint32
	DistanceToObject, MinDistance, FailDistance float32
	Speed, WalkRunThreshold, DesiredHeading     float32
	Heading, RunRate                            float32
}

// ErrNotMotion is returned for a well-formed start of some other message.
var ErrNotMotion = errors.New("not one of the six motion messages")

// KindOf reads just enough of a message to tell whether it is a motion message.
func KindOf(data []byte) (kind Kind, ok bool) {
	if len(data) < 4 {
		return 0, false
	}
	kind = Kind(order.Uint32(data))
	if kind == gameAction && len(data) >= 12 {
		kind = Kind(order.Uint32(data[8:]))
		return kind, kind.FromClient()
	}
	return kind, kind == UpdateMotion || kind == VectorUpdate || kind == UpdatePosition
}

// Decode reads one whole message into m.
func (m *Message) Decode(data []byte) error { return m.read(&coder{data: data}) }

func (m *Message) read(c *coder) error {
	kind, ok := KindOf(c.data)
	switch {
	case !ok && (len(c.data) < 4 || kind == gameAction):
		return fmt.Errorf("cut off: %d bytes are too few to tell the kind of message", len(c.data))
	case !ok:
		return fmt.Errorf("type %v is %w", kind, ErrNotMotion)
	}
	*m = Message{Kind: kind, Short: kind == Jump && len(c.data) == shortJumpSize}
	if m.layout(c); c.missing != "" {
		return fmt.Errorf("the %v is cut off: it ends after %d bytes, in %s", kind, len(c.data), c.missing)
	}
	return nil
}

// Append encodes the message as retail would, leaving out what is at its default.
func (m *Message) Append(buffer []byte) []byte {
	c := coder{data: buffer, start: len(buffer), writing: true}
	m.layout(&c)
	return c.data
}
