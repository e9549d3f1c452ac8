package panel

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// scene is the stage, with its zoom.
func scene(m model.Scene, work *workspace.Workspace) *vecty.HTML {
	return elem.Section(class("scene"), classIf(m.Pointed, "pointed"), ariaLabel("Stage"),
		display(canvas, canvasModel{id: "stage", label: "The stage, seen from above. The panels give its numbers.", isFocusable: true}),
		view(zoomButtons, m.Zoom, work),
	)
}

// sideView is a section of the column. Its button keeps it open.
func sideView(m model.Side, work *workspace.Workspace) *vecty.HTML {
	c := &controls{}
	return c.listenOn(elem.Section(class("side"), classIf(m.IsShown, "open"), ariaLabel("Side view"),
		c.button("launch", "Side view and launch cap", work.Stage.ToggleLaunch,
			pressed(m.IsAsked), hint("Show them always, and not only in a jump"),
		),
		canvas(canvasModel{id: "side", label: "The jump from the side, and its charge"}),
	))
}

// zoomButtons scale the stage, and overlay its views.
func zoomButtons(m model.Zoom, work *workspace.Workspace) *vecty.HTML {
	const step = 1.4
	c := &controls{}
	s := work.Stage
	return c.listenOn(elem.Div(class("zoom"),
		c.button("overlay", "Overlay", s.ToggleOverlay,
			pressed(m.Overlaid), flag("hidden", !m.HasSeveralViews), hint("Show all the copies in one view"),
		),
		c.iconButton("zoom-in", "+", "Zoom in", func() { s.ZoomBy(step) }),
		c.iconButton("zoom-out", "−", "Zoom out", func() { s.ZoomBy(1 / step) }),
	))
}
