package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
)

// stub is the physics object and the weenie. It answers from the setup, records calls, and does nothing else.
type stub struct {
	Weenie                                             string
	Physics, Contact, Gravity, Autonomous, Constrained bool
	Velocity                                           [3]float64
	Heading                                            float64

	OnWalkable bool        `json:"on_walkable"`
	InCell     bool        `json:"in_cell"`
	Rate       *float32    `json:"run_rate"` // null makes the inquiry fail
	JumpVZ     *float32    `json:"jump_vz"`  // likewise
	MayJump    bool        `json:"can_jump"`
	StaminaOK  bool        `json:"stamina_ok"`
	DoResult   motion.Code `json:"do_result"`
	StopResult motion.Code `json:"stop_result"`

	recorder
}

// recorder keeps one step's host calls.
type recorder struct {
	calls [][]any
}

func (r *recorder) record(nameAndArguments ...any) { r.calls = append(r.calls, nameAndArguments) }

func newStub() *stub {
	return &stub{
		Weenie: "player", Rate: new(float32(1)), JumpVZ: new(float32(5)), MayJump: true, StaminaOK: true,
		Physics: true, Contact: true, OnWalkable: true, Gravity: true, InCell: true, Autonomous: true,
	}
}

func (s *stub) physics() motion.Physics {
	if s.Physics {
		return s
	}
	return nil
}

func (s *stub) weenie() motion.Weenie {
	if s.Weenie != "none" {
		return s
	}
	return nil
}

// These calls are recorded.

func (s *stub) SetLocalVelocity(v mgl32.Vec3) { s.record("set_local_velocity", v, true) }
func (s *stub) SetOnWalkable(on bool)         { s.record("set_on_walkable", on) }
func (s *stub) CancelMoveTo()                 { s.record("cancel_moveto") }
func (s *stub) Unstick()                      { s.record("unstick_from_object") }
func (s *stub) StopCompletely()               { s.record("StopCompletely_Internal") }
func (s *stub) RemoveLinkAnimations()         { s.record("RemoveLinkAnimations") }
func (s *stub) InitializeMotionTables()       { s.record("InitializeMotionTables") }
func (s *stub) CheckForCompletedMotions()     { s.record("CheckForCompletedMotions") }

func (s *stub) Do(cmd motion.Command, speed float32, flags motion.Flags) motion.Code {
	s.record("Do", cmd, speed, flags)
	return s.DoResult
}

func (s *stub) Stop(cmd motion.Command, speed float32, flags motion.Flags) motion.Code {
	s.record("Stop", cmd, speed, flags)
	return s.StopResult
}

func (s *stub) CanJump(extent float32) bool {
	s.record("CanJump", extent)
	return s.MayJump
}

func (s *stub) JumpStaminaCost(extent float32) (cost int, ok bool) {
	s.record("JumpStaminaCost", extent)
	return 0, s.StaminaOK
}

// These are not, so a port may ask them as often as it likes.

func (s *stub) IsCreature() bool  { return s.Weenie != "object" }
func (s *stub) IsThePlayer() bool { return s.Weenie == "player" }

func (s *stub) RunRate() (rate float32, ok bool) {
	if s.Rate != nil {
		return *s.Rate, true
	}
	return 0, false
}

func (s *stub) JumpVelocity(extent float32) (speed float32, ok bool) {
	if s.JumpVZ != nil {
		return *s.JumpVZ * extent, true
	}
	return 0, false
}

func (s *stub) LocalVelocity() mgl32.Vec3 {
	sin, cos := math.Sincos(s.Heading * math.Pi / 180)
	east, north, up := s.Velocity[0], s.Velocity[1], s.Velocity[2]
	return mgl32.Vec3{float32(east*cos - north*sin), float32(east*sin + north*cos), float32(up)}
}

func (s *stub) Status() (status motion.Status) {
	for bit, isOn := range map[motion.Status]bool{
		motion.Contact: s.Contact, motion.OnWalkable: s.OnWalkable, motion.Gravity: s.Gravity,
		motion.InCell: s.InCell, motion.SelfDriven: s.Autonomous, motion.Constrained: s.Constrained,
	} {
		if isOn {
			status |= bit
		}
	}
	return status
}
