package panel

import (
	"fmt"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func lessonsMenu(c *controls, work *workspace.Workspace) *vecty.HTML {
	entryButton := func(name, label string, entry *course.Entry, more ...vecty.MarkupOrChild) *vecty.HTML {
		return c.button(name, label, func() { work.OpenEntry(entry) }, append(more, class("entry"))...)
	}

	lessons := content{subheading("The course")}
	for i, entry := range course.Lessons() {
		label := fmt.Sprintf("%d. %s", i+1, entry.Scenario.Title)
		lessons = append(lessons, entryButton("lesson-"+entry.Name, label, entry))
	}

	bugs := content{subheading("Reported bugs, done right")}
	quirks := content{subheading("Each quirk, beside retail")}
	for _, entry := range course.Gallery() {
		name := "gallery-" + entry.Name
		if entry.Scenario.Compare == nil {
			bugs = append(bugs, entryButton(name, entry.Scenario.Title, entry))
		} else {
			quirks = append(quirks, entryButton(name, entry.Name, entry, term(entry.Name)))
		}
	}
	return elem.Div(class("shelves"), elem.Div(lessons...), elem.Div(bugs...), elem.Div(quirks...))
}
