package panel

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/model"
)

// orderPanel shows a cast, a move-to, a turn-to or a stick. With none, its element stays, empty and hidden.
func orderPanel(m model.Order) *vecty.HTML {
	if m.Title == "" {
		return elem.Section(flag("hidden", true))
	}
	return elem.Section(class("order"), classIf(m.HasFailed, "failed"), region("move-to", "The server's order", m.Pointed),
		row(
			elem.Heading2(class("grow"), vecty.Text(m.Title)),
			shownIf(m.Figure != "", muted(m.Figure)),
			shownIf(m.Term != "", elem.Code(class("muted"), term(m.Term), vecty.Text(m.Term))),
		),
		display(orderStages, m.Stages),
		shownIf(m.Status != "", elem.Paragraph(class("order-status"), vecty.Text(m.Status))),
		shownIf(m.Remark != "", elem.Paragraph(class("order-remark"), vecty.Text(m.Remark))),
	)
}

func orderStages(m model.Stages) *vecty.HTML {
	list := content{class("order-nodes"), flag("hidden", m.Names[0] == "")}
	for i, name := range m.Names {
		if name != "" {
			isPresent := vecty.MarkupIf(i == m.Done && !m.IsBetween, vecty.Attribute("aria-current", "step"))
			list = append(list, elem.ListItem(classIf(i < m.Done, "over"), vecty.Markup(isPresent), vecty.Text(name)))
		}
	}
	return elem.OrderedList(list...)
}
