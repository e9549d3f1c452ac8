package wire

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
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

// String is the kind's name, or its number in hex if it is not one of the six.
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
func (k Kind) FromClient() bool {
	return k == MoveToState || k == Jump || k == AutonomousPosition
}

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

// Message is any of the six. Each kind uses only some of the fields, and leaves the rest zero.
type Message struct {
	Kind     Kind
	Sequence uint32 // counts a client's game actions
	Object   uint32 // whom a server's message is about
	Stamps   Stamps
	Position Position
	Contact  bool // the body is on walkable ground

	Raw              RawState   // of a MoveToState
	StandingLongJump bool       // of a MoveToState or an UpdateMotion
	Extent           float32    // of a Jump: its charge, from 0 to 1
	Short            bool       // a Jump without a position, as some other clients send
	Velocity         mgl32.Vec3 // m/s; a Jump's is in the body's frame, the others' in the world's
	Omega            mgl32.Vec3 // of a VectorUpdate, in radians a second

	// Of an UpdateMotion.
	Autonomous bool // it echoes the player's own input, and is not the server's order
	Type       MotionType
	Style      Index
	State      State
	Sticky     bool   // a sticky object follows the state
	Target     uint32 // the sticky object, or what to move or turn to
	MoveTo     MoveTo

	// Of an UpdatePosition.
	HasVelocity  bool
	HasPlacement bool
	Placement    uint32
}

// Stamps are the counters by which a receiver drops stale messages.
type Stamps struct {
	Instance, ServerControl, Teleport, ForcePosition uint16
	Movement, Position, Vector                       uint16
}

// Newer reports whether stamp a is later than stamp b. Stamps wrap round, so 0 is later than 65535.
func Newer(a, b uint16) bool {
	return int16(a-b) > 0
}

// MoveTo is the body of the four move and turn types, beside Target and Position.
type MoveTo struct {
	Flags                                       uint32
	DistanceToObject, MinDistance, FailDistance float32 // metres
	WalkRunThreshold                            float32 // metres
	Speed, RunRate                              float32 // animation rates
	Heading, DesiredHeading                     float32 // degrees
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
		kind = Kind(order.Uint32(data[8:])) // after the opcode and the sequence
		return kind, kind.FromClient()
	}
	return kind, kind == UpdateMotion || kind == VectorUpdate || kind == UpdatePosition
}

// Decode reads one whole message into m.
func (m *Message) Decode(data []byte) error {
	return m.read(&coder{data: data})
}

func (m *Message) read(c *coder) error {
	kind, ok := KindOf(c.data)
	switch {
	case !ok && (len(c.data) < 4 || kind == gameAction):
		return fmt.Errorf("cut off: %d bytes are too few to tell the kind of message", len(c.data))
	case !ok:
		return fmt.Errorf("type %v is %w", kind, ErrNotMotion)
	}

	*m = Message{Kind: kind, Short: kind == Jump && len(c.data) == shortJumpSize}
	m.layout(c)
	if c.missing != "" {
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

var orderNames = map[MotionType]string{
	MoveToObject:   "MoveToObject",
	MoveToPosition: "MoveToPosition",
	TurnToObject:   "TurnToObject",
	TurnToHeading:  "TurnToHeading",
}

// Summary says in a line what a message tells its receiver.
func (m *Message) Summary() string {
	var parts []string
	switch m.Kind {
	case MoveToState:
		parts = m.Raw.summary()
	case Jump:
		parts = append(parts, fmt.Sprintf("extent %.3g, %.2f m/s up", m.Extent, m.Velocity[2]))
	case UpdateMotion:
		if m.Type == TypeState {
			parts = m.State.summary()
		} else {
			parts = append(parts, cmp.Or(orderNames[m.Type], fmt.Sprintf("type %d", m.Type)))
		}
	case VectorUpdate:
		parts = append(parts, fmt.Sprintf("%.2f, %.2f, %.2f m/s", m.Velocity[0], m.Velocity[1], m.Velocity[2]))
	case AutonomousPosition, UpdatePosition:
		parts = append(parts, fmt.Sprintf("cell 0x%08X at %.2f, %.2f", m.Position.Cell, m.Position.X, m.Position.Y))
	}

	if m.StandingLongJump {
		parts = append(parts, "standing long jump")
	}
	return strings.Join(parts, ", ")
}

func (s *RawState) summary() []string {
	raw := s.Motion()
	parts := []string{raw.HoldKey.String(), raw.Forward.String()}
	if raw.Sidestep != motion.NoCommand {
		parts = append(parts, raw.Sidestep.String())
	}
	if raw.Turn != motion.NoCommand {
		parts = append(parts, raw.Turn.String())
	}
	if len(raw.Actions) > 0 {
		parts = append(parts, fmt.Sprintf("actions %d", len(raw.Actions)))
	}
	return parts
}

func (s *State) summary() []string {
	state := s.Motion()
	parts := []string{fmt.Sprintf("%v %.4g", state.Forward, state.ForwardSpeed)}
	if state.Sidestep != motion.NoCommand {
		parts = append(parts, fmt.Sprintf("%v %.4g", state.Sidestep, state.SidestepSpeed))
	}
	if state.Turn != motion.NoCommand {
		parts = append(parts, fmt.Sprintf("%v %.4g", state.Turn, state.TurnSpeed))
	}
	if len(state.Actions) > 0 {
		parts = append(parts, fmt.Sprintf("actions %d", len(state.Actions)))
	}
	return parts
}
