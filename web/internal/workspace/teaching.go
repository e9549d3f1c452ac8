package workspace

import (
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
)

// OpenEntry starts a lesson, or plays a scenario of the gallery up to its last expectation.
func (w *Workspace) OpenEntry(entry *course.Entry) { w.openEntry(entry, 0, fromElsewhere) }

// ContinueCourse opens the step at which the user left off, or else the first.
func (w *Workspace) ContinueCourse() {
	lesson, step := w.Learner.LastPlace()
	if lesson == nil {
		lesson = course.Lessons()[0]
	}
	w.openEntry(lesson, step, fromElsewhere)
}

func (w *Workspace) openEntry(entry *course.Entry, step int, from origin) {
	w.Learner.StopInviting()
	o := opening{Run: deck.RunOf(entry.Scenario.Clone()), origin: from, arrived: from == fromAddress}
	if len(entry.Steps) > 0 {
		w.Avatar.resetForLesson()
		o.lesson = lessonPlace{entry: entry}
		o.tick = entry.Steps[0].Tick
		w.show(o)
		w.GoToStep(step)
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
	w.syncLesson()
	entry := w.Lesson.entry
	if entry == nil {
		return
	}
	index = min(max(index, 0), entry.Length()-1)
	w.Learner.reach(entry, index)
	if index == len(entry.Steps) {
		w.startExercise()
		return
	}
	w.withLessonRun(index, w.showStep)
}

// NextStep goes on, from the end of a lesson to the next one in the course.
func (w *Workspace) NextStep() {
	w.syncLesson()
	l := w.Lesson
	switch {
	case l.entry == nil:
		// There is nothing to go on with.
	case l.step+1 < l.entry.Length():
		w.GoToStep(l.step + 1)
	case l.entry.Next() != nil:
		w.OpenEntry(l.entry.Next())
	case !w.Layout.Presenting():
		w.CloseLesson()
	}
}

// CloseLesson leaves the lesson. An author goes back to their own run, and anyone else stays with the open one.
func (w *Workspace) CloseLesson() {
	if w.Lesson.home == "" {
		w.Lesson.close()
		return
	}
	w.withLessonRun(0, w.Lesson.close)
}

// PreviousStep goes back. A talk goes back into the lesson before, as a click too many may have left that.
func (w *Workspace) PreviousStep() {
	number := slices.Index(course.Lessons(), w.Lesson.entry)
	if w.Lesson.step == 0 && number > 0 && w.Layout.Presenting() {
		before := course.Lessons()[number-1]
		w.openEntry(before, before.Length()-1, fromElsewhere)
		return
	}
	w.GoToStep(w.Lesson.step - 1)
}

// showStep turns the playhead and the panels to the present step.
func (w *Workspace) showStep() {
	if step := w.Lesson.CurrentStep(); step != nil {
		w.Deck.Seek(step.Tick)
		w.showStepsPanel()
	}
}

func (w *Workspace) showStepsPanel() {
	step := w.Lesson.CurrentStep()
	if step == nil {
		return
	}
	w.Inspector.Clear()
	w.Layout.SetTallTab(false)
	w.Layout.ShowRole(step.Role)
	if slices.Contains(Tabs, Tab(step.Panel)) {
		w.Layout.ShowTab(Tab(step.Panel))
	}
}

// withLessonRun goes to a step with the lesson's own run on the deck, and then calls then.
// A user's run may be long, so that may be later.
func (w *Workspace) withLessonRun(step int, then func()) {
	at := w.Lesson.lessonPlace
	at.step = step
	w.Layout.CloseMenu()
	goesHome := at.home != "" && !w.Layout.Presenting() && step < len(at.entry.Steps)
	isAsOpened := w.Document.isUntouched() && w.Document.origin != fromNothing
	if w.Lesson.follows || isAsOpened && !goesHome {
		w.Lesson.begin(at)
		then()
		return
	}

	w.Save() // the run to open may be one that has just been changed
	w.Jobs.start(LoadJob, "Opening", func(onProgress progress.Func) error {
		o, err := w.loadLessonRun(at, goesHome, onProgress)
		if err != nil {
			return fmt.Errorf("the lesson's run could not be opened: %w", err)
		}
		w.showKeepingRole(o)
		then()
		return nil
	})
}

func (w *Workspace) loadLessonRun(at lessonPlace, goesHome bool, onProgress progress.Func) (opening, error) {
	if at.entry.Part != nil {
		return opening{Run: deck.RunOf(at.entry.Scenario.Clone()), origin: fromElsewhere, lesson: at}, nil
	}
	if kept, found := w.Shelf.library.Peek(at.home); found && goesHome {
		o, err := w.loadKept(kept, onProgress)
		o.lesson.step = at.step
		return o, err
	}
	run, err := playText(at.entry.Source, w.GameFile.backOpened, onProgress)
	return opening{Run: run, origin: fromElsewhere, lesson: at}, err
}

// showKeepingRole opens another run without turning the panels back to the mover.
func (w *Workspace) showKeepingRole(o opening) {
	role := w.Layout.Role()
	w.show(o)
	w.Layout.ShowRole(role)
}

// startExercise opens an empty run with the lesson's settings.
func (w *Workspace) startExercise() {
	at := w.placeToReturnTo()
	at.step = len(at.entry.Steps)
	s := at.entry.Scenario
	o := emptyRun(s, s.Settings, s.Table)
	o.lesson = at
	w.showKeepingRole(o)
	w.Layout.Unlock()
	w.Document.remark = "exercise of “" + s.Title + "”"
}

// ShowMe plays up to the step's moment. For the exercise, it plays the whole of the lesson's run.
func (w *Workspace) ShowMe() {
	const leadIn = 3 * sim.Second / 2
	w.syncLesson()
	l := w.Lesson
	if l.entry == nil {
		return
	}
	attempt := l.attempt
	wasSolved := l.Solved()
	w.withLessonRun(l.step, func() {
		if step := l.CurrentStep(); step != nil {
			w.showStepsPanel()
			w.Deck.Play(max(step.Tick-leadIn, 0), step.Tick)
			return
		}
		if wasSolved {
			l.attempt = attempt
		}
		l.demonstrating = true
		w.Deck.Play(0, w.Deck.End())
	})
}

// endDemonstration gives the reader an empty run again. Going on from the end of
// the lesson's run would start them in another place, stance or setting.
func (w *Workspace) endDemonstration() {
	if !w.Lesson.demonstrating {
		return
	}
	attempt := w.Lesson.attempt
	menu := w.Layout.Menu()
	w.startExercise()
	w.Lesson.attempt = attempt
	w.Layout.ToggleMenu(menu)
}

// observeExercise is given each moment that the reader brings about.
func (w *Workspace) observeExercise(world *sim.World) {
	if w.Lesson.observe(world) {
		w.Learner.solve(w.Lesson.entry)
	}
}
