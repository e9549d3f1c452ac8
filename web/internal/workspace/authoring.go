package workspace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/scenario"
)

// unwritten stands for a step's text until there is some, as a step's line cannot do without.
const unwritten = "…"

// StepForm is the fields of the step that is being written, as they were typed. Each change goes into the run at once.
type StepForm struct {
	Text, Line string
	Serial     int // tells one opening of the form from the next

	linesBefore string // the lesson as it was, for Cancel
	isNew       bool   // the step was added with this form
}

// Form is nil unless a step is being written.
func (l *Lesson) Form() *StepForm { return l.form }

// AddStep adds a step at the playhead to the open run's own lesson, and opens it for writing.
// The run of a lesson of the course has no lines, so it takes that lesson's first.
func (w *Workspace) AddStep() {
	w.FinishStep()
	w.syncLesson()
	w.Layout.CloseMenu()
	l := w.Lesson
	reading := l.lessonPlace
	before := w.Deck.Scenario().Lesson
	lines, remark := before, ""
	switch {
	case l.InExercise() && !l.demonstrating:
		remark = "This step begins a lesson about your attempt. The lesson that you were reading is unchanged."
	case l.entry != nil && l.entry.Part != nil:
		lines = courseLines(l.entry)
		remark = "This is now your own copy of the lesson, with all its steps."
	}
	if strings.Count(lines, "\n")+1 >= course.MaxLines {
		w.Notices.Fail(fmt.Errorf("no step was added: a lesson has at most %d lines", course.MaxLines))
		return
	}
	w.Deck.Seek(w.Deck.Tick())
	step := course.Step{Tick: w.Deck.Tick(), Panel: "stage", Role: w.Layout.Role(), Text: unwritten}
	lines, number := course.AddStep(lines, step)
	w.Deck.EndGesture()
	if !w.Deck.SetLesson(lines) {
		return
	}
	w.followOwnLesson(number)
	w.openStepForm(before)
	l.form.isNew = true
	if remark != "" {
		l.interrupted = reading
		w.Notices.Tell(remark)
	}
}

// courseLines is the "#:" lines of a lesson of the course.
func courseLines(entry *course.Entry) string {
	s, err := scenario.Parse(entry.Source)
	if err != nil {
		panic(err) // the entry was read from this text
	}
	return s.Lesson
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
		w.withLessonRun(w.Lesson.step, func() {
			w.Deck.EndGesture()
			w.openStepForm(w.Deck.Scenario().Lesson)
		})
	}
}

func (w *Workspace) openStepForm(linesBefore string) {
	w.stepForms++
	w.Lesson.fillForm(StepForm{Serial: w.stepForms, linesBefore: linesBefore})
}

// fillForm shows a form with the words of the present step.
func (l *Lesson) fillForm(form StepForm) {
	step := l.CurrentStep()
	if step == nil {
		return
	}
	form.Text, form.Line = "", ""
	if step.Text != unwritten {
		form.Text = step.Text
	}
	if len(step.Lines) > 0 {
		form.Line = step.Lines[0]
	}
	l.form = &form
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
		w.Notices.dismissPassing() // on a phone it covers the form's buttons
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
		lines := course.RemoveStep(w.Lesson.lines, w.Lesson.step)
		if w.Lesson.form.isNew {
			lines = w.Lesson.form.linesBefore
		}
		w.Deck.SetLesson(lines)
	}
	w.Lesson.form = nil
	w.Deck.EndGesture()
}

// CancelStep closes the form, and puts the lesson back as it was before. Undo brings back what was typed.
func (w *Workspace) CancelStep() {
	w.syncLesson()
	l := w.Lesson
	if l.form == nil {
		return
	}
	w.Deck.EndGesture()
	if l.lines == l.form.linesBefore || w.Deck.SetLesson(l.form.linesBefore) {
		l.form = nil
		w.Deck.EndGesture()
	}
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
		w.Notices.offerUndo("The step was deleted.")
	}
}

// CopyLessonSource opens the file of a lesson of the course, for the user to make their own from.
func (w *Workspace) CopyLessonSource() {
	if entry := w.Lesson.entry; entry != nil {
		w.OpenPasted(entry.Source)
		w.Layout.ShowTab(ScriptTab)
	}
}
