package panel

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func lessonsMenu(c *controls, m model.LessonsMenu, work *workspace.Workspace) *vecty.HTML {
	further := content{class("shelves")}
	for _, part := range m.Parts[1:] {
		further = append(further, coursePart(c, part, work))
	}
	return stack(class("course"),
		elem.Div(class("shelves"),
			stack(
				coursePart(c, m.Parts[0], work),
				row(c.button("continue-course", m.Continue, work.Lesson.ContinueCourse, class("primary"))),
			),
			teachingTools(c, m, work),
		),
		elem.Heading3(class("topics"), vecty.Text("Further topics, in any order")),
		elem.Div(further...),
		elem.Heading3(class("topics"), vecty.Text("Gallery")),
		gallery(c, work),
	)
}

func coursePart(c *controls, part model.CoursePart, work *workspace.Workspace) *vecty.HTML {
	list := content{elem.Heading3(vecty.Text(part.Title+" "), muted(part.Progress))}
	for _, lesson := range part.Lessons {
		list = append(list, c.button("lesson-"+lesson.Entry.Name, lesson.Label, func() { work.Lesson.Open(lesson.Entry) },
			class("entry"),
			pressed(lesson.IsOpen),
			shownIf(lesson.Solved, elem.Span(class("launch"), vecty.Text(" ✓ done"))),
		))
	}
	return elem.Div(list...)
}

func teachingTools(c *controls, m model.LessonsMenu, work *workspace.Workspace) *vecty.HTML {
	tool := func(name, label, purpose string, onClick func()) *vecty.HTML {
		return c.button(name, label, onClick, class("entry"), elem.Small(class("muted"), vecty.Text(purpose)))
	}
	return elem.Div(class("teaching"),
		subheading("Teach with this run"),
		shownIf(m.HasOwnLesson, tool("own-lesson", "Show its steps", "It has a lesson of its own", work.Lesson.StartOwn)),
		tool("add-step", "Add a step at the playhead", "Steps go with the run's link and file", work.Lesson.AddStep),
		tool("present", "Present", "Large type for a projector, worked by a clicker", work.Lesson.StartPresenting),
		shownIf(m.InCourse, tool("lesson-source", "Open this lesson's file", "To make your own from", work.CopyLessonSource)),
	)
}

func gallery(c *controls, work *workspace.Workspace) *vecty.HTML {
	bugs := content{subheading("Reported bugs, done right")}
	quirks := content{subheading("Each quirk, beside retail")}
	for _, entry := range course.Gallery() {
		name := "gallery-" + entry.Name
		onClick := func() { work.Lesson.Open(entry) }
		if entry.Scenario.Compare == nil {
			bugs = append(bugs, c.button(name, entry.Scenario.Title, onClick, class("entry")))
		} else {
			quirks = append(quirks, c.button(name, entry.Name, onClick, class("entry"), term(entry.Name)))
		}
	}
	return elem.Div(class("shelves"), elem.Div(bugs...), elem.Div(quirks...))
}
