package panel

import (
	"strconv"

	"github.com/hexops/vecty"

	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func openMenu(c *controls, m model.OpenMenu, work *workspace.Workspace) *vecty.HTML {
	onInput := func(pasted string) { work.Layout.SetDraft(workspace.OpenMenu, pasted) }
	onOpen := func() { work.OpenPasted(work.Layout.Draft(workspace.OpenMenu)) }
	body := content{
		labelled("A link, a scenario or a trace", c.textArea("pasted", m.Pasted, onInput,
			attribute("rows", "6"),
			attribute("placeholder", "Paste it here"),
		)),
		row(
			c.button("open-pasted", "Open", onOpen, class("primary")),
			c.button("choose-file", "Choose a file…", work.ChooseFile),
		),
		mutedParagraph("You can also drop a .motion file, a trace or a packet capture anywhere on the page."),
		shownIf(len(m.Recents) > 0, subheading("Recent work")),
	}
	for i, recent := range m.Recents {
		label := recent.Saved + " · " + recent.Title
		body = append(body, c.button("recent-"+strconv.Itoa(i), label, func() { work.Reopen(recent) }, class("entry", "cut")))
	}
	return stack(body...)
}
