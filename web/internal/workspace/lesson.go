package workspace

import (
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/library"
)

const invitedKey = "invited"

// Lesson is the open lesson, and how far the reader is in it.
type Lesson struct {
	storage library.Storage
	invites bool

	entry    *course.Entry // nil if none is open
	step     int           // one past the last step is the exercise
	goalsMet int
}

func newLesson(storage library.Storage) *Lesson {
	return &Lesson{storage: storage, invites: storage.Load(invitedKey) == ""}
}

// Invites reports whether the page offers the first lesson.
func (l *Lesson) Invites() bool { return l.invites }

// StopInviting takes the offer away for good.
func (l *Lesson) StopInviting() {
	l.invites = false
	storePreference(l.storage, invitedKey, "yes")
}

// Entry is the open lesson, or nil.
func (l *Lesson) Entry() *course.Entry { return l.entry }

// Step counts from 0.
func (l *Lesson) Step() int { return l.step }

// InExercise reports whether the lesson has come to its thing to try.
func (l *Lesson) InExercise() bool { return l.entry != nil && l.step == len(l.entry.Steps) }

// Solved reports whether the reader has done the exercise.
func (l *Lesson) Solved() bool { return l.InExercise() && l.goalsMet == len(l.entry.Goals) }

// Pointed is the panel that the present step is about, or "".
func (l *Lesson) Pointed() course.Panel {
	if l.entry == nil || l.InExercise() {
		return ""
	}
	return l.entry.Steps[l.step].Panel
}

// Close leaves the lesson. Its run stays open.
func (l *Lesson) Close() { l.entry = nil }

// resetForRun closes the lesson, unless the run that is opened belongs to one. The course is offered only on an empty run.
func (l *Lesson) resetForRun(entry *course.Entry, step int, isEmpty bool) {
	l.invites = l.invites && isEmpty
	l.Close()
	if entry != nil {
		l.begin(entry, step)
	}
}

// begin starts a step afresh.
func (l *Lesson) begin(entry *course.Entry, step int) {
	l.entry = entry
	l.step = min(max(step, 0), len(entry.Steps))
	l.goalsMet = 0
}

// observe checks the exercise. It is given only what the reader does, never what "Show me" plays.
func (l *Lesson) observe(world *sim.World) {
	if !l.InExercise() || l.Solved() {
		return
	}
	if l.entry.Goals[l.goalsMet].Met(world.Frame()) {
		l.goalsMet++
	}
}
