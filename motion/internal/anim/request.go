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
	table     Finder
	style     motion.Command
	rest      motion.Command // the style's idle substate
	substate  Motion
	modifiers []Motion // newest first
	sequence  sequence
	trace     *motion.Trace

	outcome    Outcome // of the request that is under way
	roundsLeft int     // of re-applying or stopping modifiers, in that request
}

// maxRounds ends what would never end in retail: with some tables, two modifiers take each other's place for ever.
const maxRounds = 32

func (s *state) setStyle(style motion.Command) {
	s.style = style
	s.rest = s.restOf(style)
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

func (s *state) changeStyle(m Motion) (count int, ok bool) {
	if m.Command == s.style {
		return 0, true
	}
	rest := s.restOf(m.Command)
	if rest == motion.NoCommand {
		return 0, false
	}
	cycle := s.cycle(m.Command, rest)
	if cycle == nil {
		return 0, false
	}

	s.trace.Note("motion table", "a new style: the old substate is lost")
	if cycle.Exclusive {
		s.modifiers = s.modifiers[:0]
	}
	s.sequence.removeLoop()
	if s.substate.Command != s.rest {
		toRest := s.link(s.substate, Motion{s.rest, m.Speed})
		count += s.addLink(toRest, m.Speed)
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
	direct := s.link(Motion{s.rest, s.substate.Speed}, to)
	if direct.Found() {
		return s.addLink(direct, to.Speed)
	}

	via := s.table.DefaultStyle()
	out := s.link(s.atRest(), Motion{via, 1})
	in := s.linkIn(via, Motion{s.restOf(via), 1}, Motion{to.Command, 1})
	count += s.addLink(out, to.Speed)
	count += s.addLink(in, to.Speed)
	return count
}

func (s *state) changeSubstate(m Motion) (count int, ok bool) {
	cycle := s.cycle(s.style, m.Command)
	if cycle == nil {
		cycle = s.cycle(s.table.DefaultStyle(), m.Command)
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
	if direct.Found() && sameDirection(from, to) {
		return s.addLink(direct, to.Speed)
	}

	out := s.link(from, s.atRest())
	in := s.link(s.atRest(), to)
	switch {
	case in.Found():
		count += s.addLink(out, from.Speed)
		count += s.addLink(in, to.Speed)
		return count
	case from.Speed < 0 && to.Speed > 0:
		return s.addLink(out, -to.Speed)
	default:
		return s.addLink(out, to.Speed)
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
	cycle := s.cycle(s.style, s.substate.Command)
	direct := s.link(s.substate, m)
	var toRest, fromRest transition
	if !direct.Found() {
		toRest = s.link(s.substate, s.atRest())
		fromRest = s.link(s.atRest(), m)
	}
	hasWay := direct.Found() || toRest.Found() && fromRest.Found()
	if cycle == nil || !hasWay {
		// The failure counts as a gap only if the game's table could have the direct link, or both links by rest.
		mayHaveWay := mayExist(direct) || mayExist(toRest) && mayExist(fromRest)
		s.outcome.MetGap = s.outcome.MetGap && mayHaveWay
		return 0, false
	}

	s.trace.Note("motion table", "an action: it plays once, and the substate resumes")
	s.sequence.removeLoop()
	if direct.Found() {
		count += s.addLink(direct, m.Speed)
	} else {
		resume := s.link(s.atRest(), s.substate)
		count += s.addLink(toRest, 1)
		count += s.addLink(fromRest, m.Speed)
		count += s.addLink(resume, 1)
	}
	s.sequence.add(cycle, s.substate.Speed)
	s.reapplyModifiers()
	return count, true
}

func (s *state) addModifier(m Motion) bool {
	modifier := s.modifier(m.Command)
	cycle := s.cycle(s.style, s.substate.Command)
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
	for rounds := len(s.modifiers); rounds > 0 && s.hasModifierToTry(); rounds-- {
		m := s.modifiers[0]
		s.modifiers = slices.Delete(s.modifiers, 0, 1)
		s.trace.EnterMotion("re_modify", m.Command, m.Speed)
		s.request(m)
		s.trace.Leave()
	}
}

// hasModifierToTry counts a round. When there have been too many, it drops the modifiers.
func (s *state) hasModifierToTry() bool {
	if len(s.modifiers) == 0 {
		return false
	}
	s.roundsLeft--
	if s.roundsLeft < 0 {
		s.trace.Note("motion table", "with this table retail would go on for ever; here the modifiers are dropped")
		s.modifiers = s.modifiers[:0]
		return false
	}
	return true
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
	if modifier := s.modifier(m.Command); modifier != nil {
		s.sequence.addDrift(modifier.Drift, -m.Speed)
	}
	s.traceDrift("remove modifier")
}

// stopAll is StopObjectCompletely.
func (s *state) stopAll() (count int) {
	for s.hasModifierToTry() {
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
