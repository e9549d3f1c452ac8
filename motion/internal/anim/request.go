package anim

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion"
)

// Motion is a command at a speed.
type Motion struct {
	Command motion.Command
	Speed   float32
}

// state is retail's MotionState, with the sequence that its requests edit.
// Retail keeps a third action list here, which nothing reads.
type state struct {
	style     motion.Command
	substate  Motion
	modifiers []Motion // newest first
	sequence  sequence
	trace     *motion.Trace
}

// request is GetObjectSequence. It returns how many clips must end before the motion is done.
func (s *state) request(m Motion) (count int, ok bool) {
	if m.Command == rest && s.substate.Command.IsModifier() {
		s.trace.Note("motion table", "Ready leaves a turn or sidestep on the spot alone")
		return 0, true
	}
	if m.Command.IsStyle() {
		count, ok = s.changeStyle(m)
	}
	if !ok && m.Command.IsSubstate() {
		count, ok = s.changeSubstate(m)
	}
	if !ok && m.Command.IsAction() {
		count, ok = s.playAction(m)
	}
	if !ok && m.Command.IsModifier() {
		ok = s.addModifier(m)
	}
	return count, ok
}

func (s *state) link(from, to Motion) *entry {
	return human.link(s.style, from.Command, from.Speed, to.Command, to.Speed)
}

var atRest = Motion{rest, 1}

func (s *state) changeStyle(m Motion) (count int, ok bool) {
	if m.Command == s.style {
		return 0, true
	}
	cycle := human.cycle(m.Command, rest)
	if cycle == nil {
		return 0, false
	}
	s.trace.Note("motion table", "a new style: the old substate is lost")
	s.sequence.cut()
	if s.substate.Command != rest {
		count += s.sequence.add(s.link(s.substate, Motion{rest, m.Speed}), m.Speed)
	}
	if stance := s.link(Motion{rest, s.substate.Speed}, m); stance != nil {
		count += s.sequence.add(stance, m.Speed)
	} else {
		count += s.sequence.add(s.link(atRest, Motion{defaultStyle, 1}), m.Speed)
		count += s.sequence.add(human.link(defaultStyle, rest, 1, m.Command, 1), m.Speed)
	}
	count += s.sequence.add(cycle, m.Speed)
	s.style, s.substate = m.Command, Motion{rest, m.Speed}
	s.reapplyModifiers()
	return count - 1, true
}

func (s *state) changeSubstate(m Motion) (count int, ok bool) {
	cycle, old := human.cycle(s.style, m.Command), s.substate
	if cycle == nil {
		cycle = human.cycle(defaultStyle, m.Command)
	}
	if cycle == nil || cycle.fromRest && old.Command != rest && old.Command != m.Command {
		return 0, false
	}
	sameSign := (m.Speed < 0) == (old.Speed < 0)
	if m.Command == old.Command && sameSign {
		s.changeSpeed(cycle, m.Speed)
		return 0, true
	}
	if s.trace != nil {
		s.trace.Notef("motion table", "substate %v → %v", old.Command, m.Command)
	}
	if cycle.exclusive {
		s.modifiers = s.modifiers[:0]
	}
	s.sequence.cut()
	count = s.addLinks(old, m, sameSign) + s.sequence.add(cycle, m.Speed)
	if old.Command.IsModifier() && m.Command != old.Command && m.Command != rest {
		s.modifiers = slices.Insert(s.modifiers, 0, old) // a turn on the spot goes on, as a modifier
	}
	s.substate = m
	s.reapplyModifiers()
	return count - 1, true
}

// addLinks appends the transition between two substates. A change of sign always goes through rest.
func (s *state) addLinks(from, to Motion, sameSign bool) int {
	if direct := s.link(from, to); direct != nil && sameSign {
		return s.sequence.add(direct, to.Speed)
	}
	out := s.link(from, atRest)
	if in := s.link(atRest, to); in != nil {
		return s.sequence.add(out, from.Speed) + s.sequence.add(in, to.Speed)
	}
	if from.Speed < 0 && to.Speed > 0 {
		return s.sequence.add(out, -to.Speed)
	}
	return s.sequence.add(out, to.Speed)
}

// changeSpeed retimes the loop without restarting it. Pending links keep their rates.
func (s *state) changeSpeed(cycle *entry, speed float32) {
	old, loop := s.substate.Speed, &s.sequence.clips.Items()[s.sequence.links()]
	if math.Abs(float64(old)) > epsilon {
		loop.Rate = float32(loop.Rate * (speed / old))
	} else if math.Abs(float64(speed)) < epsilon {
		loop.Rate = 0
	}
	s.sequence.drift = s.sequence.drift.plus(cycle.drift.times(-old)).plus(cycle.drift.times(speed))
	s.substate.Speed = speed
	if s.trace != nil {
		s.trace.Notef("motion table", "same substate, speed %v → %v", old, speed)
	}
}

func (s *state) playAction(m Motion) (count int, ok bool) {
	cycle, direct := human.cycle(s.style, s.substate.Command), s.link(s.substate, m)
	out, in := s.link(s.substate, atRest), s.link(atRest, m)
	if cycle == nil || direct == nil && (out == nil || in == nil) {
		return 0, false
	}
	s.trace.Note("motion table", "an action: it plays once, and the substate resumes")
	s.sequence.cut()
	if direct != nil {
		count = s.sequence.add(direct, m.Speed)
	} else {
		count = s.sequence.add(out, 1) + s.sequence.add(in, m.Speed) + s.sequence.add(s.link(atRest, s.substate), 1)
	}
	s.sequence.add(cycle, s.substate.Speed)
	s.reapplyModifiers()
	return count, true
}

func (s *state) addModifier(m Motion) bool {
	extra, known := human.modifiers[ordinalOf(m.Command)]
	if cycle := human.cycle(s.style, s.substate.Command); !known || cycle == nil || cycle.exclusive {
		return false
	}
	s.stop(m.Command)
	s.modifiers = slices.Insert(s.modifiers, 0, m)
	s.sequence.drift = s.sequence.drift.plus(extra.times(m.Speed))
	s.traceDrift("add modifier")
	return true
}

// reapplyModifiers is re_modify, with retail's bug: it takes whichever modifier
// is in front, and that one goes straight back to the front. So of two, one is
// added twice. That is the slide seen in recordings of the client.
func (s *state) reapplyModifiers() {
	for n := len(s.modifiers); n > 0 && len(s.modifiers) > 0; n-- {
		m := s.modifiers[0]
		s.modifiers = slices.Delete(s.modifiers, 0, 1)
		s.trace.EnterMotion("re_modify", m.Command, m.Speed)
		s.request(m)
		s.trace.Leave()
	}
}

// stop is StopSequenceMotion. The way back to rest plays at speed 1, whatever the run rate.
func (s *state) stop(c motion.Command) (count int, ok bool) {
	if c.IsSubstate() && c == s.substate.Command {
		return s.changeSubstate(atRest)
	}
	for i, m := range s.modifiers {
		if m.Command == c {
			s.modifiers = slices.Delete(s.modifiers, i, i+1)
			s.sequence.drift = s.sequence.drift.plus(human.modifiers[ordinalOf(c)].times(-m.Speed))
			s.traceDrift("remove modifier")
			return 0, true
		}
	}
	return 0, false
}

// stopAll is StopObjectCompletely.
func (s *state) stopAll() (count int) {
	for len(s.modifiers) > 0 {
		s.stop(s.modifiers[0].Command)
	}
	count, _ = s.stop(s.substate.Command)
	return count
}

func (s *state) traceDrift(what string) {
	if s.trace != nil {
		s.trace.Notef(what, "now %v m/s right, %v rad/s", s.sequence.drift.right, s.sequence.drift.turn)
	}
}
