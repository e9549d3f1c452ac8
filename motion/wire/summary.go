package wire

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/motion"
)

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
