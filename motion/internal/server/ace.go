package server

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/wire"
)

// The figures of ACE's shortcut for adjust_motion.
const (
	walkSpeed        = 3.12 // m/s
	sidestepSpeed    = 1.25 // m/s
	backwardFactor   = 0.65
	sidestepFactor   = 0.5
	maxSidestepRate  = 3
	runningTurnSpeed = 1.5
)

// aceState is ACE's shortcut, which looks only at the current hold key and ignores most raw speeds.
func (r *Relay) aceState(raw motion.RawState, runRate float32, standingLongJump bool) wire.State {
	running := raw.HoldKey == motion.KeyRun
	if !running {
		runRate = 1
	}

	s := motion.DefaultInterpretedState()
	s.Style = raw.Style
	if !standingLongJump {
		s.Forward, s.ForwardSpeed = aceForward(raw.Forward, running, runRate)
	}
	if !standingLongJump && raw.Sidestep != motion.NoCommand {
		rate := min(runRate*walkSpeed/sidestepSpeed*sidestepFactor, maxSidestepRate)
		s.Sidestep = motion.SideStepRight
		s.SidestepSpeed = rate * direction(raw.Sidestep)
	}
	if raw.Turn != motion.NoCommand {
		s.Turn = motion.TurnRight
		s.TurnSpeed = aceTurnSpeed(raw.TurnSpeed, running) * direction(raw.Turn)
	}

	// Only plain emotes are passed on. Each gets a new stamp every time, so observers play it again.
	for _, action := range raw.Actions {
		if action.Motion.IsChatEmote() && action.Speed == 1 {
			action.Stamp = uint32(r.nextActionStamp())
			s.Actions = append(s.Actions, action)
		}
	}
	return wire.StateOf(s)
}

func aceForward(cmd motion.Command, running bool, runRate float32) (forward motion.Command, speed float32) {
	switch {
	case cmd == motion.WalkForward && running:
		return motion.RunForward, runRate
	case cmd == motion.WalkBackwards:
		return motion.WalkForward, -backwardFactor * runRate
	default:
		return cmd, 1
	}
}

// aceTurnSpeed keeps an unusual raw speed, unless it is faster than a runner's.
func aceTurnSpeed(rawSpeed float32, running bool) float32 {
	switch {
	case rawSpeed != 1 && rawSpeed != 0 && rawSpeed <= runningTurnSpeed:
		return rawSpeed
	case running:
		return runningTurnSpeed
	default:
		return 1
	}
}

// direction is -1 for left and 1 for right.
func direction(cmd motion.Command) float32 {
	if cmd == motion.TurnLeft || cmd == motion.SideStepLeft {
		return -1
	}
	return 1
}
