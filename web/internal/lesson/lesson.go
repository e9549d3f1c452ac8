// Package lesson owns the open lesson: reading it, doing its exercise, writing its steps and presenting it.
package lesson

import (
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/editor"
	"github.com/acmotion/motionlab/web/internal/inspector"
	"github.com/acmotion/motionlab/web/internal/library"
	"github.com/acmotion/motionlab/web/internal/runs"
	"github.com/acmotion/motionlab/web/internal/steering"
)

// Lesson is the open lesson, and how far the reader is in it. It is one of the course, or one that a run's own lines hold.
//
// A reader may play over a lesson's run, and the next step brings that run back. But once the user has edited
// the run, or if it is one of theirs, the lesson follows it: the steps are then about whatever the run has become.
type Lesson struct {
	page       Page
	stepForms  int  // how many have been opened
	everything bool // the reader has asked for the whole page
	reading
}

// Page is the parts of the page that a lesson works with.
type Page struct {
	runs.Page
	History   *runs.History
	Library   *library.Library
	Learner   *Learner
	Editor    *editor.Editor
	Inspector *inspector.Inspector
	Avatar    *steering.Avatar

	// OnShowStep turns the panels back to the run, from whatever else the reader has opened in them.
	OnShowStep func()
}

// New returns a page's lesson, with none open.
func New(page Page) *Lesson { return &Lesson{page: page} }

// reading is all that goes when another run is opened.
type reading struct {
	at      runs.LessonPlace
	follows bool
	lines   string // the open run's own, as they were last seen

	interrupted runs.LessonPlace // where the reader was when they gave the run its first step, until it has none again

	attempt       course.Attempt
	demonstrating bool      // "Show me" has put the lesson's run in the place of the exercise
	form          *StepForm // nil unless a step is being written
}

// Place is the open lesson with its step.
func (l *Lesson) Place() runs.LessonPlace { return l.at }

// Follows reports whether the lesson is about whatever the open run has become.
func (l *Lesson) Follows() bool { return l.follows }

// Entry is the open lesson, or nil.
func (l *Lesson) Entry() *course.Entry { return l.at.Entry }

// Step counts from 0.
func (l *Lesson) Step() int { return l.at.Step }

func (l *Lesson) stepCount() int {
	if l.at.Entry == nil {
		return 0
	}
	return len(l.at.Entry.Steps)
}

// CurrentStep is nil in the exercise, and if no lesson is open.
func (l *Lesson) CurrentStep() *course.Step {
	if l.at.Entry == nil || l.InExercise() {
		return nil
	}
	return &l.at.Entry.Steps[l.at.Step]
}

// Text is the words of the present step or of the exercise, or "".
func (l *Lesson) Text() string {
	if l.InExercise() {
		return l.at.Entry.Try
	}
	if step := l.CurrentStep(); step != nil {
		return step.Text
	}
	return ""
}

// InExercise reports whether the lesson has come to its thing to try.
func (l *Lesson) InExercise() bool { return l.at.Entry != nil && l.at.Step == len(l.at.Entry.Steps) }

// Solved reports whether the reader has done the exercise.
func (l *Lesson) Solved() bool { return l.InExercise() && l.attempt.Solves(&l.at.Entry.Lesson) }

// Demonstrating reports whether "Show me" is playing the exercise's solution.
func (l *Lesson) Demonstrating() bool { return l.demonstrating }

// Pointed is the panel that the present step or the exercise is about, or "".
func (l *Lesson) Pointed() course.Panel {
	if step := l.CurrentStep(); step != nil {
		return step.Panel
	}
	if l.InExercise() {
		return l.at.Entry.Watch
	}
	return ""
}

// close leaves the lesson. Its run stays open.
func (l *Lesson) close() { l.reading = reading{lines: l.lines, interrupted: l.interrupted} }

// begin starts a step afresh.
func (l *Lesson) begin(at runs.LessonPlace) {
	l.at = at
	l.at.Step = min(max(at.Step, 0), at.Entry.Length()-1)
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
	l.attempt.Observe(&l.at.Entry.Lesson, world.Frame())
	return l.Solved()
}
