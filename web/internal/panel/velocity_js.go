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
	rows := content{class("velocities")}
	for _, velocity := range v.Model.Rows {
		rows = append(rows, &velocityRow{Model: velocity, Work: v.Work})
	}
	return elem.Section(region("velocity", "Velocity", v.Model.Pointed), &velocityHeading{}, elem.Div(rows...))
}

// velocityHeading names the columns. It never changes.
type velocityHeading struct {
	vecty.Core
}

func (*velocityHeading) Copy() vecty.Component { return &velocityHeading{} }

func (*velocityHeading) SkipRender(vecty.Component) bool { return true }

func (*velocityHeading) Render() vecty.ComponentOrHTML {
	var columns content
	for _, name := range []string{"m/s", "right", "ahead", "up", "speed"} {
		columns = append(columns, elem.Span(class("columns"), vecty.Text(name)))
	}
	return heading("4", "Velocity", "ground_velocity", columns...)
}

// velocityRow shows one velocity: right, ahead, up and speed.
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
