package panel

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// card is the lesson, the scenario's note, or the offer of the course.
type card struct {
	vecty.Core
	Model model.Card           `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (d *card) Copy() vecty.Component { return &card{Model: d.Model} }

func (d *card) SkipRender(prev vecty.Component) bool {
	return d.Model == prev.(*card).Model
}

func (d *card) Render() vecty.ComponentOrHTML {
	c := &controls{}
	var body *vecty.HTML
	switch d.Model.Kind {
	case model.NoCard:
		// The corner stays empty.
	case model.LessonCard:
		body = d.lesson(c)
	case model.NoteCard:
		body = d.note()
	case model.InviteCard:
		body = d.invite(c)
	}
	return c.listenOn(elem.Div(class("cards"), body))
}

func (d *card) note() *vecty.HTML {
	return elem.Details(class("card"), flag("open", true),
		elem.Summary(vecty.Text("Note")),
		elem.Paragraph(class("note"), vecty.Text(d.Model.Text)),
	)
}

func (d *card) invite(c *controls) *vecty.HTML {
	onStart := func() { d.Work.OpenEntry(course.Lessons()[0]) }
	return elem.Div(class("card"),
		elem.Heading2(vecty.Text("Press "+d.Model.Keymap.Label(sim.Forward)+" to run")),
		paragraph("The right-hand panels show what the client does with each key. "+
			"New to this? A short course walks through it."),
		row(
			c.button("start-course", "Start lesson 1", onStart, class("primary")),
			c.button("decline-course", "Not now", d.Work.Lesson.StopInviting),
		),
	)
}

func (d *card) lesson(c *controls) *vecty.HTML {
	m := d.Model
	onLink := func() { d.Work.Sharing.CopyLessonLink(m.Lesson.Name) }
	onBack := func() { d.Work.GoToStep(m.Step - 1) }
	nextLabel, onNext := d.next()
	return elem.Div(class("card"), attribute("id", "lesson"), attribute("aria-live", "polite"),
		row(
			elem.Span(class("muted", "grow"), vecty.Text(m.Progress)),
			c.button("lesson-link", "Link", onLink, class("link")),
			c.iconButton("lesson-close", "×", "Close the lesson", d.Work.Lesson.Close),
		),
		elem.Heading2(vecty.Text(m.Lesson.Scenario.Title)),
		prose(model.Prose(m.Text, m.Keymap)),
		shownIf(m.Solved, elem.Paragraph(class("done"), vecty.Text("✓ That's it."))),
		row(
			c.button("lesson-back", "← Back", onBack, flag("disabled", m.Step == 0)),
			c.button("lesson-show", "Show me", d.Work.ShowMe),
			c.button("lesson-next", nextLabel, onNext, classIf(!m.InExercise || m.Solved, "primary")),
		),
	)
}

// next is the button that leads on from the present step.
func (d *card) next() (label string, onClick func()) {
	m := d.Model
	openNextLesson := func() { d.Work.OpenEntry(m.NextLesson) }
	switch {
	case !m.InExercise:
		return "Next →", func() { d.Work.GoToStep(m.Step + 1) }
	case m.NextLesson == nil:
		return "Finish", d.Work.Lesson.Close
	case m.Solved:
		return "Next lesson →", openNextLesson
	default:
		return "Skip →", openNextLesson
	}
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
