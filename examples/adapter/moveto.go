package main

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/moveto"
)

const (
	moverID, targetID        = 1, 2
	humanRadius, humanHeight = 0.6788225, 1.835
)

// moveToStep is a call and its arguments.
type moveToStep struct {
	Call                                         string
	Set                                          *scene
	Type                                         motion.MovementType
	Point                                        mgl32.Vec3
	Self                                         bool
	Flags                                        motion.Code
	Distance, Speed, Threshold, Heading, Quantum float32

	MinDistance  float32 `json:"min_distance"`
	FailDistance float32 `json:"fail_distance"`
	HoldKey      uint32  `json:"hold_key"`
}

func answerMoveTo(q question, rules motion.Rules) object {
	host := &scene{Time: 100, Contact: true, TopSpeed: 4, TargetRadius: humanRadius, TargetHeight: humanHeight}
	port := moveto.New(host, host, rules)

	steps := []object{}
	for _, source := range q.Steps {
		s := moveToStep{Set: host, Flags: 0x1EE0F, Distance: 0.6, FailDistance: math.MaxFloat32, Speed: 1, Threshold: 15}
		layOver(&s, source)
		host.calls, host.ended = nil, nil
		ret := callMoveTo(port, s)

		nodes := []any{}
		for _, node := range port.Nodes() {
			if node.IsMove {
				nodes = append(nodes, "move")
			} else {
				nodes = append(nodes, node.Heading)
			}
		}
		state := port.State()
		watched, quantum := port.Watching()
		stuckTo, _ := port.StuckTo()
		steps = append(steps, object{
			"ret": ret, "host": host.calls, "ended": host.ended,
			"type": state.Type, "nodes": nodes, "command": state.Command, "aux": state.Aux,
			"moving_away": state.MovingAway, "fail_count": state.FailCount, "goal": state.Goal.Position,
			"watching": watched != 0, "quantum": quantum, "stuck": stuckTo != 0,
		})
	}
	return object{"steps": steps}
}

func callMoveTo(port *moveto.Manager, s moveToStep) (ret []float32) {
	switch s.Call {
	case "PerformMovement":
		order := moveto.Order{Type: s.Type, Target: targetID, Point: s.Point, Params: moveto.Params{
			Flags: motion.Flags(s.Flags), Speed: s.Speed, HoldKey: motion.HoldKey(s.HoldKey),
			DistanceToObject: s.Distance, MinDistance: s.MinDistance, FailDistance: s.FailDistance,
			WalkRunThreshold: s.Threshold, DesiredHeading: s.Heading,
		}}
		if s.Self {
			order.Target = moverID
		}
		port.PerformMovement(order)
	case "step":
		port.HandleTargetting()
		port.UseTime()
		port.UseStickTime()
	case "adjust_offset":
		offset, _ := port.AdjustOffset(s.Quantum)
		ret = []float32{offset.Right, offset.Forward, offset.Turn}
	case "HitGround":
		port.HitGround()
	case "cancel_moveto":
		port.CancelMoveTo(motion.Cancelled)
	case "NotifyVoyeurOfEvent":
		port.NotifyVoyeurOfEvent(targetID)
	case "stick_to_object":
		port.StickToObject(targetID)
	case "unstick_from_object":
		port.Unstick()
	}
	return ret
}

// scene is the stub: the mover, its interpreter and its target.
type scene struct {
	Time                            float64
	Position                        mgl32.Vec3
	Heading, Speed                  float32
	Contact, Interpolating, Pending bool

	TopSpeed       float32     `json:"max_speed"`
	DoResult       motion.Code `json:"do_result"`
	TargetPosition mgl32.Vec3  `json:"target_position"`
	TargetVelocity mgl32.Vec3  `json:"target_velocity"`
	TargetRadius   float32     `json:"target_radius"`
	TargetHeight   float32     `json:"target_height"`

	recorder
	ended *motion.Code
}

func (s *scene) Now() time.Duration          { return time.Duration(s.Time * float64(time.Second)) }
func (s *scene) MaxSpeed() float32           { return s.TopSpeed }
func (s *scene) MotionsPending() bool        { return s.Pending }
func (s *scene) OrderEnded(code motion.Code) { s.ended = &code }

func (s *scene) Body() moveto.Body {
	shape := moveto.Cylinder{Position: s.Position, Radius: humanRadius, Height: humanHeight}
	return moveto.Body{
		Cylinder: shape, ID: moverID, Heading: s.Heading, Speed: s.Speed, Contact: s.Contact, Interpolating: s.Interpolating,
	}
}

func (s *scene) Find(id moveto.ID) (moveto.Target, bool) {
	shape := moveto.Cylinder{Position: s.TargetPosition, Radius: s.TargetRadius, Height: s.TargetHeight}
	return moveto.Target{Cylinder: shape, Velocity: s.TargetVelocity}, id == targetID
}

func (s *scene) SetHeading(degrees float32) {
	s.record("set_heading", degrees)
	s.Heading = degrees
}

func (s *scene) AdjustMotion(cmd motion.Command, speed float32, _ motion.HoldKey) (motion.Command, float32) {
	return cmd, speed // motions are recorded as they were before this
}

func (s *scene) DoInterpretedMotion(cmd motion.Command, p motion.Params) motion.Code {
	s.record("Do", cmd, p.Speed, p.HoldKey)
	return s.DoResult
}

func (s *scene) StopInterpretedMotion(cmd motion.Command, p motion.Params) motion.Code {
	s.record("Stop", cmd, p.HoldKey)
	return motion.OK
}

func (s *scene) PerformMovement(motion.MovementType, motion.Command, motion.Params) motion.Code {
	s.record("StopCompletely")
	return motion.OK
}
