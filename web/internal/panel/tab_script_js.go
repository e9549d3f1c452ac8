package panel

import (
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/editor"
	"github.com/acmotion/motionlab/web/internal/inspector"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func scriptTab(c *controls, m *model.Script, work *workspace.Workspace) *vecty.HTML {
	if m == nil {
		return nil
	}
	afterRender(func() { ShowScript(work.Editor.View()) })
	return elem.Div(class("script"),
		scriptEditor(m),
		scriptFault(c, m, work),
		scriptWarnings(m.Warnings),
		lessonFaults(c, m.LessonFaults, work.Editor.View()),
		unplayedRemark(c, m.UnplayedRemark, work),
		resultList(c, m.Results, work.Inspector),
		shownIf(m.Shrink != "", c.button("shrink", m.Shrink, work.Comparison.ShrinkToFailure, class("cut"))),
	)
}

func scriptFault(c *controls, m *model.Script, work *workspace.Workspace) *vecty.HTML {
	if m.Fault == "" {
		return nil
	}
	showLine := func() { work.Editor.View().Reveal(m.FaultLine) }
	return elem.Paragraph(class("bad"), attribute("role", "alert"), attribute("id", "script-error"),
		vecty.Text(m.Fault+" · The last good run stays. "),
		shownIf(m.FaultLine > 0, elem.Span(c.button("show-fault", "Show the line", showLine, class("link")), vecty.Text(" · "))),
		c.button("discard-script", "Discard the edit", work.Editor.Discard, class("link")),
	)
}

func scriptWarnings(warnings []string) *vecty.HTML {
	list := content{class("results", "sidestep"), attribute("id", "script-warnings"), attribute("tabindex", "0")}
	for _, warning := range warnings {
		list = append(list, paragraph(warning))
	}
	return shownIf(len(warnings) > 0, elem.Div(list...))
}

func lessonFaults(c *controls, faults []model.LessonFault, view *editor.View) *vecty.HTML {
	list := content{class("results"), attribute("id", "lesson-faults")}
	for i, fault := range faults {
		onClick := func() { view.Reveal(fault.Line) }
		list = append(list, c.button("lesson-fault-"+strconv.Itoa(i), fault.Text, onClick, class("entry", "bad")))
	}
	return shownIf(len(faults) > 0, elem.Div(list...))
}

func unplayedRemark(c *controls, remark string, work *workspace.Workspace) *vecty.HTML {
	if remark == "" {
		return nil
	}
	return elem.Paragraph(class("sidestep"), attribute("id", "script-unplayed"),
		vecty.Text(remark+" "),
		c.button("remove-end", "Remove the end", work.RemoveEnd, class("link")),
	)
}

func resultList(c *controls, results []model.Result, inspector *inspector.Inspector) *vecty.HTML {
	list := content{class("results")}
	for i, result := range results {
		ink := "bad"
		if result.Passed {
			ink = "launch"
		}
		list = append(list, c.button("result-"+strconv.Itoa(i), "", func() { inspector.ChooseResult(result.Expect) },
			class("entry"),
			elem.Bold(class(ink), vecty.Text(result.Outcome)),
			vecty.Text(result.Text),
		))
	}
	return elem.Div(list...)
}
