package panel

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// velocityPanel shows the three velocities.
type velocityPanel struct {
	vecty.Core
	Model model.Velocity       `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (v *velocityPanel) Copy() vecty.Component { return &velocityPanel{Model: v.Model} }

func (v *velocityPanel) SkipRender(prev vecty.Component) bool {
	return v.Model == prev.(*velocityPanel).Model
}

func (v *velocityPanel) Render() vecty.ComponentOrHTML {
	first := v.Model.Rows[0].Axes
	axes := first
	rows := content{class("velocities")}
	for _, velocity := range v.Model.Rows {
		if velocity.Axes != axes {
			axes = velocity.Axes
			rows = append(rows, &velocityAxes{Axes: axes})
		}
		rows = append(rows, &velocityRow{Model: velocity, Work: v.Work})
	}
	return elem.Section(region("velocity", "Velocity", v.Model.Pointed),
		&velocityHeading{Axes: first},
		elem.Div(rows...),
	)
}

func columnHeads(unit string, axes model.Axes) content {
	var heads content
	for _, name := range []string{unit, axes[0], axes[1], axes[2], "speed"} {
		heads = append(heads, elem.Span(class("columns"), vecty.Text(name)))
	}
	return heads
}

// velocityHeading names the panel, and the columns of its first rows. It never changes.
type velocityHeading struct {
	vecty.Core
	Axes model.Axes `vecty:"prop"`
}

func (h *velocityHeading) Copy() vecty.Component { return &velocityHeading{Axes: h.Axes} }

func (*velocityHeading) SkipRender(vecty.Component) bool { return true }

func (h *velocityHeading) Render() vecty.ComponentOrHTML {
	return heading("4", "Velocity", "ground_velocity", columnHeads("m/s", h.Axes)...)
}

// velocityAxes names the columns again, above a velocity that is in another frame. It never changes.
type velocityAxes struct {
	vecty.Core
	Axes model.Axes `vecty:"prop"`
}

func (a *velocityAxes) Copy() vecty.Component { return &velocityAxes{Axes: a.Axes} }

func (*velocityAxes) SkipRender(vecty.Component) bool { return true }

func (a *velocityAxes) Render() vecty.ComponentOrHTML {
	return elem.Div(append(columnHeads("", a.Axes), class("axes", "muted"))...)
}

// velocityRow shows one velocity: its three parts, and its speed.
type velocityRow struct {
	vecty.Core
	Model model.VelocityRow    `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (r *velocityRow) Copy() vecty.Component { return &velocityRow{Model: r.Model} }

func (r *velocityRow) SkipRender(prev vecty.Component) bool {
	return r.Model == prev.(*velocityRow).Model
}

func (r *velocityRow) Render() vecty.ComponentOrHTML {
	c := &controls{}
	cells := content{
		class(r.Model.Ink),
		elem.Span(term(r.Model.Term), vecty.Text(r.Model.Name+" "), muted(r.Model.Source)),
	}
	for _, cell := range r.Model.Cells {
		cells = append(cells, c.value(cell, r.Work, class("number")))
	}
	return c.listenOn(elem.Div(cells...))
}
