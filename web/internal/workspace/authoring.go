package workspace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/course"
)

// unwritten stands for a step's text until there is some, as a step's line cannot do without.
const unwritten = "…"

// StepForm is the fields of the step that is being written, as they were typed. Each change goes into the run at once.
type StepForm struct {
	Text, Line string
	Serial     int // tells one opening of the form from the next
}

// Form is nil unless a step is being written.
func (l *Lesson) Form() *StepForm { return l.form }

// AddStep adds a step at the playhead to the open run's own lesson, and opens it for writing.
func (w *Workspace) AddStep() {
	w.FinishStep()
	w.Layout.CloseMenu()
	lines := w.Deck.Scenario().Lesson
	if strings.Count(lines, "\n")+1 >= course.MaxLines {
		w.Notices.Fail(fmt.Errorf("no step was added: a lesson has at most %d lines", course.MaxLines))
		return
	}
	w.Deck.Seek(w.Deck.Tick())
	step := course.Step{Tick: w.Deck.Tick(), Panel: "stage", Role: w.Layout.Role(), Text: unwritten}
	lines, number := course.AddStep(lines, step)
	w.Deck.EndGesture()
	if w.Deck.SetLesson(lines) {
		w.followOwnLesson(number)
		w.Lesson.form = w.newStepForm()
	}
}

func (w *Workspace) newStepForm() *StepForm {
	w.stepForms++
	return &StepForm{Serial: w.stepForms}
}

// CanEditStep reports whether the present step is in a run's own lines, where the user can change it.
func (w *Workspace) CanEditStep() bool {
	isOwnStep := w.Lesson.CurrentStep() != nil && w.Lesson.entry.Part == nil
	return isOwnStep && !w.Layout.Embedded() && !w.Layout.Presenting()
}

// EditStep opens the present step for writing.
func (w *Workspace) EditStep() {
	w.syncLesson()
	if w.CanEditStep() {
		w.withLessonRun(w.Lesson.step, w.openStepForm)
	}
}

func (w *Workspace) openStepForm() {
	step := w.Lesson.CurrentStep()
	if step == nil {
		return
	}
	form := w.newStepForm()
	if step.Text != unwritten {
		form.Text = step.Text
	}
	if len(step.Lines) > 0 {
		form.Line = step.Lines[0]
	}
	w.Deck.EndGesture()
	w.Lesson.form = form
}

// changeStep rewrites the step that is being written.
func (w *Workspace) changeStep(change func(*course.Step, *StepForm)) {
	w.syncLesson()
	l := w.Lesson
	if l.form == nil {
		return
	}
	step := *l.CurrentStep()
	form := *l.form
	change(&step, &form)
	if w.Deck.SetLesson(course.ReplaceStep(l.lines, l.step, step)) {
		w.followOwnLesson(l.step)
		l.form = &form
	}
}

// TypeStepText takes the step's text after a keystroke.
func (w *Workspace) TypeStepText(typed string) {
	w.changeStep(func(step *course.Step, form *StepForm) {
		form.Text = typed
		step.Text = cmp.Or(course.OneLine(typed), unwritten)
	})
}

// TypeStepLine takes the words of the line that the step marks. A step that marks several keeps the others.
func (w *Workspace) TypeStepLine(typed string) {
	w.changeStep(func(step *course.Step, form *StepForm) {
		if len(step.Lines) > 0 && course.OneLine(form.Line) != "" {
			step.Lines = step.Lines[1:]
		}
		if course.OneLine(typed) != "" {
			step.Lines = slices.Concat([]string{typed}, step.Lines)
		}
		form.Line = typed
	})
}

// PointStepAt has the step be about a panel, as it shows the actor that is chosen now.
func (w *Workspace) PointStepAt(panel course.Panel) {
	w.changeStep(func(step *course.Step, _ *StepForm) {
		step.Panel = panel
		step.Role = w.Layout.Role()
	})
	w.showStepsPanel()
}

// MoveStepToPlayhead changes the step's moment.
func (w *Workspace) MoveStepToPlayhead() {
	w.changeStep(func(step *course.Step, _ *StepForm) {
		step.Tick = w.Deck.Tick()
		step.Role = w.Layout.Role()
	})
}

// FinishStep closes the form. A step in which nothing was written goes with it.
func (w *Workspace) FinishStep() {
	w.syncLesson()
	if w.Lesson.form != nil && w.Lesson.CurrentStep().Text == unwritten {
		w.Deck.SetLesson(course.RemoveStep(w.Lesson.lines, w.Lesson.step))
	}
	w.Lesson.form = nil
	w.Deck.EndGesture()
}

// DeleteStep removes the step that is being written.
func (w *Workspace) DeleteStep() {
	w.syncLesson()
	if w.Lesson.form == nil {
		return
	}
	w.Deck.EndGesture()
	if w.Deck.SetLesson(course.RemoveStep(w.Lesson.lines, w.Lesson.step)) {
		w.Deck.EndGesture()
		w.Notices.offer("The step was deleted.", OfferUndo)
	}
}

// CopyLessonSource opens the file of a lesson of the course, for the user to make their own from.
func (w *Workspace) CopyLessonSource() {
	if entry := w.Lesson.entry; entry != nil {
		w.OpenPasted(entry.Source)
		w.Layout.ShowTab(ScriptTab)
	}
}
