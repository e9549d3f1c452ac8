package conform

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/moveto"
)

// moveToStep is one call of a move-to case, with its arguments and what must follow.
type moveToStep struct {
	Call string     `json:"call"`
	Set  scene      `json:"set"` // all of the stub's answers, with this step's changes
	Want moveToWant `json:"want"`

	Type         motion.MovementType `json:"type"`
	Point        mgl32.Vec3          `json:"point"`
	Self         bool                `json:"self"`
	Flags        motion.Code         `json:"flags"` // a hex word, like a code
	Distance     float32             `json:"distance"`
	MinDistance  float32             `json:"min_distance"`
	FailDistance float32             `json:"fail_distance"`
	Speed        float32             `json:"speed"`
	Threshold    float32             `json:"threshold"`
	Heading      float32             `json:"heading"`
	HoldKey      uint32              `json:"hold_key"`
	Quantum      float32             `json:"quantum"`
	Status       int                 `json:"status"` // of a bad report. Both kinds have the same effect
}

func (c Case) runMoveTo(rules motion.Rules) (*Mismatch, error) {
	host := new(moveToStub)
	m := moveto.New(host, host, rules)
	for i := range c.moveToSteps {
		s := &c.moveToSteps[i]
		host.begin(s.Set)
		offset, err := s.perform(m)
		if err != nil {
			return nil, fmt.Errorf("%s: step %d: %w", c.Name, i, err)
		}

		got := moveToWant{orderState: orderStateOf(m), Host: host.calls, Ended: host.ended, Ret: offset}
		mismatch := got.compare(&s.Want)
		if mismatch != nil {
			mismatch.Case = c.Name
			mismatch.Step = i
			mismatch.Call = s.Call
			return mismatch, nil
		}
	}
	return nil, nil
}

// perform makes the call. Only adjust_offset returns anything.
func (s *moveToStep) perform(m *moveto.Manager) (*mgl32.Vec3, error) {
	switch s.Call {
	case "PerformMovement":
		m.PerformMovement(s.order())
	case "step":
		m.HandleTargetting()
		m.UseTime()
		m.UseStickTime()
	case "adjust_offset":
		offset, _ := m.AdjustOffset(s.Quantum)
		return &mgl32.Vec3{offset.Right, offset.Forward, offset.Turn}, nil
	case "NotifyVoyeurOfEvent":
		m.NotifyVoyeurOfEvent(targetID)
	case "HitGround":
		m.HitGround()
	case "cancel_moveto":
		m.CancelMoveTo(motion.Cancelled)
	case "stick_to_object":
		m.StickToObject(targetID)
	case "unstick_from_object":
		m.Unstick()
	default:
		return nil, fmt.Errorf("unknown call %q", s.Call)
	}
	return nil, nil
}

func (s *moveToStep) order() moveto.Order {
	order := moveto.Order{
		Type:   s.Type,
		Target: targetID,
		Point:  s.Point,
		Params: moveto.Params{
			Flags:            motion.Flags(s.Flags),
			Speed:            s.Speed,
			HoldKey:          motion.HoldKey(s.HoldKey),
			DistanceToObject: s.Distance,
			MinDistance:      s.MinDistance,
			FailDistance:     s.FailDistance,
			WalkRunThreshold: s.Threshold,
			DesiredHeading:   s.Heading,
		},
	}
	if s.Self {
		order.Target = moverID
	}
	return order
}
