package view

import (
	"slices"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/web/internal/app"
	"github.com/acmotion/motionlab/web/internal/ui"
)

type tabsKey struct {
	tab                  app.Tab
	tall, fails, differs bool
}

func (v *View) failing() bool {
	return slices.ContainsFunc(v.Deck.Tape.Results, func(r scenario.Result) bool { return !r.Passed })
}

func (v *View) tabbed() *ui.Node {
	key := tabsKey{v.Tab, v.TallTab, v.failing() || v.Script.Fault != nil, len(v.Rival.Differences) > 0 || v.Log.Report != nil && v.Log.Report.Mismatch != nil}
	bar := v.tabs.Get(key, func() *ui.Node {
		tab := func(tab app.Tab, text string, alert bool) *ui.Node {
			return pressed(button("tab-"+string(tab), text, func() { v.Tab = tab }), v.Tab == tab).
				Add(when(alert, func() *ui.Node { return ui.Say("span.badge", "!") }))
		}
		return ui.El("div.tabs", tab(app.WhyTab, "Why", false), tab(app.InsideTab, "Inside", false), tab(app.ScriptTab, "Script", key.fails),
			tab(app.DiffTab, "Diff", key.differs), tab(app.WireTab, "Wire", false),
			ui.El("span.grow"), button("tall-tab", either(key.tall, "Collapse ↓", "Expand ↑"), func() { v.TallTab = !v.TallTab }))
	})
	// Each tab keeps its own place, so that no element is reused for another.
	body := ui.El("div.tab", when(v.Tab == app.WhyTab, v.why), when(v.Tab == app.InsideTab, v.inside), when(v.Tab == app.ScriptTab, v.scriptTab),
		when(v.Tab == app.DiffTab, v.diff), when(v.Tab == app.WireTab, v.wire)).With("tabindex", "0").With("role", "group").With("aria-label", "The open tab")
	return v.panel("section.tabbed", course.Panel(v.Tab), "Details", bar, body)
}
