package panel

import (
	"fmt"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/steering"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func motionsMenu(c *controls, m model.MotionsMenu, work *workspace.Workspace) *vecty.HTML {
	const gapAdvice = "The game has more in this stance than the built-in table does. Opening the game file settles it."
	stances := m.Table.Styles()
	onStance := func(index int) { work.Avatar.Play(stances[index]) }
	onSearch := func(query string) { work.Layout.SetDraft(layout.MotionsMenu, query) }
	return stack(
		row(labelled("Stance", c.choice("choose-stance", m.Stance.String(), namesOf(stances), onStance))),
		textField("search-motions", m.Query, c.input(onSearch),
			attribute("placeholder", "Search this stance's motions"),
			ariaLabel("Search the motions"),
		),
		motionList(c, m, work),
		footnote("A length with ≈ is an estimate."),
		shownIf(m.HasGaps(), footnote(gapAdvice)),
	)
}

func motionList(c *controls, m model.MotionsMenu, work *workspace.Workspace) *vecty.HTML {
	list := content{class("motion-list"), attribute("id", "motions")}
	groups := m.Groups()
	for _, group := range groups {
		buttons := content{class("choices")}
		for _, choice := range group.Motions {
			buttons = append(buttons, motionButton(c, choice, work.Avatar))
		}
		list = append(list, subheading(group.Heading), elem.Div(buttons...))
	}
	if len(groups) == 0 {
		list = append(list, mutedParagraph(m.Stance.String()+" has no such motion."), otherStances(c, m, work.Avatar))
	}
	return elem.Div(list...)
}

func motionButton(c *controls, m model.MotionChoice, avatar *steering.Avatar) *vecty.HTML {
	length := m.Length
	if m.Basis == table.Estimated && length != "held" {
		length = "≈" + length
	}
	name := m.Command.String()
	return c.button("play-"+name, name, func() { avatar.Play(m.Command) },
		hint(fmt.Sprintf("%v · %s", steering.EventFor(m.Command), m.Basis)),
		elem.Small(class("muted"), vecty.Text(length)),
	)
}

func otherStances(c *controls, m model.MotionsMenu, avatar *steering.Avatar) *vecty.HTML {
	buttons := content{class("choices")}
	for _, stance := range m.Elsewhere() {
		buttons = append(buttons, c.button("go-"+stance.String(), "Go to "+stance.String(), func() { avatar.Play(stance) }))
	}
	return elem.Div(buttons...)
}

func namesOf[T fmt.Stringer](items []T) []string {
	var names []string
	for _, item := range items {
		names = append(names, item.String())
	}
	return names
}
