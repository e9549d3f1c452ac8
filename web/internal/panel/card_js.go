package panel

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// card is what matters now, at the top of the column.
type card struct {
	vecty.Core
	Model model.Card           `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`

	formSerial int // as of the last render
}

func (d *card) Copy() vecty.Component { return &card{Model: d.Model} }

func (d *card) SkipRender(prev vecty.Component) bool {
	return d.Model == prev.(*card).Model
}

func (d *card) Render() vecty.ComponentOrHTML {
	m := d.Model
	if m.Kind == model.FormCard && m.Form.Serial != d.formSerial {
		d.formSerial = m.Form.Serial
		afterRender(focusStepText)
	}

	// Each kind keeps its own place, so that no element is reused for another.
	c := &controls{}
	var lesson, form, verdict, point, note, invite *vecty.HTML
	switch m.Kind {
	case model.NoCard:
		// The panels come first.
	case model.LessonCard:
		lesson = d.lesson(c)
	case model.FormCard:
		form = stepForm(c, m.Form, d.Work)
	case model.PointCard:
		if m.Point.Kind == model.VerdictPoint {
			verdict = verdictCard(c, m.Point, d.Work)
		} else {
			point = pointCard(c, m.Point, m.Note, d.Work)
		}
	case model.NoteCard:
		note = noteCard(c, m, d.Work)
	case model.InviteCard:
		invite = d.invite(c)
	case model.ReturnCard:
		invite = returnCard(c, m.LastRun, d.Work)
	}
	return c.listenOn(elem.Div(class("cards"), lesson, form, verdict, point, note, invite))
}

func noteDetails(note string, isOpen bool) *vecty.HTML {
	return elem.Details(flag("open", isOpen),
		elem.Summary(vecty.Text("Note")),
		elem.Paragraph(class("note"), attribute("tabindex", "0"), vecty.Text(note)),
	)
}

func (d *card) invite(c *controls) *vecty.HTML {
	return elem.Div(class("card", "welcome"),
		elem.Div(class("card-text"),
			elem.Heading2(vecty.Text("Press "+d.Model.Keymap.Label(sim.Forward)+" to run")),
			paragraph("See how the game Asheron's Call handles each key."),
		),
		row(class("card-steps"),
			c.button("start-course", "Start lesson 1", d.Work.Lesson.ContinueCourse, class("primary")),
			c.button("decline-course", "Not now", d.Work.Learner.StopInviting),
		),
	)
}

func (d *card) lesson(c *controls) *vecty.HTML {
	m := d.Model.Lesson
	work := d.Work
	leadsOn := !m.InExercise || m.Solved
	onAgain := func() { work.Lesson.GoToStep(work.Lesson.Step()) }
	return elem.Div(class("card"), classIf(m.InExercise, "exercise"), attribute("id", "lesson"),
		row(class("card-tools"),
			elem.Span(class("muted", "grow", "cut"), vecty.Text(m.Progress)),
			shownIf(m.CanEdit, c.button("edit-step", "Edit", work.Lesson.EditStep, class("link"))),
			shownIf(m.CanPresent, c.button("lesson-present", "Present", work.Lesson.StartPresenting, class("link"))),
			shownIf(m.CanPresent, c.button("lesson-link", "Link", work.Sharing.CopyLessonLink, class("link"))),
			shownIf(m.CanClose, c.iconButton("lesson-close", "×", "Close the lesson", work.Lesson.Close)),
		),
		elem.Div(class("card-text"), attribute("aria-live", "polite"), attribute("tabindex", "0"),
			shownIf(m.Title != "", elem.Heading2(vecty.Text(m.Title))),
			prose(model.Prose(m.Text, d.Model.Keymap)),
			shownIf(m.Remark != "", elem.Paragraph(classIf(m.Solved, "done"), classIf(!m.Solved, "muted"), vecty.Text(m.Remark))),
			missingLineRemark(),
			shownIf(d.Model.Note != "", noteDetails(d.Model.Note, m.IsFirst)),
		),
		row(class("card-steps"),
			c.button("lesson-back", "← Back", work.Lesson.PreviousStep, flag("disabled", m.IsFirst)),
			c.button("lesson-show", "Show me", work.Lesson.ShowMe),
			shownIf(m.InExercise, c.iconButton("lesson-again", "↺", "Start the exercise again", onAgain)),
			shownIf(!m.EndsTalk, c.button("lesson-next", m.NextLabel, work.Lesson.NextStep, classIf(leadsOn, "primary"))),
		),
	)
}

func prose(spans []model.Span) *vecty.HTML {
	var pieces content
	for _, span := range spans {
		words := vecty.Text(span.Text)
		switch span.Kind {
		case model.PlainSpan:
			pieces = append(pieces, words)
		case model.CodeSpan:
			pieces = append(pieces, elem.Code(term(span.Text), words))
		case model.KeySpan:
			pieces = append(pieces, elem.KeyboardInput(words))
		}
	}
	return elem.Paragraph(pieces...)
}

// stepForm is the card while a lesson's step is being written.
func stepForm(c *controls, m model.CardForm, work *workspace.Workspace) *vecty.HTML {
	var panels []string
	for _, panel := range course.Panels {
		panels = append(panels, string(panel))
	}
	onPanel := func(index int) { work.Lesson.PointStepAt(course.Panels[index]) }
	return elem.Div(class("card", "step-form"), attribute("id", "step-form"),
		elem.Heading2(vecty.Text(m.Heading)),
		c.textArea("step-text", m.Text, work.Lesson.TypeStepText,
			attribute("id", "step-text"),
			partOfRun(),
			attribute("rows", "3"),
			attribute("placeholder", "What should the reader notice here?"),
			ariaLabel("The step's text"),
		),
		labelled("Panel", c.choice("step-panel", string(m.Panel), panels, onPanel)),
		labelled("Line", textField("step-line", m.Line, c.input(work.Lesson.TypeStepLine),
			partOfRun(),
			attribute("placeholder", "some words of a line to mark"),
		)),
		missingLineRemark(),
		row(
			c.button("step-done", "Done", work.Lesson.FinishStep, class("primary")),
			c.button("step-cancel", "Cancel", work.Lesson.CancelStep, cancelsForm()),
			shownIf(m.IsAway, c.button("step-move", "Move to the playhead", work.Lesson.MoveStepToPlayhead)),
			spacer(),
			c.button("step-delete", "Delete", work.Lesson.DeleteStep),
		),
	)
}

// focusStepText has keys type at the end of the step's text. They would otherwise steer the character.
func focusStepText() {
	if field := find("#step-text"); !field.IsNull() {
		end := field.Get("textLength")
		field.Call("focus")
		field.Call("setSelectionRange", end, end)
	}
}
