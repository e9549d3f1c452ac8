package anim

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
)

// Motion is a command at a speed.
type Motion struct {
	Command motion.Command
	Speed   float32 // 1 is the table's own pace; negative plays backward
}

// state is retail's MotionState, with the sequence that its requests edit.
// Retail keeps a third action list here, which nothing reads.
type state struct {
	table     *table.Table
	style     motion.Command
	rest      motion.Command // the style's idle substate
	substate  Motion
	modifiers []Motion // newest first
	sequence  sequence
	trace     *motion.Trace
}

func (s *state) setStyle(style motion.Command) {
	s.style = style
	s.rest = s.table.Rest(style)
}

func (s *state) atRest() Motion {
	return Motion{s.rest, 1}
}

// request is GetObjectSequence. It returns how many clips must end before the motion is done.
// A command may be of several classes, and each is tried in turn.
func (s *state) request(m Motion) (count int, ok bool) {
	if m.Command == s.rest && s.substate.Command.IsModifier() {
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

// link finds a transition in the present style, or nil.
func (s *state) link(from, to Motion) *table.Entry {
	return s.linkIn(s.style, from, to)
}

// linkIn is get_link. With a negative speed it looks the transition up backward,
// because the caller will play it backward.
func (s *state) linkIn(style motion.Command, from, to Motion) *table.Entry {
	if from.Speed < 0 || to.Speed < 0 {
		if reversed := s.table.Link(style, to.Command, from.Command); reversed != nil {
			return reversed
		}
		return s.table.Link(style, from.Command, s.table.Rest(style))
	}

	if direct := s.table.Link(style, from.Command, to.Command); direct != nil {
		return direct
	}
	return s.table.Link(style, table.Anything, to.Command)
}

func (s *state) changeStyle(m Motion) (count int, ok bool) {
	if m.Command == s.style {
		return 0, true
	}
	cycle := s.table.Cycle(m.Command, s.table.Rest(m.Command))
	if cycle == nil {
		return 0, false
	}

	s.trace.Note("motion table", "a new style: the old substate is lost")
	s.sequence.removeLoop()
	if s.substate.Command != s.rest {
		toRest := s.link(s.substate, Motion{s.rest, m.Speed})
		count += s.sequence.add(toRest, m.Speed)
	}
	count += s.addStyleLinks(m)
	count += s.sequence.add(cycle, m.Speed)

	s.setStyle(m.Command)
	s.substate = Motion{s.rest, m.Speed}
	s.reapplyModifiers()
	return count - 1, true // the loop never ends, so it is not waited for
}

// addStyleLinks appends the transition from rest to another style. Failing a direct one, it goes by the default style.
func (s *state) addStyleLinks(to Motion) (count int) {
	if direct := s.link(Motion{s.rest, s.substate.Speed}, to); direct != nil {
		return s.sequence.add(direct, to.Speed)
	}

	via := s.table.DefaultStyle()
	out := s.link(s.atRest(), Motion{via, 1})
	in := s.linkIn(via, Motion{s.table.Rest(via), 1}, Motion{to.Command, 1})
	count += s.sequence.add(out, to.Speed)
	count += s.sequence.add(in, to.Speed)
	return count
}

func (s *state) changeSubstate(m Motion) (count int, ok bool) {
	cycle := s.table.Cycle(s.style, m.Command)
	if cycle == nil {
		cycle = s.table.Cycle(s.table.DefaultStyle(), m.Command)
	}
	if cycle == nil {
		return 0, false
	}
	old := s.substate
	if cycle.FromRest && old.Command != s.rest && old.Command != m.Command {
		return 0, false
	}

	if m.Command == old.Command && sameDirection(old, m) {
		s.changeSpeed(cycle, m.Speed)
		return 0, true
	}

	if s.trace != nil {
		s.trace.Notef("motion table", "substate %v → %v", old.Command, m.Command)
	}
	if cycle.Exclusive {
		s.modifiers = s.modifiers[:0]
	}
	s.sequence.removeLoop()
	count += s.addSubstateLinks(old, m)
	count += s.sequence.add(cycle, m.Speed)

	// A turn or a sidestep on the spot carries on, as a modifier.
	if old.Command.IsModifier() && m.Command != old.Command && m.Command != s.rest {
		s.modifiers = slices.Insert(s.modifiers, 0, old)
	}
	s.substate = m
	s.reapplyModifiers()
	return count - 1, true // the loop never ends, so it is not waited for
}

func sameDirection(a, b Motion) bool {
	return (a.Speed < 0) == (b.Speed < 0)
}

// addSubstateLinks appends the transition between two substates. A change of direction always goes through rest.
func (s *state) addSubstateLinks(from, to Motion) (count int) {
	direct := s.link(from, to)
	if direct != nil && sameDirection(from, to) {
		return s.sequence.add(direct, to.Speed)
	}

	out := s.link(from, s.atRest())
	in := s.link(s.atRest(), to)
	switch {
	case in != nil:
		count += s.sequence.add(out, from.Speed)
		count += s.sequence.add(in, to.Speed)
		return count
	case from.Speed < 0 && to.Speed > 0:
		return s.sequence.add(out, -to.Speed)
	default:
		return s.sequence.add(out, to.Speed)
	}
}

// changeSpeed retimes the loop without restarting it. Pending links keep their rates.
func (s *state) changeSpeed(cycle *table.Entry, speed float32) {
	old := s.substate.Speed
	loop := s.sequence.loop()
	if math.Abs(float64(old)) > epsilon {
		loop.Rate = float32(loop.Rate * (speed / old))
	} else if math.Abs(float64(speed)) < epsilon {
		loop.Rate = 0
	}
	s.sequence.setLoop(loop)

	s.sequence.addDrift(cycle.Drift, -old)
	s.sequence.addDrift(cycle.Drift, speed)
	s.substate.Speed = speed
	if s.trace != nil {
		s.trace.Notef("motion table", "same substate, speed %v → %v", old, speed)
	}
}

func (s *state) playAction(m Motion) (count int, ok bool) {
	cycle := s.table.Cycle(s.style, s.substate.Command)
	if cycle == nil {
		return 0, false
	}
	direct := s.link(s.substate, m)
	toRest := s.link(s.substate, s.atRest())
	fromRest := s.link(s.atRest(), m)
	if direct == nil && (toRest == nil || fromRest == nil) {
		return 0, false
	}

	s.trace.Note("motion table", "an action: it plays once, and the substate resumes")
	s.sequence.removeLoop()
	if direct != nil {
		count += s.sequence.add(direct, m.Speed)
	} else {
		resume := s.link(s.atRest(), s.substate)
		count += s.sequence.add(toRest, 1)
		count += s.sequence.add(fromRest, m.Speed)
		count += s.sequence.add(resume, 1)
	}
	s.sequence.add(cycle, s.substate.Speed)
	s.reapplyModifiers()
	return count, true
}

func (s *state) addModifier(m Motion) bool {
	modifier := s.table.Modifier(s.style, m.Command)
	cycle := s.table.Cycle(s.style, s.substate.Command)
	if modifier == nil || cycle == nil || cycle.Exclusive {
		return false
	}

	s.stop(m.Command)
	s.modifiers = slices.Insert(s.modifiers, 0, m)
	s.sequence.addDrift(modifier.Drift, m.Speed)
	s.traceDrift("add modifier")
	return true
}

// reapplyModifiers is re_modify, with retail's bug. Each round takes the modifier
// at the front, and adding it puts it straight back there. So of two modifiers, one
// is added twice and the other never. That is the slide seen in recordings of the client.
func (s *state) reapplyModifiers() {
	for rounds := len(s.modifiers); rounds > 0 && len(s.modifiers) > 0; rounds-- {
		m := s.modifiers[0]
		s.modifiers = slices.Delete(s.modifiers, 0, 1)
		s.trace.EnterMotion("re_modify", m.Command, m.Speed)
		s.request(m)
		s.trace.Leave()
	}
}

// stop is StopSequenceMotion. The way back to rest plays at speed 1, whatever the run rate.
func (s *state) stop(cmd motion.Command) (count int, ok bool) {
	if cmd.IsSubstate() && cmd == s.substate.Command {
		return s.changeSubstate(s.atRest())
	}

	for i, m := range s.modifiers {
		if m.Command == cmd {
			s.removeModifier(i)
			return 0, true
		}
	}
	return 0, false
}

func (s *state) removeModifier(index int) {
	m := s.modifiers[index]
	s.modifiers = slices.Delete(s.modifiers, index, index+1)
	if modifier := s.table.Modifier(s.style, m.Command); modifier != nil {
		s.sequence.addDrift(modifier.Drift, -m.Speed)
	}
	s.traceDrift("remove modifier")
}

// stopAll is StopObjectCompletely.
func (s *state) stopAll() (count int) {
	for len(s.modifiers) > 0 {
		s.stop(s.modifiers[0].Command)
	}
	count, _ = s.stop(s.substate.Command)
	return count
}

func (s *state) traceDrift(name string) {
	if s.trace != nil {
		s.trace.Notef(name, "now %v m/s right, %v rad/s", s.sequence.drift.Right, s.sequence.drift.Turn)
	}
}
