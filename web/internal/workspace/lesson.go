package workspace

import (
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/library"
)

// Lesson is the open lesson, and how far the reader is in it. It is one of the course, or one that a run's own lines hold.
//
// A reader may play over a lesson's run, and the next step brings that run back. But once the user has edited
// the run, or if it is one of theirs, the lesson follows it: the steps are then about whatever the run has become.
type Lesson struct {
	lessonPlace
	follows bool
	lines   string // the open run's own, as they were last seen

	interrupted lessonPlace // where the reader was when they gave the run its first step, until it has none again

	attempt       course.Attempt
	demonstrating bool      // "Show me" has put the lesson's run in the place of the exercise
	form          *StepForm // nil unless a step is being written
}

// lessonPlace is a step of a lesson.
type lessonPlace struct {
	entry *course.Entry // nil if none is open
	step  int           // one past the last step is the exercise
	home  library.ID    // the user's own run that holds the lesson, while another is open in its place
}

// Entry is the open lesson, or nil.
func (l *Lesson) Entry() *course.Entry { return l.entry }

// Step counts from 0.
func (l *Lesson) Step() int { return l.step }

func (l *Lesson) stepCount() int {
	if l.entry == nil {
		return 0
	}
	return len(l.entry.Steps)
}

// CurrentStep is nil in the exercise, and if no lesson is open.
func (l *Lesson) CurrentStep() *course.Step {
	if l.entry == nil || l.InExercise() {
		return nil
	}
	return &l.entry.Steps[l.step]
}

// InExercise reports whether the lesson has come to its thing to try.
func (l *Lesson) InExercise() bool { return l.entry != nil && l.step == len(l.entry.Steps) }

// Solved reports whether the reader has done the exercise.
func (l *Lesson) Solved() bool { return l.InExercise() && l.attempt.Solves(&l.entry.Lesson) }

// Demonstrating reports whether "Show me" is playing the exercise's solution.
func (l *Lesson) Demonstrating() bool { return l.demonstrating }

// Pointed is the panel that the present step or the exercise is about, or "".
func (l *Lesson) Pointed() course.Panel {
	if step := l.CurrentStep(); step != nil {
		return step.Panel
	}
	if l.InExercise() {
		return l.entry.Watch
	}
	return ""
}

// close leaves the lesson. Its run stays open.
func (l *Lesson) close() { *l = Lesson{lines: l.lines, interrupted: l.interrupted} }

// begin starts a step afresh.
func (l *Lesson) begin(at lessonPlace) {
	l.lessonPlace = at
	l.step = min(max(at.step, 0), at.entry.Length()-1)
	l.attempt = course.Attempt{}
	l.demonstrating = false
	l.form = nil
}

// observe checks the exercise, and reports whether this moment solved it.
// It is given only what the reader does, never what "Show me" plays.
func (l *Lesson) observe(world *sim.World) bool {
	if !l.InExercise() || l.Solved() {
		return false
	}
	l.attempt.Observe(&l.entry.Lesson, world.Frame())
	return l.Solved()
}
