package panel

import (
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

	tabs      model.Tabs
	tabsStale bool
	marker    marker
}

// NewPage returns the page for a workspace.
func NewPage(work *workspace.Workspace) *Page {
	return &Page{work: work, builder: model.NewBuilder(work), tabsStale: true}
}

// Update has the next paint show the workspace as it is then, apart from the tabs.
func (p *Page) Update() { vecty.Rerender(p) }

// UpdateAll is Update for the tabs too.
func (p *Page) UpdateAll() {
	p.tabsStale = true
	p.Update()
}

// Copy implements vecty.Copier.
func (p *Page) Copy() vecty.Component { return &Page{} }

// Render implements vecty.Component.
func (p *Page) Render() vecty.ComponentOrHTML {
	p.work.Sync()
	m := p.builder.Page()

	pipeline := content{
		vecty.Markup(vecty.ClassMap{"pipeline": true, "comparing": m.Comparing, "tall": m.TallTab, "has-tabs": m.HasTabs}),
		&holdKeyPanel{Model: m.HoldKey, Work: p.work},
		&statesPanel{Model: m.States, Work: p.work},
		&queuePanel{Model: m.Queue, Work: p.work},
		&velocityPanel{Model: m.Velocity, Work: p.work},
	}
	if p.tabsStale && m.HasTabs {
		p.tabs = p.builder.Tabs()
		p.tabsStale = false
	}
	pipeline = append(pipeline, &tabs{Model: p.tabs, Work: p.work})

	p.marker.update(m.Marks)

	return elem.Div(
		vecty.Markup(prop.ID("page"), vecty.ClassMap{"page": true, "embedded": m.Embedded, "presenting": m.Presenting}),
		sizeOf(layout.ColumnBorder, m.Sizes.Column),
		sizeOf(layout.TimelineBorder, m.Sizes.Timeline),
		&header{Model: m.Header, Work: p.work},
		&menu{Model: m.Menu, Work: p.work},
		elem.Main(
			&scene{Model: m.Scene, Work: p.work},
			&card{Model: m.Card, Work: p.work},
			&border{Which: layout.TimelineBorder, Pixels: m.Sizes.Timeline},
			&tracks{Model: m.Tracks, Work: p.work},
			&border{Which: layout.ColumnBorder, Pixels: m.Sizes.Column},
			elem.Div(pipeline...),
		),
	)
}
