package panel

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"
)

// invalidIf marks a field whose value has been refused, and ties it to its faultLine. An empty fault is none.
func invalidIf(name, fault string) vecty.MarkupList {
	return vecty.Markup(vecty.MarkupIf(fault != "",
		vecty.Attribute("aria-invalid", "true"),
		vecty.Attribute("aria-describedby", name+"-fault"),
	))
}

// faultLine goes under a field, and says why its value was refused.
func faultLine(name, fault string) *vecty.HTML {
	if fault == "" {
		return nil
	}
	return elem.Paragraph(class("bad", "fault"), attribute("id", name+"-fault"), attribute("role", "alert"),
		vecty.Text(fault),
	)
}
