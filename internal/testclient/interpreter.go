package testclient

import (
	"math"

	"github.com/acmotion/motionlab/motion"
)

// axis is one of a state's three channels.
type axis int

const (
	forward axis = iota
	sidestep
	turn
	axisCount
)

func axisOf(c command) axis {
	switch c {
	case sideStepRight, sideStepLeft:
		return sidestep
	case turnRight, turnLeft:
		return turn
	default:
		return forward
	}
}

type state [axisCount]channel

var idle = state{atRest, {none, 1}, {none, 1}}

// interpreter keeps the raw and the interpreted state, and drives the animation.
type interpreter struct {
	session          *Session
	animation        animation
	raw, interpreted state
	holdsRun         bool
	isAirborne       bool
	standingLongJump bool
}

// adjust gives a raw command's interpreted form.
func (in *interpreter) adjust(c command) channel {
	s := in.session
	runRate, turnFactor := 1.0, 1.0
	if in.holdsRun {
		runRate, turnFactor = s.RunRate, 1.5
	}
	sign := 1.0
	if c == turnLeft || c == sideStepLeft {
		sign = -1
	}

	switch {
	case c == walkForward && in.holdsRun:
		if s.Rules.Has(motion.RunRateTwice) {
			runRate *= runRate
		}
		return channel{runForward, runRate * s.stateFactor(RunSpeed)}
	case c == walkBackwards:
		return channel{walkForward, -0.65 * runRate * s.stateFactor(BackwardSpeed)}
	case c == turnRight || c == turnLeft:
		return channel{turnRight, sign * turnFactor * s.stateFactor(TurnSpeed)}
	case c == sideStepRight || c == sideStepLeft:
		speed := runRate
		if !s.Rules.Has(motion.NoSidestepScale) {
			speed *= 1.248
		}
		if !s.Rules.Has(motion.NoSidestepClamp) {
			speed = min(speed, 3)
		}
		return channel{sideStepRight, sign * speed * s.stateFactor(StrafeSpeed)}
	default:
		return channel{c, 1}
	}
}

// reachesAnimation is false for a motion that only changes the states.
func (in *interpreter) reachesAnimation(c command) bool {
	return c == turnRight || !in.isAirborne && !in.standingLongJump
}

func (in *interpreter) start(c command) {
	m := in.adjust(c)
	if in.reachesAnimation(m.command) {
		in.animation.start(m)
	}
	in.raw[axisOf(c)] = channel{c, 1}
	in.interpreted[axisOf(c)] = m
}

func (in *interpreter) stop(c command) {
	m := in.adjust(c)
	if in.reachesAnimation(m.command) && !in.animation.stop(m.command) {
		return
	}
	on := axisOf(c)
	in.raw[on] = idle[on]
	in.interpreted[on].command = idle[on].command
	if on == forward || in.session.ResetsIdleSpeeds {
		in.interpreted[on].speed = 1
	}
}

// reapply works out the interpreted state afresh, and plays it.
func (in *interpreter) reapply() {
	for on, m := range in.raw {
		in.interpreted[on] = in.adjust(m.command)
	}
	switch {
	case in.isAirborne:
		in.animation.start(channel{falling, 1})
	case in.standingLongJump:
		in.animation.start(atRest)
	default:
		in.animation.start(in.interpreted[forward])
		in.startOrStop(in.interpreted[sidestep], sideStepRight)
	}
	in.startOrStop(in.interpreted[turn], turnRight)
}

func (in *interpreter) startOrStop(m channel, c command) {
	if m.command == none {
		in.animation.stop(c)
	} else {
		in.animation.start(m)
	}
}

func (in *interpreter) setAirborne(isAirborne bool) {
	in.isAirborne = isAirborne
	if isAirborne {
		in.standingLongJump = false
	}
	in.animation.dropAllLinks()
	in.reapply()
}

func (in *interpreter) isIdle() bool {
	s := in.interpreted
	return s[forward].command == ready && s[sidestep].command == none && s[turn].command == none
}

// stateVelocity is in m/s, in the body's frame.
func (in *interpreter) stateVelocity() (right, ahead float64) {
	if m := in.interpreted[sidestep]; m.command == sideStepRight {
		right = strafeRate * m.speed
	}
	if m := in.interpreted[forward]; m.command == walkForward {
		ahead = 3.12 * m.speed
	} else if m.command == runForward {
		ahead = 4 * m.speed
	}
	excess := max(math.Hypot(right, ahead)/(4*in.session.RunRate), 1)
	return right / excess, ahead / excess
}
