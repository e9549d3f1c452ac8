package anim

import (
	"github.com/acmotion/motionlab/motion/table"
)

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
func (s *state) addLink(link table.Answer, speed float32) int {
	if link.Entry != nil {
		s.outcome.Basis = s.outcome.Basis.Weaker(link.Entry.Basis())
	}
	return s.sequence.add(link.Entry, speed)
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
