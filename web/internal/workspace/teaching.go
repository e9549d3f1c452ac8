package workspace

import (
	"slices"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
)

// OpenEntry starts a lesson, or plays a scenario of the gallery up to its last expectation.
func (w *Workspace) OpenEntry(entry *course.Entry) { w.openEntry(entry, fromElsewhere) }

func (w *Workspace) openEntry(entry *course.Entry, from origin) {
	w.Lesson.StopInviting()
	o := opening{Run: deck.RunOf(entry.Scenario.Clone()), origin: from, arrived: from == fromAddress}
	if len(entry.Steps) > 0 {
		w.Avatar.resetForLesson()
		o.lesson = entry
		o.tick = entry.Steps[0].Tick
		w.show(o)
		w.GoToStep(0)
		return
	}

	s := entry.Scenario
	w.show(o)
	w.Deck.Play(0, s.Expects[len(s.Expects)-1].Tick)
	if s.Compare == nil {
		w.Layout.ShowTab(ScriptTab)
	} else {
		w.Layout.ShowTab(DiffTab)
	}
}

// GoToStep shows a step of the open lesson, paused at its moment.
func (w *Workspace) GoToStep(index int) {
	entry := w.Lesson.Entry()
	if entry == nil {
		return
	}
	if index >= len(entry.Steps) {
		w.showInLesson(emptyRun(entry.Scenario, entry.Scenario.Settings, nil), len(entry.Steps))
		w.Document.remark = "exercise of “" + entry.Scenario.Title + "”"
		return
	}

	index = max(index, 0)
	w.showLessonRun(index)
	w.Lesson.begin(entry, index)
	step := entry.Steps[index]
	w.Deck.Seek(step.Tick)
	w.Layout.SetTallTab(false)
	w.Layout.ShowRole(step.Role)
	if slices.Contains(Tabs, Tab(step.Panel)) {
		w.Layout.ShowTab(Tab(step.Panel))
	}
}

// showLessonRun opens the lesson's own run, unless it is open already and has not been changed.
func (w *Workspace) showLessonRun(step int) {
	s := w.Lesson.Entry().Scenario
	w.Layout.CloseMenu()
	if !w.Document.isUntouched() || w.Document.origin == fromNothing {
		w.showInLesson(opening{Run: deck.RunOf(s.Clone()), origin: fromElsewhere}, step)
	}
}

// showInLesson opens another run without leaving the lesson, or turning the panels back to the mover.
func (w *Workspace) showInLesson(o opening, step int) {
	o.lesson = w.Lesson.Entry()
	o.step = step
	role := w.Layout.Role()
	w.show(o)
	w.Layout.ShowRole(role)
}

// ShowMe plays up to the step's moment. For the exercise, it plays the whole of the lesson's run.
func (w *Workspace) ShowMe() {
	const leadIn = 3 * sim.Second / 2
	entry := w.Lesson.Entry()
	if entry == nil {
		return
	}
	goalsMet := w.Lesson.goalsMet
	w.showLessonRun(w.Lesson.Step())
	w.Lesson.goalsMet = goalsMet
	if w.Lesson.InExercise() {
		w.Deck.Play(0, w.Deck.End())
		return
	}
	tick := entry.Steps[w.Lesson.Step()].Tick
	w.Deck.Play(max(tick-leadIn, 0), tick)
}
