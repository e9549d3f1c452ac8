package lesson

import (
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/runs"
)

// Open starts a lesson, or plays a scenario of the gallery up to its last expectation.
func (l *Lesson) Open(entry *course.Entry) { l.OpenAt(entry, 0, runs.FromElsewhere) }

// ContinueCourse opens the step at which the user left off, or else the first.
func (l *Lesson) ContinueCourse() {
	lesson, step := l.page.Learner.LastPlace()
	if lesson == nil {
		lesson = course.Lessons()[0]
	}
	l.OpenAt(lesson, step, runs.FromElsewhere)
}

// OpenAt is Open at a step, for an entry that may have come from the address bar.
func (l *Lesson) OpenAt(entry *course.Entry, step int, from runs.Origin) {
	l.page.Learner.StopInviting()
	o := runs.Opening{Run: deck.RunOf(entry.Scenario.Clone()), Origin: from, Arrived: from == runs.FromAddress}
	if len(entry.Steps) > 0 {
		l.page.Avatar.ResetForLesson()
		o.Lesson = runs.LessonPlace{Entry: entry}
		o.Tick = entry.Steps[0].Tick
		l.page.Opener.Show(o)
		l.GoToStep(step)
		if entry == course.Lessons()[0] && step == 0 {
			l.ShowMe() // a newcomer first sees the character move
		}
		return
	}

	s := entry.Scenario
	l.page.Opener.Show(o)
	l.page.Deck.Play(0, s.Expects[len(s.Expects)-1].Tick)
	if s.Compare == nil {
		l.page.Layout.ShowTab(layout.ScriptTab)
	} else {
		l.page.Layout.ShowTab(layout.DiffTab)
	}
}

// GoToStep shows a step of the open lesson, paused at its moment.
func (l *Lesson) GoToStep(index int) {
	l.Sync()
	entry := l.at.Entry
	if entry == nil {
		return
	}
	index = min(max(index, 0), entry.Length()-1)
	l.page.Learner.reach(entry, index)
	if index == len(entry.Steps) {
		l.startExercise()
		return
	}
	l.withLessonRun(index, l.showStep)
}

// NextStep goes on, from the end of a lesson to the next one in the course.
func (l *Lesson) NextStep() {
	l.Sync()
	switch {
	case l.at.Entry == nil:
		// There is nothing to go on with.
	case l.at.Step+1 < l.at.Entry.Length():
		l.GoToStep(l.at.Step + 1)
	case l.at.Entry.Next() != nil:
		l.Open(l.at.Entry.Next())
	case !l.page.Layout.Presenting():
		l.Close()
	}
}

// Close leaves the lesson. An author goes back to their own run, and anyone else stays with the open one.
func (l *Lesson) Close() {
	if l.at.Home == "" {
		l.close()
		return
	}
	l.withLessonRun(0, l.close)
}

// PreviousStep goes back. A talk goes back into the lesson before, as a click too many may have left that.
func (l *Lesson) PreviousStep() {
	number := slices.Index(course.Lessons(), l.at.Entry)
	if l.at.Step == 0 && number > 0 && l.page.Layout.Presenting() {
		before := course.Lessons()[number-1]
		l.OpenAt(before, before.Length()-1, runs.FromElsewhere)
		return
	}
	l.GoToStep(l.at.Step - 1)
}

// showStep turns the playhead and the panels to the present step.
func (l *Lesson) showStep() {
	if step := l.CurrentStep(); step != nil {
		l.page.Deck.Seek(step.Tick)
		l.showStepsPanel()
	}
}

func (l *Lesson) showStepsPanel() {
	step := l.CurrentStep()
	if step == nil {
		return
	}
	l.page.Inspector.Clear()
	l.page.OnShowStep()
	l.page.Layout.SetTallTab(false)
	l.page.Layout.ShowRole(step.Role)
	if slices.Contains(layout.Tabs, layout.Tab(step.Panel)) {
		l.page.Layout.ShowTab(layout.Tab(step.Panel))
	} else if !l.Shows(course.Panel(l.page.Layout.Tab())) {
		l.page.Layout.ShowTab(layout.NoTab)
	}
}

// withLessonRun goes to a step with the lesson's own run on the deck, and then calls then.
// A user's run may be long, so that may be later.
func (l *Lesson) withLessonRun(step int, then func()) {
	at := l.at
	at.Step = step
	l.page.Layout.CloseMenu()
	goesHome := at.Home != "" && !l.page.Layout.Presenting() && step < len(at.Entry.Steps)
	isAsOpened := l.page.Document.IsUntouched() && l.page.Document.Origin() != runs.FromNothing
	if l.follows || isAsOpened && !goesHome {
		l.begin(at)
		then()
		return
	}

	l.page.History.Save() // the run to open may be one that has just been changed
	l.page.Jobs.Start(jobs.Load, "Opening", func(onProgress progress.Func) error {
		o, err := l.loadLessonRun(at, goesHome, onProgress)
		if err != nil {
			return fmt.Errorf("the lesson's run could not be opened: %w", err)
		}
		l.page.Opener.ShowKeepingRole(o)
		then()
		return nil
	})
}

func (l *Lesson) loadLessonRun(at runs.LessonPlace, goesHome bool, onProgress progress.Func) (runs.Opening, error) {
	if at.Entry.Part != nil {
		return runs.Opening{Run: deck.RunOf(at.Entry.Scenario.Clone()), Origin: runs.FromElsewhere, Lesson: at}, nil
	}
	if kept, found := l.page.Library.Peek(at.Home); found && goesHome {
		o, err := l.page.Opener.LoadKept(kept, onProgress)
		o.Lesson.Step = at.Step
		return o, err
	}
	run, err := l.page.Opener.LoadText(at.Entry.Source, onProgress)
	return runs.Opening{Run: run, Origin: runs.FromElsewhere, Lesson: at}, err
}

// startExercise opens an empty run with the lesson's settings.
func (l *Lesson) startExercise() {
	at := l.placeToReturnTo()
	at.Step = len(at.Entry.Steps)
	s := at.Entry.Scenario
	o := runs.Empty(s, s.Settings, 0, s.Table)
	o.Lesson = at
	o.Kept.Remark = "exercise of “" + s.Title + "”"
	l.page.Opener.ShowKeepingRole(o)
	l.page.Layout.Unlock()
}

// ShowMe plays up to the step's moment. For the exercise, it plays the whole of the lesson's run.
func (l *Lesson) ShowMe() {
	const leadIn = 3 * sim.Second / 2
	l.Sync()
	if l.at.Entry == nil {
		return
	}
	attempt := l.attempt
	wasSolved := l.Solved()
	l.withLessonRun(l.at.Step, func() {
		if step := l.CurrentStep(); step != nil {
			l.showStepsPanel()
			l.page.Deck.Play(max(step.Tick-leadIn, 0), step.Tick)
			return
		}
		if wasSolved {
			l.attempt = attempt
		}
		l.demonstrating = true
		l.page.Deck.Play(0, l.page.Deck.End())
	})
}

// BeforePlay is called when the user is about to steer. It may open another run for them to play on.
func (l *Lesson) BeforePlay() {
	l.Sync()
	l.endDemonstration()
	l.copyLessonBeforeRecording()
}

// endDemonstration gives the reader an empty run again. Going on from the end of
// the lesson's run would start them in another place, stance or setting.
func (l *Lesson) endDemonstration() {
	if !l.demonstrating {
		return
	}
	attempt := l.attempt
	menu := l.page.Layout.Menu()
	l.startExercise()
	l.attempt = attempt
	l.page.Layout.ToggleMenu(menu)
}

// Observe is given each moment that the reader brings about.
func (l *Lesson) Observe(world *sim.World) {
	if l.observe(world) {
		l.page.Learner.solve(l.at.Entry)
	}
}
