package motion

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// epsilon is retail's threshold for "as good as zero".
	epsilon = 0.0002
	// noWeenieJumpSpeed is the upward launch speed, in m/s, of an object that has no weenie to ask.
	noWeenieJumpSpeed = 10
)

// StateVelocity is get_state_velocity (0x00527d50), in m/s in the body's frame.
// It only launches a body that leaves the ground; the animation moves a grounded one.
func (m *Interpreter) StateVelocity() mgl32.Vec3 {
	m.trace.Enter("get_state_velocity")

	var right, ahead float32
	if m.interp.Sidestep == SideStepRight {
		right = m.trace.Times("sidestep", sidestepSpeed, m.interp.SidestepSpeed)
	}
	switch m.interp.Forward {
	case WalkForward:
		ahead = m.trace.Times("walk", walkSpeed, m.interp.ForwardSpeed)
	case RunForward:
		ahead = m.trace.Times("run", runSpeed, m.interp.ForwardSpeed)
	}

	// The two together may be no faster than a run.
	rate := m.RunRate()
	if m.weenie == nil && m.quirk(NoWeenieSpeedCap) {
		rate = m.myRunRate
	}
	limit := runSpeed * rate
	// The conversions round each product, so that no processor fuses it with the sum.
	speedSquared := float32(right*right) + float32(ahead*ahead)
	if speedSquared > limit*limit {
		speed := float32(math.Sqrt(float64(speedSquared)))
		scale := m.trace.Times("over the launch cap", runSpeed, rate) / speed
		right = m.trace.Times("sidestep", right, scale)
		ahead = m.trace.Times("forward", ahead, scale)
	}

	m.trace.leaveWithVelocity(right, ahead, 0)
	return mgl32.Vec3{right, ahead, 0}
}

// MaxSpeed is get_max_speed (0x00527cb0): the launch cap, in m/s.
func (m *Interpreter) MaxSpeed() float32 {
	return runSpeed * m.RunRate()
}

// AdjustedMaxSpeed is get_adjusted_max_speed: MaxSpeed, or the running speed while running.
func (m *Interpreter) AdjustedMaxSpeed() float32 {
	if m.interp.Forward == RunForward {
		return runSpeed * m.interp.ForwardSpeed
	}
	return m.MaxSpeed()
}

// JumpVelocityZ is get_jump_v_z (0x00527aa0): the upward speed for the stored extent, in m/s.
func (m *Interpreter) JumpVelocityZ() float32 {
	if m.jumpExtent < epsilon {
		return 0
	}
	if m.weenie == nil {
		return noWeenieJumpSpeed
	}
	speed, ok := m.weenie.JumpVelocity(min(m.jumpExtent, 1))
	if !ok {
		return 0
	}
	return speed
}

// LeaveGroundVelocity is get_leave_ground_velocity. Only a body with nothing to
// launch it keeps the momentum it had.
func (m *Interpreter) LeaveGroundVelocity() mgl32.Vec3 {
	m.trace.Enter("get_leave_ground_velocity")
	v := m.StateVelocity()
	v[2] = m.JumpVelocityZ()

	allZero := mgl32.Abs(v[0]) < epsilon && mgl32.Abs(v[1]) < epsilon && mgl32.Abs(v[2]) < epsilon
	if m.trace.Branch("all zero, so keep the physics velocity", allZero) && m.physics != nil {
		v = m.physics.LocalVelocity()
	}
	m.trace.leaveWithVelocity(v[0], v[1], v[2])
	return v
}
