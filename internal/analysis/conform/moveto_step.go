package conform

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/moveto"
)

// moveToStep is one call of a move-to case, with its arguments and what must follow.
type moveToStep struct {
	callAndWant
	Set scene `json:"set"` // all of the stub's answers, with this step's changes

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

// playMoveTo makes the calls on a new manager of ours.
func playMoveTo(steps []moveToStep, rules motion.Rules, trace *motion.Trace) iter.Seq2[int, observation] {
	return func(yield func(int, observation) bool) {
		host := new(moveToStub)
		m := moveto.New(host, host, rules)
		m.SetTrace(trace)
		for i := range steps {
			host.begin(steps[i].Set)
			ret := steps[i].perform(m)
			if !yield(i, observeMoveTo(m, ret, host)) {
				return
			}
		}
	}
}

// observeMoveTo is in the order of moveToFields.
func observeMoveTo(m *moveto.Manager, ret value, host *moveToStub) observation {
	var nodes []value
	for _, node := range m.Nodes() {
		if node.IsMove {
			nodes = append(nodes, "move")
		} else {
			nodes = append(nodes, plain(node.Heading))
		}
	}
	order := m.State()
	watched, quantum := m.Watching()
	stuckTo, _ := m.StuckTo()
	return listOf(
		host.calls, host.ended, ret,
		order.Type, nodes, order.Command, order.Aux, order.MovingAway, order.FailCount, order.Goal.Position,
		watched != 0, quantum, stuckTo != 0,
	)
}

// perform makes the call. Only adjust_offset returns anything.
func (s *moveToStep) perform(m *moveto.Manager) value {
	switch s.Call {
	case "PerformMovement":
		m.PerformMovement(s.order())
	case "step":
		m.HandleTargetting()
		m.UseTime()
		m.UseStickTime()
	case "adjust_offset":
		offset, _ := m.AdjustOffset(s.Quantum)
		return listOf(offset.Right, offset.Forward, offset.Turn)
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
	}
	return nil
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
