package workspace

import (
	"slices"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/sim"
)

// OpenEntry starts a lesson, or plays a scenario of the gallery up to its last expectation.
func (w *Workspace) OpenEntry(entry *course.Entry) {
	w.Comparison.use(nil)
	w.Lesson.StopInviting()
	if len(entry.Steps) > 0 {
		w.showStep(entry, 0)
		return
	}

	s := entry.Scenario
	w.show(s.Clone(), 0)
	w.Deck.Play(0, s.Expects[len(s.Expects)-1].Tick)
	if s.Compare == nil {
		w.Layout.ShowTab(ScriptTab)
	} else {
		w.Layout.ShowTab(DiffTab)
	}
}

// GoToStep shows a step of the open lesson, paused at its moment.
func (w *Workspace) GoToStep(step int) {
	if entry := w.Lesson.Entry(); entry != nil {
		w.showStep(entry, step)
	}
}

func (w *Workspace) showStep(entry *course.Entry, index int) {
	w.showLessonRun(entry)
	w.Lesson.begin(entry, index)
	if w.Lesson.InExercise() {
		w.keepingLesson(w.NewRun)
		return
	}

	step := entry.Steps[w.Lesson.Step()]
	w.Deck.Seek(step.Tick)
	w.Layout.SetTallTab(false)
	w.Layout.ShowRole(step.Role)
	if slices.Contains(Tabs, Tab(step.Panel)) {
		w.Layout.ShowTab(Tab(step.Panel))
	}
}

// showLessonRun opens a lesson's run, unless it is open already.
func (w *Workspace) showLessonRun(entry *course.Entry) {
	w.Layout.CloseMenu()
	if w.Deck.Scenario().String() != entry.Scenario.String() {
		w.keepingLesson(func() { w.show(entry.Scenario.Clone(), 0) })
	}
}

// keepingLesson opens another run, which would otherwise close the lesson and turn the panels back to the mover.
func (w *Workspace) keepingLesson(open func()) {
	lesson := *w.Lesson
	role := w.Layout.Role()
	open()
	*w.Lesson = lesson
	w.Layout.ShowRole(role)
}

// ShowMe plays up to the step's moment. For the exercise, it plays the whole of the lesson's run.
func (w *Workspace) ShowMe() {
	const leadIn = 3 * sim.Second / 2
	entry := w.Lesson.Entry()
	if entry == nil {
		return
	}
	w.showLessonRun(entry)
	if w.Lesson.InExercise() {
		w.Deck.Play(0, w.Deck.End())
		return
	}
	tick := entry.Steps[w.Lesson.Step()].Tick
	w.Deck.Play(max(tick-leadIn, 0), tick)
}
