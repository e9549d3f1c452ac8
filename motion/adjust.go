package motion

const (
	walkSpeed     = 3.12 // m/s at animation rate 1, as get_state_velocity reckons them
	runSpeed      = 4.0
	sidestepSpeed = 1.25

	backwardsFactor = -0.65
	sidestepFactor  = walkSpeed / sidestepSpeed * 0.5
	runTurnFactor   = 1.5
	maxSidestepRate = 3.0
)

// AdjustMotion is adjust_motion (0x00528010). It folds backward and left into
// negative speeds, then applies the hold key.
func (m *Interpreter) AdjustMotion(motion Command, speed float32, key HoldKey) (Command, float32) {
	if !m.creature || motion == RunForward || motion == NoCommand {
		return motion, speed
	}
	m.trace.EnterMotion("adjust_motion", motion, speed)
	if (motion == WalkBackwards || motion == SideStepLeft) && m.quirk(ZeroBackLeftVelocity) {
		return m.trace.returnMotion(motion, speed)
	}
	switch motion {
	case WalkBackwards:
		motion, speed = WalkForward, m.trace.Times("backwards factor", speed, backwardsFactor)
	case TurnLeft:
		motion, speed = TurnRight, m.trace.Times("left is negative", speed, -1)
	case SideStepLeft:
		motion, speed = SideStepRight, m.trace.Times("left is negative", speed, -1)
	}
	if motion == SideStepRight && !m.quirk(NoSidestepScale) {
		speed = m.trace.Times("sidestep scale", speed, sidestepFactor)
	}
	if key == KeyInvalid {
		key = m.raw.HoldKey
	}
	if m.trace.Branch("hold key is Run", key == KeyRun) {
		motion, speed = m.ApplyRunToCommand(motion, speed)
	}
	return m.trace.returnMotion(motion, speed)
}

// ApplyRunToCommand is apply_run_to_command (0x00527be0).
func (m *Interpreter) ApplyRunToCommand(motion Command, speed float32) (Command, float32) {
	m.trace.EnterMotion("apply_run_to_command", motion, speed)
	switch motion {
	case WalkForward:
		// Backing up gains the run rate too, but is not promoted: it stays a walk.
		if m.trace.Branch("speed is positive", speed > 0) {
			motion = RunForward
		}
		if speed > 0 && m.quirk(RunRateTwice) {
			speed = m.trace.Times("run rate", speed, m.RunRate())
		}
		speed = m.trace.Times("run rate", speed, m.RunRate())
	case TurnRight:
		speed = m.trace.Times("run turn factor", speed, runTurnFactor)
	case SideStepRight:
		speed = m.trace.Times("run rate", speed, m.RunRate())
		if abs(speed) > maxSidestepRate && !m.quirk(NoSidestepClamp) {
			speed = m.trace.clamped(min(max(speed, -maxSidestepRate), maxSidestepRate))
		}
	}
	return m.trace.returnMotion(motion, speed)
}

// RunRate is the weenie's run rate, or my_run_rate if it cannot say. With no weenie it is 1.
func (m *Interpreter) RunRate() (rate float32) {
	if m.weenie == nil {
		return 1
	}
	rate, ok := m.weenie.RunRate()
	if ok {
		return // bare, which just lets the function be inlined
	}
	return m.myRunRate
}

func abs(x float32) float32 {
	if x < 0 {
		return -x
	}
	return x
}
