package motion

import "github.com/go-gl/mathgl/mgl32"

// Speeds in m/s at animation rate 1, as get_state_velocity reckons them.
const (
	walkSpeed     = 3.12
	runSpeed      = 4.0
	sidestepSpeed = 1.25
)

// What adjust_motion and apply_run_to_command do to an animation rate.
const (
	backwardsFactor = -0.65
	sidestepFactor  = walkSpeed / sidestepSpeed * 0.5 // makes a sidestep half as fast as a walk
	runTurnFactor   = 1.5
	maxSidestepRate = 3.0
)

// AdjustMotion is adjust_motion (0x00528010). It folds backward and left into
// negative speeds, then applies the hold key.
func (m *Interpreter) AdjustMotion(cmd Command, speed float32, key HoldKey) (Command, float32) {
	if !m.isCreature || cmd == RunForward || cmd == NoCommand {
		return cmd, speed
	}
	m.trace.EnterMotion("adjust_motion", cmd, speed)
	if (cmd == WalkBackwards || cmd == SideStepLeft) && m.quirk(ZeroBackLeftVelocity) {
		m.trace.leaveWithMotion(cmd, speed)
		return cmd, speed
	}

	switch cmd {
	case WalkBackwards:
		cmd = WalkForward
		speed = m.trace.Times("backwards factor", speed, backwardsFactor)
	case TurnLeft:
		cmd = TurnRight
		speed = m.trace.Times("left is negative", speed, -1)
	case SideStepLeft:
		cmd = SideStepRight
		speed = m.trace.Times("left is negative", speed, -1)
	}
	if cmd == SideStepRight && !m.quirk(NoSidestepScale) {
		speed = m.trace.Times("sidestep scale", speed, sidestepFactor)
	}

	if key == KeyInvalid {
		key = m.raw.HoldKey
	}
	if m.trace.Branch("hold key is Run", key == KeyRun) {
		cmd, speed = m.ApplyRunToCommand(cmd, speed)
	}
	m.trace.leaveWithMotion(cmd, speed)
	return cmd, speed
}

// ApplyRunToCommand is apply_run_to_command (0x00527be0). It turns an adjusted motion into its running form.
func (m *Interpreter) ApplyRunToCommand(cmd Command, speed float32) (Command, float32) {
	m.trace.EnterMotion("apply_run_to_command", cmd, speed)
	switch cmd {
	case WalkForward:
		// Backing up is scaled by the run rate too, but stays WalkForward: only a positive speed becomes a run.
		if m.trace.Branch("speed is positive", speed > 0) {
			cmd = RunForward
			if m.quirk(RunRateTwice) {
				speed = m.trace.Times("run rate", speed, m.RunRate())
			}
		}
		speed = m.trace.Times("run rate", speed, m.RunRate())
	case TurnRight:
		speed = m.trace.Times("run turn factor", speed, runTurnFactor)
	case SideStepRight:
		speed = m.trace.Times("run rate", speed, m.RunRate())
		if mgl32.Abs(speed) > maxSidestepRate && !m.quirk(NoSidestepClamp) {
			speed = mgl32.Clamp(speed, -maxSidestepRate, maxSidestepRate)
			m.trace.noteClamp(speed)
		}
	}
	m.trace.leaveWithMotion(cmd, speed)
	return cmd, speed
}

// RunRate is the weenie's run rate, or my_run_rate if it cannot say. With no weenie it is 1.
func (m *Interpreter) RunRate() float32 {
	if m.weenie == nil {
		return 1
	}
	rate, ok := m.weenie.RunRate()
	if !ok {
		return m.myRunRate
	}
	return rate
}
