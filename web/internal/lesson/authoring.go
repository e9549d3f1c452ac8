package lesson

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
func (l *Lesson) AddStep() {
	l.FinishStep()
	l.Sync()
	l.page.Layout.CloseMenu()
	left := l.at
	before := l.page.Deck.Scenario().Lesson
	lines, remark := before, ""
	switch {
	case l.InExercise() && !l.demonstrating:
		remark = "This step begins a lesson about your attempt. The lesson that you were reading is unchanged."
	case l.at.Entry != nil && l.at.Entry.Part != nil:
		lines = courseLines(l.at.Entry)
		remark = "This is now your own copy of the lesson, with all its steps."
	}
	if strings.Count(lines, "\n")+1 >= course.MaxLines {
		l.page.Notices.Fail(fmt.Errorf("no step was added: a lesson has at most %d lines", course.MaxLines))
		return
	}
	l.page.Deck.Seek(l.page.Deck.Tick())
	step := course.Step{Tick: l.page.Deck.Tick(), Panel: "stage", Role: l.page.Layout.Role(), Text: unwritten}
	lines, number := course.AddStep(lines, step)
	l.page.Deck.EndGesture()
	if !l.page.Deck.SetLesson(lines) {
		return
	}
	l.followOwnLesson(number)
	l.openStepForm(before)
	l.form.isNew = true
	if remark != "" {
		l.interrupted = left
		l.page.Notices.Tell(remark)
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
func (l *Lesson) CanEditStep() bool {
	isOwnStep := l.CurrentStep() != nil && l.at.Entry.Part == nil
	return isOwnStep && !l.page.Layout.Embedded() && !l.page.Layout.Presenting()
}

// EditStep opens the present step for writing.
func (l *Lesson) EditStep() {
	l.Sync()
	if l.CanEditStep() {
		l.withLessonRun(l.at.Step, func() {
			l.page.Deck.EndGesture()
			l.openStepForm(l.page.Deck.Scenario().Lesson)
		})
	}
}

func (l *Lesson) openStepForm(linesBefore string) {
	l.stepForms++
	l.fillForm(StepForm{Serial: l.stepForms, linesBefore: linesBefore})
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
func (l *Lesson) changeStep(change func(*course.Step, *StepForm)) {
	l.Sync()
	if l.form == nil {
		return
	}
	step := *l.CurrentStep()
	form := *l.form
	change(&step, &form)
	if l.page.Deck.SetLesson(course.ReplaceStep(l.lines, l.at.Step, step)) {
		l.followOwnLesson(l.at.Step)
		l.form = &form
		l.page.Notices.DismissPassing() // on a phone it covers the form's buttons
	}
}

// TypeStepText takes the step's text after a keystroke.
func (l *Lesson) TypeStepText(typed string) {
	l.changeStep(func(step *course.Step, form *StepForm) {
		form.Text = typed
		step.Text = cmp.Or(course.OneLine(typed), unwritten)
	})
}

// TypeStepLine takes the words of the line that the step marks. A step that marks several keeps the others.
func (l *Lesson) TypeStepLine(typed string) {
	l.changeStep(func(step *course.Step, form *StepForm) {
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
func (l *Lesson) PointStepAt(panel course.Panel) {
	l.changeStep(func(step *course.Step, _ *StepForm) {
		step.Panel = panel
		step.Role = l.page.Layout.Role()
	})
	l.showStepsPanel()
}

// MoveStepToPlayhead changes the step's moment.
func (l *Lesson) MoveStepToPlayhead() {
	l.changeStep(func(step *course.Step, _ *StepForm) {
		step.Tick = l.page.Deck.Tick()
		step.Role = l.page.Layout.Role()
	})
}

// FinishStep closes the form. A step in which nothing was written goes with it.
func (l *Lesson) FinishStep() {
	l.Sync()
	if l.form != nil && l.CurrentStep().Text == unwritten {
		lines := course.RemoveStep(l.lines, l.at.Step)
		if l.form.isNew {
			lines = l.form.linesBefore
		}
		l.page.Deck.SetLesson(lines)
	}
	l.form = nil
	l.page.Deck.EndGesture()
}

// CancelStep closes the form, and puts the lesson back as it was before. Undo brings back what was typed.
func (l *Lesson) CancelStep() {
	l.Sync()
	if l.form == nil {
		return
	}
	l.page.Deck.EndGesture()
	if l.lines == l.form.linesBefore || l.page.Deck.SetLesson(l.form.linesBefore) {
		l.form = nil
		l.page.Deck.EndGesture()
	}
}

// DeleteStep removes the step that is being written.
func (l *Lesson) DeleteStep() {
	l.Sync()
	if l.form == nil {
		return
	}
	l.page.Deck.EndGesture()
	if l.page.Deck.SetLesson(course.RemoveStep(l.lines, l.at.Step)) {
		l.page.Deck.EndGesture()
		l.page.Notices.TellWithUndo("The step was deleted.")
	}
}
