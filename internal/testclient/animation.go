package testclient

import (
	"math"
	"slices"
)

type command string

const (
	none          command = "Invalid"
	ready         command = "Ready"
	walkForward   command = "WalkForward"
	walkBackwards command = "WalkBackwards"
	runForward    command = "RunForward"
	turnRight     command = "TurnRight"
	turnLeft      command = "TurnLeft"
	sideStepRight command = "SideStepRight"
	sideStepLeft  command = "SideStepLeft"
	falling       command = "Falling"
)

func (c command) isModifier() bool { return c == turnRight || c == sideStepRight }

// channel is a command at a speed.
type channel struct {
	command command
	speed   float64
}

// clip is an animation, with its root motion in metres when it is played forward. The zero value is none.
type clip struct {
	frames, rate float64
	right, ahead float64
}

// The human table's figures for the NonCombat stance.
var (
	cycles = map[command]clip{
		ready:         {frames: 34, rate: 30},
		walkForward:   {frames: 36, rate: 66.9, ahead: 1.4},
		runForward:    {frames: 24, rate: 30, ahead: 3.2},
		sideStepRight: {frames: 15, rate: 30, right: 0.6},
		turnRight:     {frames: 30, rate: 30},
		falling:       {frames: 22, rate: 30},
	}
	links = map[[2]command]clip{
		{ready, walkForward}:      {frames: 11, rate: 30, ahead: 0.37},
		{walkForward, ready}:      {frames: 11, rate: 30, ahead: 0.41},
		{ready, runForward}:       {frames: 11, rate: 30, ahead: 0.9},
		{runForward, ready}:       {frames: 12, rate: 30, ahead: 0.79},
		{walkForward, runForward}: {frames: 16, rate: 30, ahead: 1.4},
		{runForward, walkForward}: {frames: 9, rate: 30, ahead: 1},
		{ready, falling}:          {frames: 6, rate: 30},
		{walkForward, falling}:    {frames: 6, rate: 30},
		{runForward, falling}:     {frames: 6, rate: 30},
		{falling, ready}:          {frames: 16, rate: -30},
		{falling, walkForward}:    {frames: 8, rate: 30, ahead: 0.3},
		{falling, runForward}:     {frames: 6, rate: 30, ahead: 0.8},
	}
	atRest = channel{ready, 1}
)

const (
	turnRate   = 1.5  // rad/s at speed 1
	strafeRate = 1.25 // m/s at speed 1
)

func link(from, to channel) clip {
	if from.speed >= 0 && to.speed >= 0 {
		return links[[2]command{from.command, to.command}]
	}
	if reverse, exists := links[[2]command{to.command, from.command}]; exists {
		return reverse
	}
	return links[[2]command{from.command, ready}]
}

// animation turns motions into movement.
type animation struct {
	substate  channel
	modifiers []channel // the newest first
	waiting   []request // those that still have clips to play

	clips    []clip  // the first is playing, and the last loops
	cursor   float64 // in frames
	strafing float64 // m/s
	turning  float64 // rad/s, clockwise
}

type request struct {
	command command
	clips   int
}

// offset is a movement in the body's frame.
type offset struct {
	right, ahead float64
	turn         float64 // radians, clockwise
}

func newAnimation() animation {
	return animation{substate: atRest, clips: []clip{cycles[ready]}}
}

func (a *animation) start(m channel) {
	if m.command == ready && a.substate.command.isModifier() {
		return
	}
	a.queue(m.command, a.play(m))
}

// stop reports whether the command was active.
func (a *animation) stop(c command) bool {
	if c == a.substate.command {
		a.queue(ready, a.play(atRest))
		return true
	}
	return a.removeModifier(c)
}

func (a *animation) removeModifier(c command) bool {
	i := slices.IndexFunc(a.modifiers, func(m channel) bool { return m.command == c })
	if i < 0 {
		return false
	}
	a.addDrift(channel{c, -a.modifiers[i].speed})
	a.modifiers = slices.Delete(a.modifiers, i, i+1)
	return true
}

func (a *animation) addDrift(m channel) {
	if m.command == turnRight {
		a.turning += turnRate * m.speed
	} else {
		a.strafing += strafeRate * m.speed
	}
}

// play returns how many links it has added.
func (a *animation) play(m channel) int {
	old := a.substate
	isSameWay := (old.speed < 0) == (m.speed < 0)
	switch {
	case m.command.isModifier() && old.command != ready && old.command != m.command:
		a.removeModifier(m.command)
		a.modifiers = slices.Insert(a.modifiers, 0, m)
		a.addDrift(m)
		return 0
	case m.command == old.command && isSameWay:
		a.clips[len(a.clips)-1].rate *= m.speed / old.speed
		if m.command == turnRight {
			a.addDrift(channel{turnRight, m.speed - old.speed})
		}
		a.substate = m
		return 0
	}

	a.clips = a.clips[:len(a.clips)-1]
	kept := len(a.clips)
	switch {
	case isSameWay && link(old, m) != clip{}:
		a.add(link(old, m), m.speed)
	case link(atRest, m) != clip{}:
		a.add(link(old, atRest), old.speed)
		a.add(link(atRest, m), m.speed)
	case old.speed < 0 && m.speed > 0:
		a.add(link(old, atRest), -m.speed)
	default:
		a.add(link(old, atRest), m.speed)
	}
	added := len(a.clips) - kept
	a.add(cycles[m.command], m.speed)
	a.strafing, a.turning = 0, 0
	if m.command == turnRight {
		a.addDrift(m)
	}

	if old.command.isModifier() && m.command != old.command && m.command != ready {
		a.modifiers = slices.Insert(a.modifiers, 0, old)
	}
	a.substate = m
	a.reapplyModifiers()
	return added
}

// reapplyModifiers always takes the one in front, as retail does. So of two, one is added twice.
func (a *animation) reapplyModifiers() {
	for range len(a.modifiers) {
		front := a.modifiers[0]
		a.modifiers = a.modifiers[1:]
		a.play(front)
	}
}

func (a *animation) add(c clip, speed float64) {
	if c == (clip{}) {
		return
	}
	c.rate *= speed
	a.clips = append(a.clips, c)
	if len(a.clips) == 1 {
		a.rewind()
	}
}

func (a *animation) rewind() {
	a.cursor = 0
	if a.clips[0].rate < 0 {
		a.cursor = a.clips[0].frames - 0.0002
	}
}

// queue notes a request, and drops the links that only lead back to a motion that is still on its way.
func (a *animation) queue(c command, clips int) {
	if clips == 0 {
		return
	}
	surplus := clips
	for i := len(a.waiting) - 1; i >= 0 && !c.isModifier() && !a.waiting[i].command.isModifier(); i-- {
		if a.waiting[i].command == c {
			a.waiting = a.waiting[:i+1]
			a.dropLinks(surplus)
			return
		}
		surplus += a.waiting[i].clips
	}
	a.waiting = append(a.waiting, request{c, clips})
}

func (a *animation) dropLinks(count int) {
	loop := len(a.clips) - 1
	first := max(loop-count, 0)
	a.clips = slices.Delete(a.clips, first, loop)
	if first == 0 && loop > 0 {
		a.rewind()
	}
}

func (a *animation) dropAllLinks() {
	a.waiting = nil
	a.dropLinks(len(a.clips))
}

// advance plays on for some seconds. The body moves only by whole frames.
func (a *animation) advance(seconds float64) offset {
	var moved offset
	for {
		c := a.clips[0]
		target := a.cursor + c.rate*seconds
		reached := min(max(target, 0), c.frames-1)
		for range int(math.Abs(math.Floor(reached) - math.Floor(a.cursor))) {
			a.applyFrame(&moved)
		}
		if target >= 0 && target < c.frames {
			a.cursor = target
			return moved
		}

		if c.rate < 0 {
			a.applyFrame(&moved)
			seconds = target / c.rate
		} else {
			seconds = (target - c.frames) / c.rate
		}
		a.endClip()
		if a.clips[0].rate > 0 {
			a.applyFrame(&moved)
		}
	}
}

func (a *animation) endClip() {
	if len(a.clips) > 1 {
		a.clips = a.clips[1:]
	}
	a.rewind()
	if len(a.waiting) == 0 {
		return
	}
	a.waiting[0].clips--
	if a.waiting[0].clips == 0 {
		a.waiting = a.waiting[1:]
	}
}

func (a *animation) applyFrame(moved *offset) {
	c := a.clips[0]
	share := math.Copysign(1/c.frames, c.rate)
	right, ahead := rotate(c.right*share, c.ahead*share, moved.turn)
	moved.right += right + a.strafing/math.Abs(c.rate)
	moved.ahead += ahead
	moved.turn += a.turning / math.Abs(c.rate)
}

// rotate turns a vector clockwise.
func rotate(x, y, radians float64) (float64, float64) {
	sin, cos := math.Sincos(radians)
	return x*cos + y*sin, y*cos - x*sin
}
