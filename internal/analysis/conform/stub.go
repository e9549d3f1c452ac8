package conform

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
)

// setup holds the stub's answers.
type setup struct {
	Weenie      string      `json:"weenie"`
	Rate        *float32    `json:"run_rate"` // nil makes the inquiry fail
	JumpVZ      *float32    `json:"jump_vz"`  // m/s at extent 1; nil makes the inquiry fail
	Light       bool        `json:"can_jump"`
	StaminaOK   bool        `json:"stamina_ok"`
	Physics     bool        `json:"physics"`
	Contact     bool        `json:"contact"`
	OnWalkable  bool        `json:"on_walkable"`
	Gravity     bool        `json:"gravity"`
	InCell      bool        `json:"in_cell"`
	Autonomous  bool        `json:"autonomous"`
	Constrained bool        `json:"constrained"`
	Velocity    mgl32.Vec3  `json:"velocity"` // m/s, in the world's frame
	Heading     float64     `json:"heading"`  // degrees clockwise from north
	DoResult    motion.Code `json:"do_result"`
	StopResult  motion.Code `json:"stop_result"`
}

func defaultSetup() setup {
	return setup{
		Weenie:     "player",
		Rate:       new(float32(1)),
		JumpVZ:     new(float32(5)),
		Light:      true,
		StaminaOK:  true,
		Physics:    true,
		Contact:    true,
		OnWalkable: true,
		Gravity:    true,
		InCell:     true,
		Autonomous: true,
	}
}

// clone returns a copy that can be decoded into. The decoder writes through pointers, so none is shared.
func (s setup) clone() setup {
	if s.Rate != nil {
		s.Rate = new(*s.Rate)
	}
	if s.JumpVZ != nil {
		s.JumpVZ = new(*s.JumpVZ)
	}
	return s
}

// stub is the vectors' host. It answers from its setup, records calls, and never calls back.
type stub struct {
	setup
	calls []value // each is a list of a name and then the arguments
}

func (s *stub) physics() motion.Physics {
	if !s.Physics {
		return nil
	}
	return s
}

func (s *stub) weenie() motion.Weenie {
	if s.Weenie == "none" {
		return nil
	}
	return s
}

func (s *stub) record(call ...any) {
	s.calls = append(s.calls, listOf(call...))
}

func (s *stub) Status() motion.Status {
	var status motion.Status
	set := func(bit motion.Status, on bool) {
		if on {
			status |= bit
		}
	}
	set(motion.Contact, s.Contact)
	set(motion.OnWalkable, s.OnWalkable)
	set(motion.Gravity, s.Gravity)
	set(motion.InCell, s.InCell)
	set(motion.SelfDriven, s.Autonomous)
	set(motion.Constrained, s.Constrained)
	return status
}

func (s *stub) LocalVelocity() mgl32.Vec3 {
	x, y := exact.Clockwise(float64(s.Velocity[0]), float64(s.Velocity[1]), -s.Heading*math.Pi/180)
	return mgl32.Vec3{float32(x), float32(y), s.Velocity[2]}
}

func (s *stub) Do(cmd motion.Command, speed float32, flags motion.Flags) motion.Code {
	s.record("Do", cmd, speed, flags)
	return s.DoResult
}

func (s *stub) Stop(cmd motion.Command, speed float32, flags motion.Flags) motion.Code {
	s.record("Stop", cmd, speed, flags)
	return s.StopResult
}

func (s *stub) SetLocalVelocity(v mgl32.Vec3) { s.record("set_local_velocity", v, true) }
func (s *stub) SetOnWalkable(on bool)         { s.record("set_on_walkable", on) }
func (s *stub) StopCompletely()               { s.record("StopCompletely_Internal") }
func (s *stub) InitializeMotionTables()       { s.record("InitializeMotionTables") }
func (s *stub) RemoveLinkAnimations()         { s.record("RemoveLinkAnimations") }
func (s *stub) CheckForCompletedMotions()     { s.record("CheckForCompletedMotions") }
func (s *stub) CancelMoveTo()                 { s.record("cancel_moveto") }
func (s *stub) Unstick()                      { s.record("unstick_from_object") }
func (s *stub) IsCreature() bool              { return s.Weenie != "object" }
func (s *stub) IsThePlayer() bool             { return s.Weenie == "player" }

func (s *stub) RunRate() (float32, bool) {
	if s.Rate == nil {
		return 0, false
	}
	return *s.Rate, true
}

func (s *stub) JumpVelocity(extent float32) (float32, bool) {
	if s.JumpVZ == nil {
		return 0, false
	}
	return *s.JumpVZ * extent, true
}

func (s *stub) CanJump(extent float32) bool {
	s.record("CanJump", extent)
	return s.Light
}

func (s *stub) JumpStaminaCost(extent float32) (int, bool) {
	s.record("JumpStaminaCost", extent)
	return 0, s.StaminaOK
}
