package conform

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/moveto"
	"github.com/acmotion/motionlab/motion/sim"
)

// The stub's two objects.
const (
	moverID moveto.ID = iota + 1
	targetID
)

// scene holds the answers of the move-to stub.
type scene struct {
	Time           float64     `json:"time"` // seconds
	Position       mgl32.Vec3  `json:"position"`
	Heading        *float32    `json:"heading"` // nil unless this step sets it, since set_heading does too
	Speed          float32     `json:"speed"`
	Pending        bool        `json:"pending"`
	Interpolating  bool        `json:"interpolating"`
	Contact        bool        `json:"contact"`
	TopSpeed       float32     `json:"max_speed"`
	DoResult       motion.Code `json:"do_result"`
	TargetPosition mgl32.Vec3  `json:"target_position"`
	TargetVelocity mgl32.Vec3  `json:"target_velocity"`
	TargetRadius   float32     `json:"target_radius"`
	TargetHeight   float32     `json:"target_height"`
}

func defaultScene() scene {
	return scene{Time: 100, Contact: true, TopSpeed: 4, TargetRadius: sim.HumanRadius, TargetHeight: sim.HumanHeight}
}

// moveToStub is both the host and the interpreter. It answers from its scene, records calls, and never calls back.
type moveToStub struct {
	scene
	heading float32

	calls []value
	ended value
}

// begin starts a step.
func (s *moveToStub) begin(next scene) {
	s.scene = next
	if next.Heading != nil {
		s.heading = *next.Heading
	}
	s.calls = nil
	s.ended = nil
}

func (s *moveToStub) Now() time.Duration { return time.Duration(s.Time * float64(time.Second)) }

func (s *moveToStub) Body() moveto.Body {
	return moveto.Body{
		Cylinder:      moveto.Cylinder{Position: s.Position, Radius: sim.HumanRadius, Height: sim.HumanHeight},
		ID:            moverID,
		Heading:       s.heading,
		Speed:         s.Speed,
		Contact:       s.Contact,
		Interpolating: s.Interpolating,
	}
}

func (s *moveToStub) Find(id moveto.ID) (moveto.Target, bool) {
	cylinder := moveto.Cylinder{Position: s.TargetPosition, Radius: s.TargetRadius, Height: s.TargetHeight}
	return moveto.Target{Cylinder: cylinder, Velocity: s.TargetVelocity}, id == targetID
}

func (s *moveToStub) SetHeading(degrees float32) {
	s.heading = degrees
	s.calls = append(s.calls, listOf("set_heading", degrees))
}

func (s *moveToStub) OrderEnded(code motion.Code) { s.ended = plain(code) }

// AdjustMotion changes nothing, since the vectors record each motion as it was before.
func (s *moveToStub) AdjustMotion(cmd motion.Command, speed float32, _ motion.HoldKey) (motion.Command, float32) {
	return cmd, speed
}

func (s *moveToStub) DoInterpretedMotion(cmd motion.Command, p motion.Params) motion.Code {
	s.calls = append(s.calls, listOf("Do", cmd, p.Speed, p.HoldKey))
	return s.DoResult
}

func (s *moveToStub) StopInterpretedMotion(cmd motion.Command, p motion.Params) motion.Code {
	s.calls = append(s.calls, listOf("Stop", cmd, p.HoldKey))
	return motion.OK
}

// PerformMovement is only ever asked to stop completely.
func (s *moveToStub) PerformMovement(motion.MovementType, motion.Command, motion.Params) motion.Code {
	s.calls = append(s.calls, listOf("StopCompletely"))
	return motion.OK
}

func (s *moveToStub) MotionsPending() bool { return s.Pending }
func (s *moveToStub) MaxSpeed() float32    { return s.TopSpeed }
