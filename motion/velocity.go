package motion

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// epsilon is retail's threshold for "as good as zero".
const epsilon = 0.0002

// StateVelocity is get_state_velocity (0x00527d50), in m/s in the body's frame.
// It only launches a body that leaves the ground; the animation moves a grounded one.
func (m *Interpreter) StateVelocity() mgl32.Vec3 {
	x, y := m.stateVelocity()
	return mgl32.Vec3{x, y, 0}
}

func (m *Interpreter) stateVelocity() (x, y float32) {
	m.trace.Enter("get_state_velocity")
	if m.interp.Sidestep == SideStepRight {
		x = m.trace.Times("sidestep", sidestepSpeed, m.interp.SidestepSpeed)
	}
	switch m.interp.Forward {
	case WalkForward:
		y = m.trace.Times("walk", walkSpeed, m.interp.ForwardSpeed)
	case RunForward:
		y = m.trace.Times("run", runSpeed, m.interp.ForwardSpeed)
	}
	rate := m.RunRate()
	if m.weenie == nil && m.quirk(NoWeenieSpeedCap) {
		rate = m.myRunRate
	}
	if limit, square := runSpeed*rate, float32(x*x)+float32(y*y); square > limit*limit {
		scale := m.trace.Times("over the launch cap", runSpeed, rate) / float32(math.Sqrt(float64(square)))
		x, y = m.trace.Times("sidestep", x, scale), m.trace.Times("forward", y, scale)
	}
	m.trace.returnVelocity(x, y, 0)
	return x, y
}

// MaxSpeed is get_max_speed (0x00527cb0): the launch cap, in m/s.
func (m *Interpreter) MaxSpeed() float32 { return runSpeed * m.RunRate() }

// AdjustedMaxSpeed is get_adjusted_max_speed: MaxSpeed, or the running speed while running.
func (m *Interpreter) AdjustedMaxSpeed() float32 {
	if m.interp.Forward == RunForward {
		return runSpeed * m.interp.ForwardSpeed
	}
	return m.MaxSpeed()
}

// JumpVelocityZ is get_jump_v_z (0x00527aa0): the upward speed for the stored extent.
func (m *Interpreter) JumpVelocityZ() float32 {
	if m.jumpExtent < epsilon {
		return 0
	}
	if m.weenie == nil {
		return 10
	}
	if speed, ok := m.weenie.JumpVelocity(min(m.jumpExtent, 1)); ok {
		return speed
	}
	return 0
}

// LeaveGroundVelocity is get_leave_ground_velocity. Only a body with nothing to
// launch it keeps the momentum it had.
func (m *Interpreter) LeaveGroundVelocity() mgl32.Vec3 {
	m.trace.Enter("get_leave_ground_velocity")
	v := m.StateVelocity()
	v[2] = m.JumpVelocityZ()
	still := abs(v[0]) < epsilon && abs(v[1]) < epsilon && abs(v[2]) < epsilon
	if m.trace.Branch("all zero, so keep the physics velocity", still) && m.physics != nil {
		v = m.physics.LocalVelocity()
	}
	m.trace.returnVelocity(v[0], v[1], v[2])
	return v
}
