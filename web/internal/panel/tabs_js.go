package panel

import (
	"cmp"
	"reflect"
	"syscall/js"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// tabs is the part of the page under the pipeline.
func tabs(m model.Tabs, work *workspace.Workspace) *vecty.HTML {
	return elem.Section(class("tabbed"), region(cmp.Or(string(m.Bar.Open), "tabs"), "Details", m.Pointed),
		view(tabBar, m.Bar, work),
		&tabBody{Model: m.Body, Work: work},
	)
}

// tabBar is the row of buttons that chooses a tab.
func tabBar(m model.TabBar, work *workspace.Workspace) *vecty.HTML {
	c := &controls{}
	shown := work.Layout
	tabButton := func(tab layout.Tab, label string, alert bool) *vecty.HTML {
		return c.button("tab-"+string(tab), label, func() { shown.ShowTab(tab) },
			pressed(tab == m.Open),
			shownIf(alert, elem.Span(class("badge"), vecty.Text("!"))),
		)
	}
	tallLabel := "Expand ↑"
	if m.Tall {
		tallLabel = "Collapse ↓"
	}
	return c.listenOn(elem.Div(class("tabs"),
		tabButton(layout.WhyTab, "Why", false),
		tabButton(layout.InsideTab, "Inside", false),
		tabButton(layout.ScriptTab, "Script", m.ScriptAlert),
		tabButton(layout.DiffTab, "Diff", m.DiffAlert),
		tabButton(layout.WireTab, "Wire", false),
		spacer(),
		shownIf(m.Open != layout.NoTab, c.button("tall-tab", tallLabel, func() { shown.SetTallTab(!m.Tall) })),
	))
}

// tabBody is the open tab.
type tabBody struct {
	vecty.Core
	Model model.TabBody        `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`

	// What the last render showed.
	subject model.Subject
	pins    int
	refusal string // its moment
}

func (t *tabBody) Copy() vecty.Component { return &tabBody{Model: t.Model} }

func (t *tabBody) SkipRender(prev vecty.Component) bool {
	return reflect.DeepEqual(t.Model, prev.(*tabBody).Model)
}

func (t *tabBody) Render() vecty.ComponentOrHTML {
	c := &controls{}
	t.scrollIfNeeded()
	if script := t.Model.Script; script != nil && script.Pins > t.pins {
		t.pins = script.Pins
		afterRender(focusScript)
	}
	// The closed tabs give nil. Each keeps its own place, so that no element is reused for another tab.
	return c.listenOn(elem.Div(
		class("tab"), attribute("tabindex", "0"), attribute("role", "group"), ariaLabel("The open tab"),
		shownIf(t.Model.Subject.Tab == layout.NoTab, tabGuide(c, t.Work.Layout)),
		whyTab(c, t.Model.Why, t.Work),
		insideTab(t.Model.Inside),
		scriptTab(c, t.Model.Script, t.Work),
		diffTab(c, t.Model.Diff, t.Work),
		wireTab(c, t.Model.Wire, t.Work),
	))
}

// tabGuide says what the tabs are for, until one is opened.
func tabGuide(c *controls, shown *layout.Layout) *vecty.HTML {
	line := func(tab layout.Tab, name, purpose string) *vecty.HTML {
		onClick := func() { shown.ShowTab(tab) }
		return c.button("guide-"+string(tab), "", onClick, class("entry"), elem.Bold(vecty.Text(name)), muted(purpose))
	}
	return elem.Div(class("guide"),
		line(layout.WhyTab, "Why", "the calls that each key causes"),
		line(layout.InsideTab, "Inside", "the animations that are playing"),
		line(layout.ScriptTab, "Script", "this run as text, to edit"),
		line(layout.DiffTab, "Diff", "where another version behaves differently"),
		line(layout.WireTab, "Wire", "the messages to and from the server"),
	)
}

// scrollIfNeeded starts a new subject at its top. It brings the check that a new refusal failed into view.
func (t *tabBody) scrollIfNeeded() {
	refusal := ""
	if why := t.Model.Why; why != nil && why.Refusal != nil && why.Value == nil && why.Node == nil {
		refusal = why.Refusal.When
	}
	subject := t.Model.Subject
	isNewPick := subject.Refusal != nil && subject.Refusal != t.subject.Refusal
	isNewSubject := subject != t.subject
	isNew := isNewSubject || refusal != t.refusal
	t.subject = subject
	t.refusal = refusal
	if !isNew {
		return
	}
	afterRender(func() {
		find(".tab").Set("scrollTop", 0)
		if refusal != "" {
			scrollToFailedCheck()
		}
		if isNewSubject {
			keepAboveTabs(find(explained(t.Model.Why)))
		}
		if isNewPick {
			scrollIntoView(find(".tabbed")) // on a phone, it is far down the page
		}
	})
}

// explained is a selector for what the open tab is about, in the panels.
func explained(why *model.Why) string {
	switch {
	case why != nil && why.Node != nil:
		return ".nodes"
	case why != nil && why.Value != nil:
		return `.pipeline [` + ValueAttribute + `="` + why.Value.Path + `"]`
	default:
		return ".value.fails, .node.fails"
	}
}

// keepAboveTabs brings a hidden element to just above the tabs. Only on a large screen do they lie over the panels.
func keepAboveTabs(element js.Value) {
	const (
		roomAbove = 56 // pixels, for the row that says whose numbers these are
		roomBelow = 24 // for the expected value that hangs under a failing one
	)
	tabbed, pipeline := find(".tabbed"), find(".pipeline")
	if element.IsNull() || js.Global().Call("getComputedStyle", tabbed).Get("position").String() != "sticky" {
		return
	}
	edge := func(of js.Value, side string) float64 { return of.Call("getBoundingClientRect").Get(side).Float() }
	overlap := edge(element, "bottom") + roomBelow - edge(tabbed, "top")
	if overlap > 0 || edge(element, "top")-roomAbove < edge(pipeline, "top") {
		pipeline.Call("scrollBy", 0, overlap)
	}
}

// scrollToFailedCheck scrolls only the tab, since on a phone the player's fingers are on the keys far above it.
func scrollToFailedCheck() {
	if check := find("#refused :is(.failed, div.gap)"); !check.IsNull() {
		scrollWithin(find(".tab"), check)
	}
}

// seekButton goes to a tick.
func (c *controls) seekButton(name, label string, tick sim.Tick, d *deck.Deck, more ...vecty.MarkupOrChild) *vecty.HTML {
	return c.button(name, label, func() { d.Seek(tick) }, more...)
}
