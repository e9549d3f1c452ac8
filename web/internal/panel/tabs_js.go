package panel

import (
	"reflect"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// tabs is the part of the page under the pipeline.
type tabs struct {
	vecty.Core
	Model model.Tabs           `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (t *tabs) Copy() vecty.Component { return &tabs{Model: t.Model} }

func (t *tabs) SkipRender(prev vecty.Component) bool {
	return t.Model == prev.(*tabs).Model
}

func (t *tabs) Render() vecty.ComponentOrHTML {
	return elem.Section(class("tabbed"), region(string(t.Model.Bar.Open), "Details", t.Model.Pointed),
		&tabBar{Model: t.Model.Bar, Work: t.Work},
		&tabBody{Model: t.Model.Body, Work: t.Work},
	)
}

// tabBar is the row of buttons that chooses a tab.
type tabBar struct {
	vecty.Core
	Model model.TabBar         `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (t *tabBar) Copy() vecty.Component { return &tabBar{Model: t.Model} }

func (t *tabBar) SkipRender(prev vecty.Component) bool {
	return t.Model == prev.(*tabBar).Model
}

func (t *tabBar) Render() vecty.ComponentOrHTML {
	c := &controls{}
	m := t.Model
	layout := t.Work.Layout
	tabButton := func(tab workspace.Tab, label string, alert bool) *vecty.HTML {
		return c.button("tab-"+string(tab), label, func() { layout.ShowTab(tab) },
			pressed(tab == m.Open),
			shownIf(alert, elem.Span(class("badge"), vecty.Text("!"))),
		)
	}
	tallLabel := "Expand ↑"
	if m.Tall {
		tallLabel = "Collapse ↓"
	}
	return c.listenOn(elem.Div(class("tabs"),
		tabButton(workspace.WhyTab, "Why", false),
		tabButton(workspace.InsideTab, "Inside", false),
		tabButton(workspace.ScriptTab, "Script", m.ScriptAlert),
		tabButton(workspace.DiffTab, "Diff", m.DiffAlert),
		tabButton(workspace.WireTab, "Wire", false),
		spacer(),
		c.button("tall-tab", tallLabel, func() { layout.SetTallTab(!m.Tall) }),
	))
}

// tabBody is the open tab.
type tabBody struct {
	vecty.Core
	Model model.TabBody        `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`

	// What the last render showed.
	subject    model.Subject
	markedLine int
}

func (t *tabBody) Copy() vecty.Component { return &tabBody{Model: t.Model} }

func (t *tabBody) SkipRender(prev vecty.Component) bool {
	return reflect.DeepEqual(t.Model, prev.(*tabBody).Model)
}

func (t *tabBody) Render() vecty.ComponentOrHTML {
	c := &controls{}
	defer t.scrollIfNeeded()
	// The closed tabs give nil. Each keeps its own place, so that no element is reused for another tab.
	return c.listenOn(elem.Div(
		class("tab"), attribute("tabindex", "0"), attribute("role", "group"), ariaLabel("The open tab"),
		whyTab(c, t.Model.Why, t.Work),
		insideTab(c, t.Model.Inside, t.Work),
		scriptTab(c, t.Model.Script, t.Work),
		diffTab(c, t.Model.Diff, t.Work),
		wireTab(c, t.Model.Wire, t.Work),
	))
}

// scrollIfNeeded starts a new subject at its top, and brings a newly pinned line of the script into view.
func (t *tabBody) scrollIfNeeded() {
	markedLine := 0
	if t.Model.Script != nil {
		markedLine = t.Model.Script.PinnedLine
	}
	isNewSubject := t.subject != t.Model.Subject
	isNewLine := markedLine != 0 && markedLine != t.markedLine
	t.subject = t.Model.Subject
	t.markedLine = markedLine
	if !isNewSubject && !isNewLine {
		return
	}
	afterRender(func() {
		find(".tab").Set("scrollTop", 0)
		if script := find("#script-text"); !script.IsNull() {
			const linesAbove = 2
			script.Set("scrollTop", max(markedLine-1-linesAbove, 0)*scriptLineHeight)
		}
	})
}

// seekButton goes to a tick.
func (c *controls) seekButton(name, label string, tick sim.Tick, d *deck.Deck, more ...vecty.MarkupOrChild) *vecty.HTML {
	return c.button(name, label, func() { d.Seek(tick) }, more...)
}
