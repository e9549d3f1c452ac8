package panel

import (
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func scriptTab(c *controls, m *model.Script, work *workspace.Workspace) *vecty.HTML {
	if m == nil {
		return nil
	}
	return elem.Div(class("script"),
		c.textArea("script", m.Text, work.Editor.Type,
			attribute("id", "script-text"),
			ariaLabel("The scenario as text"),
			attribute("wrap", "off"),
			attribute("aria-invalid", strconv.FormatBool(m.Fault != "")),
			vecty.Markup(vecty.Style("--line", strconv.Itoa(m.FaultLine))),
		),
		scriptFault(c, m.Fault, work),
		resultList(c, m.Results, work.Deck),
		shownIf(m.CanShrink, c.button("shrink", "Shrink to the fewest events that still fail", work.Shrink)),
	)
}

func scriptFault(c *controls, fault string, work *workspace.Workspace) *vecty.HTML {
	if fault == "" {
		return nil
	}
	return elem.Paragraph(class("bad"), attribute("role", "alert"), attribute("id", "script-error"),
		vecty.Text(fault+" · The last good run stays. "),
		c.button("discard-script", "Discard the edit", work.Editor.Discard, class("link")),
	)
}

func resultList(c *controls, results []model.Result, d *deck.Deck) *vecty.HTML {
	list := content{class("results")}
	for i, result := range results {
		ink := "bad"
		if result.Passed {
			ink = "launch"
		}
		list = append(list, c.seekButton("result-"+strconv.Itoa(i), "", result.Tick, d,
			class("entry"),
			elem.Bold(class(ink), vecty.Text(result.Outcome)),
			vecty.Text(result.Text),
		))
	}
	return elem.Div(list...)
}
