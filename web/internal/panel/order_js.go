package panel

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/model"
)

// orderPanel shows a move-to, a turn-to or a stick. With none, its element stays, empty and hidden.
type orderPanel struct {
	vecty.Core
	Model model.Order `vecty:"prop"`
}

func (o *orderPanel) Copy() vecty.Component { return &orderPanel{Model: o.Model} }

func (o *orderPanel) SkipRender(prev vecty.Component) bool {
	return o.Model == prev.(*orderPanel).Model
}

func (o *orderPanel) Render() vecty.ComponentOrHTML {
	m := o.Model
	if m.Title == "" {
		return elem.Section(flag("hidden", true))
	}
	nodes := content{class("order-nodes")}
	for i, node := range m.Nodes {
		nodes = append(nodes, shownIf(node != "", elem.Code(classIf(i == 0, "head"), vecty.Text(node))))
	}
	return elem.Section(class("order"), classIf(m.Pointed, "pointed"), attribute("id", "move-to"),
		ariaLabel("The server's order"),
		attribute("aria-live", "off"), // it changes in every tick
		row(elem.Bold(term(m.Term), vecty.Text(m.Title)), spacer(), muted(m.Figures)),
		shownIf(m.Nodes[0] != "", elem.Div(nodes...)),
		elem.Paragraph(classIf(m.IsWaiting, "sidestep"), classIf(m.HasFailed, "bad"), vecty.Text(m.Status)),
	)
}
