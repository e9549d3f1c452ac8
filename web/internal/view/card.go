package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/ui"
)

// card is the lesson, or the scenario's note, or the offer of the course.
func (v *View) card() *ui.Node {
	switch note := v.Scenario().Note; {
	case v.Course.Lesson != nil:
		return v.lesson()
	case note != "":
		return ui.El("details.card", ui.Say("summary", "Note"), ui.Say("p.note", note)).With("open", "")
	case v.Course.Invite && !v.Embedded:
		return ui.El("div.card", ui.Say("h2", "Press "+v.Keymap.Label(sim.Forward)+" to run"),
			ui.Say("p", "The right-hand panels show what the client does with each key. New to this? A short course walks through it."),
			ui.El("div.row", button("start-course", "Start lesson 1", func() { v.OpenEntry(course.Lessons()[0]) }).Class(true, "primary"),
				button("decline-course", "Not now", v.DeclineCourse)))
	}
	return nil
}

func (v *View) lesson() *ui.Node {
	c, all := &v.Course, course.Lessons()
	number, text := slices.Index(all, c.Lesson)+1, "Your turn. "+c.Lesson.Try
	next := button("lesson-next", "Next →", func() { v.GoToStep(c.Step + 1) })
	switch {
	case !c.Trying():
		text = c.Lesson.Steps[c.Step].Text
	case number < len(all):
		next = button("lesson-next", either(c.Done(), "Next lesson →", "Skip →"), func() { v.OpenEntry(all[number]) })
	default:
		next = button("lesson-next", "Finish", func() { c.Lesson = nil })
	}
	return ui.El("div.card",
		ui.El("div.row",
			ui.Say("span.muted.grow", fmt.Sprintf("Lesson %d of %d · step %d of %d", number, len(all), c.Step+1, len(c.Lesson.Steps)+1)),
			linkButton("lesson-link", "Link", v.CopyLessonLink), iconButton("lesson-close", "×", "Close the lesson", func() { c.Lesson = nil })),
		ui.Say("h2", c.Lesson.Scenario.Title), v.prose(text),
		when(c.Done(), func() *ui.Node { return ui.Say("p.done", "✓ That's it.") }),
		ui.El("div.row",
			button("lesson-back", "← Back", func() { v.GoToStep(c.Step - 1) }).WithIf(c.Step == 0, "disabled"),
			button("lesson-show", "Show me", v.ShowMe), next.Class(!c.Trying() || c.Done(), "primary")),
	).With("id", "lesson").With("aria-live", "polite")
}

// prose sets `names` as code, and {controls} as the keys that they are bound to.
func (v *View) prose(text string) *ui.Node {
	p := ui.El("p")
	for {
		start := strings.IndexAny(text, "`{")
		length := strings.IndexAny(text[start+1:], "`}")
		if start < 0 || length < 0 {
			return p.Add(ui.Text(text))
		}
		name := text[start+1 : start+1+length]
		part := term(ui.Say("code", name), name)
		for _, c := range sim.AllControls() {
			if text[start] == '{' && c.String() == name {
				part = ui.Say("kbd", v.Keymap.Label(c))
			}
		}
		p.Add(ui.Text(text[:start]), part)
		text = text[start+length+2:]
	}
}
