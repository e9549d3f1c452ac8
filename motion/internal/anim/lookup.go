package anim

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
)

// Finder answers the questions that retail puts to a motion table.
type Finder interface {
	DefaultStyle() motion.Command
	Find(table.Key) table.Answer
}

// find looks up a key, and notes if the answer is only a gap in our table.
func (s *state) find(key table.Key) table.Answer {
	answer := s.table.Find(key)
	s.outcome.MetGap = s.outcome.MetGap || answer.Gap
	return answer
}

func (s *state) restOf(style motion.Command) motion.Command {
	return s.find(table.RestKey(style)).Rest
}

func (s *state) cycle(style, substate motion.Command) *table.Entry {
	return s.find(table.CycleKey(style, substate)).Entry
}

// modifier finds the present style's own entry, or else the one for any style.
func (s *state) modifier(cmd motion.Command) *table.Entry {
	return s.findEither(table.ModifierKey(s.style, cmd), table.ModifierKey(table.Anything, cmd)).Entry
}

// findEither looks up a second key if there is nothing under the first.
func (s *state) findEither(key, fallback table.Key) table.Answer {
	first := s.table.Find(key)
	if first.Found() {
		return first
	}
	second := s.table.Find(fallback)
	second.Gap = !second.Found() && (first.Gap || second.Gap)
	s.outcome.MetGap = s.outcome.MetGap || second.Gap
	return second
}

// transition is the table's answer for the way between two motions.
type transition struct {
	table.Answer
	ofGesture bool // one of the two is a spell's gesture
}

// link finds a transition in the present style.
func (s *state) link(from, to Motion) transition {
	return s.linkIn(s.style, from, to)
}

// linkIn is get_link. With a negative speed it looks the transition up backward,
// because the caller will play it backward.
func (s *state) linkIn(style motion.Command, from, to Motion) transition {
	ofGesture := from.Command.Kind() == motion.Gesture || to.Command.Kind() == motion.Gesture
	if from.Speed < 0 || to.Speed < 0 {
		reversed := table.LinkKey(style, to.Command, from.Command)
		return transition{s.findEither(reversed, table.LinkKey(style, from.Command, s.restOf(style))), ofGesture}
	}
	direct := table.LinkKey(style, from.Command, to.Command)
	return transition{s.findEither(direct, table.LinkKey(style, table.Anything, to.Command)), ofGesture}
}

// mayExist reports whether the game's table could have an entry, as far as ours can tell.
func mayExist(link transition) bool {
	return link.Found() || link.Gap
}

// Outcome is how well the table knew the latest request. Retail has no such thing.
type Outcome struct {
	// MetGap is set if the built-in table lacked something that the game's may have. A request that
	// failed may then work in the game, and one that worked may play other clips there.
	MetGap bool

	// Basis says how the length of the request's node is known. It is empty if the node waits for no clip.
	Basis table.Basis
}

// Outcome is that of the latest call that queued a node, or failed to.
func (m *Manager) Outcome() Outcome { return m.outcome }

// beginRequest forgets the request before.
func (s *state) beginRequest() {
	s.outcome = Outcome{}
	s.roundsLeft = maxRounds
}

// addLink appends a transition, if there is one, and returns how many clips it has.
func (s *state) addLink(link transition, speed float32) int {
	if link.Entry != nil {
		s.outcome.Basis = s.outcome.Basis.Weaker(link.Entry.Basis())
	}
	count := s.sequence.add(link.Entry, speed)
	if link.ofGesture {
		s.sequence.markGesture(count)
	}
	return count
}

// settleBasis finishes the outcome of a request that has worked.
func (s *state) settleBasis(count int) {
	switch {
	case s.outcome.MetGap:
		s.outcome.Basis = table.Estimated
		s.trace.Gap("the game may play clips here that the built-in table lacks")
	case count == 0:
		s.outcome.Basis = ""
	case s.outcome.Basis == "": // it waits for the early clips of a cycle
		s.outcome.Basis = s.sequence.loop().Clip.Basis
	}
}
