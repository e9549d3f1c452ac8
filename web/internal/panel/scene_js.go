package panel

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/stage"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// scene is the stage, with its zoom.
func scene(m model.Scene, work *workspace.Workspace) *vecty.HTML {
	return elem.Section(class("scene"), classIf(m.Pointed, "pointed"), ariaLabel("Stage"),
		display(canvas, canvasModel{id: "stage", label: "The stage, seen from above. The panels give its numbers.", isFocusable: true}),
		display(zoomButtons, work.Stage),
	)
}

// sideView is a section of the column.
func sideView(isShown bool) *vecty.HTML {
	return elem.Section(class("side"), flag("hidden", !isShown), ariaLabel("Side view"),
		canvas(canvasModel{id: "side", label: "The jump from the side, and its charge"}),
	)
}

// zoomButtons scale the stage.
func zoomButtons(s *stage.Stage) *vecty.HTML {
	const step = 1.4
	c := &controls{}
	return c.listenOn(elem.Div(class("zoom"),
		c.iconButton("zoom-in", "+", "Zoom in", func() { s.ZoomBy(step) }),
		c.iconButton("zoom-out", "−", "Zoom out", func() { s.ZoomBy(1 / step) }),
	))
}
