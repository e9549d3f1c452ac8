package panel

import (
	"cmp"
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/layout"
)

// border is a line between two parts of the page. Package web listens for it being dragged.
type border struct {
	vecty.Core
	Which  layout.Border `vecty:"prop"`
	Pixels int           `vecty:"prop"` // 0 until it is moved
}

func (b *border) Copy() vecty.Component { return &border{Pixels: b.Pixels} }

func (b *border) SkipRender(prev vecty.Component) bool { return b.Pixels == prev.(*border).Pixels }

func (b *border) Render() vecty.ComponentOrHTML {
	label, orientation, usual := "The timeline's height", "horizontal", 200
	if b.Which == layout.ColumnBorder {
		label, orientation, usual = "The column's width", "vertical", 450
	}
	least, most := b.Which.Limits()
	return elem.Div(class("border"),
		attribute("id", string(b.Which)),
		attribute("role", "separator"),
		attribute("tabindex", "0"),
		attribute("aria-orientation", orientation),
		attribute("aria-valuemin", strconv.Itoa(least)),
		attribute("aria-valuemax", strconv.Itoa(most)),
		attribute("aria-valuenow", strconv.Itoa(cmp.Or(b.Pixels, usual))),
		ariaLabel(label),
		hint("Drag to resize. Double-click to put it back."),
	)
}

// sizeOf gives the stylesheet the size that a border has been dragged to, if it has.
func sizeOf(which layout.Border, pixels int) vecty.MarkupList {
	size := vecty.Style("--dragged-"+string(which), strconv.Itoa(pixels)+"px")
	return vecty.Markup(vecty.MarkupIf(pixels > 0, size))
}
