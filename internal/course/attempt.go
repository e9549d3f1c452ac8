package course

import (
	"slices"

	"github.com/acmotion/motionlab/motion/sim"
)

// Attempt is how far a reader has come in an exercise.
type Attempt struct {
	goalsMet int
}

// Solves reports whether all of a lesson's goals have been met. An exercise without any is never solved.
func (a *Attempt) Solves(l *Lesson) bool { return len(l.Goals) > 0 && a.goalsMet >= len(l.Goals) }

// Finish counts all of a lesson's goals as met.
func (a *Attempt) Finish(l *Lesson) { a.goalsMet = len(l.Goals) }

// Observe takes the next frame of what the reader does.
func (a *Attempt) Observe(l *Lesson, frame *sim.Frame) {
	holds := func(g Goal) bool { return g.Met(frame) }
	switch {
	case a.goalsMet >= len(l.Goals):
		// Nothing takes a solution back.
	case slices.ContainsFunc(l.Setbacks, holds):
		a.goalsMet = 0
	case holds(l.Goals[a.goalsMet]):
		a.goalsMet++
	}
}
