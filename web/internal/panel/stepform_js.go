package panel

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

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
