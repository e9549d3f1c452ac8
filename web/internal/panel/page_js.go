package panel

import (
	"cmp"
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"
	"github.com/hexops/vecty/prop"

	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// Page is the root component. It is the only one that is ever asked to render
// again; those whose models have not changed then skip their turn.
type Page struct {
	vecty.Core
	work    *workspace.Workspace
	builder *model.Builder

	model  *model.Page
	tabs   model.Tabs
	marker marker
}

// NewPage returns the page for a workspace that is in sync.
func NewPage(work *workspace.Workspace) *Page {
	p := &Page{work: work, builder: model.NewBuilder(work)}
	p.read(true)
	return p
}

// Expect has Vecty ask for the next animation frame, so that an Update in that frame is rendered in it.
func (p *Page) Expect() { vecty.Rerender(p) }

// Update has the page show the workspace as it is now, which must be in sync. The tabs take longer, and can be left as they are.
func (p *Page) Update(withTabs bool) {
	p.read(withTabs)
	vecty.Rerender(p)
}

// UpdateTabs is Update for the tabs alone.
func (p *Page) UpdateTabs() {
	if p.model.HasTabs {
		p.model = new(*p.model) // only a new pointer is rendered
		p.tabs = p.builder.Tabs()
		vecty.Rerender(p)
	}
}

func (p *Page) read(withTabs bool) {
	hadTabs := p.model != nil && p.model.HasTabs
	p.model = new(p.builder.Page())
	if p.model.HasTabs && (withTabs || !hadTabs) {
		p.tabs = p.builder.Tabs()
	}
}

// Copy implements vecty.Copier.
func (p *Page) Copy() vecty.Component { return &Page{model: p.model} }

// SkipRender implements vecty.RenderSkipper.
func (p *Page) SkipRender(prev vecty.Component) bool { return p.model == prev.(*Page).model }

// Render implements vecty.Component.
func (p *Page) Render() vecty.ComponentOrHTML {
	m := p.model
	pipeline := content{
		vecty.Markup(vecty.ClassMap{"pipeline": true, "comparing": m.Comparing, "tall": m.TallTab, "has-tabs": m.HasTabs}),
		display(orderPanel, m.Order),
		view(rolesRow, m.Roles, p.work),
		display(holdKeyPanel, m.HoldKey),
		view(statesPanel, m.States, p.work),
		view(queuePanel, m.Queue, p.work),
		display(velocityPanel, m.Velocity),
		view(sideView, m.Side, p.work),
		view(tabs, p.tabs, p.work),
		view(everythingSwitch, m.Narrowing, p.work),
	}
	p.marker.update(m.Marks)

	return elem.Div(
		vecty.Markup(prop.ID("page"), vecty.ClassMap{
			"page": true, "embedded": m.Embedded, "presenting": m.Presenting, "narrowed": m.Narrowing.IsOn, "played": m.IsPlayed,
		}),
		attribute("data-hides", m.Narrowing.Hidden),
		vecty.Markup(vecty.Style("--lanes-height", strconv.Itoa(m.Tracks.Height)+"px")),
		sizeOf(layout.ColumnBorder, m.Sizes.Column),
		sizeOf(layout.TimelineBorder, m.Sizes.Timeline),
		view(header, m.Header, p.work),
		&menu{Model: m.Menu, Work: p.work},
		elem.Main(
			view(scene, m.Scene, p.work),
			view(dock, m.Dock, p.work),
			display(border, borderModel{which: layout.TimelineBorder, pixels: m.Sizes.Timeline}),
			view(tracks, m.Tracks, p.work),
			display(border, borderModel{which: layout.ColumnBorder, pixels: m.Sizes.Column}),
			elem.Div(class("column"),
				&card{Model: m.Card, Work: p.work},
				elem.Div(pipeline...),
				&messages{Model: m.Messages, Work: p.work},
			),
		),
	)
}

// everythingSwitch brings back what a lesson leaves off the page.
func everythingSwitch(m model.Narrowing, work *workspace.Workspace) *vecty.HTML {
	label := "Show only the lesson's panels"
	if m.IsOn {
		label = "Show everything"
	}
	c := &controls{}
	return c.listenOn(elem.Div(class("everything"), flag("hidden", !m.IsOffered),
		c.button("show-everything", label, work.Lesson.ToggleEverything, class("link")),
	))
}

type borderModel struct {
	which  layout.Border
	pixels int // 0 until it is moved
}

// border is a line between two parts of the page. Package web listens for it being dragged.
func border(m borderModel) *vecty.HTML {
	label, orientation, usual := "The timeline's height", "horizontal", 200
	if m.which == layout.ColumnBorder {
		label, orientation, usual = "The column's width", "vertical", 440
	}
	least, most := m.which.Limits()
	return elem.Div(class("border"),
		attribute("id", string(m.which)),
		attribute("role", "separator"),
		attribute("tabindex", "0"),
		attribute("aria-orientation", orientation),
		attribute("aria-valuemin", strconv.Itoa(least)),
		attribute("aria-valuemax", strconv.Itoa(most)),
		attribute("aria-valuenow", strconv.Itoa(cmp.Or(m.pixels, usual))),
		ariaLabel(label),
		hint("Drag to resize. Double-click to put it back."),
	)
}

// sizeOf gives the stylesheet the size that a border has been dragged to, if it has.
func sizeOf(which layout.Border, pixels int) markup {
	size := vecty.Style("--dragged-"+string(which), strconv.Itoa(pixels)+"px")
	return vecty.Markup(vecty.MarkupIf(pixels > 0, size))
}
