package panel

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/stage"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// scene is the stage, with all that lies over it.
type scene struct {
	vecty.Core
	Model model.Scene          `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (s *scene) Copy() vecty.Component { return &scene{Model: s.Model} }

func (s *scene) SkipRender(prev vecty.Component) bool {
	return s.Model == prev.(*scene).Model
}

func (s *scene) Render() vecty.ComponentOrHTML {
	return elem.Section(class("scene"), classIf(s.Model.Pointed, "pointed"), ariaLabel("Stage"),
		canvas("stage", "The stage, seen from above. The panels give its numbers.", attribute("tabindex", "0")),
		&messages{Model: s.Model.Messages, Work: s.Work},
		&zoomButtons{Stage: s.Work.Stage},
		elem.Div(class("dock"),
			&keypad{Model: s.Model.Keypad},
			&actionBar{Model: s.Model.Actions, Work: s.Work},
			canvas("side", "The jump from the side, and its charge"),
		),
	)
}

// zoomButtons scale the stage.
type zoomButtons struct {
	vecty.Core
	Stage *stage.Stage `vecty:"prop"`
}

func (z *zoomButtons) Copy() vecty.Component { return &zoomButtons{} }

func (z *zoomButtons) SkipRender(vecty.Component) bool { return true }

func (z *zoomButtons) Render() vecty.ComponentOrHTML {
	const step = 1.4
	c := &controls{}
	return c.listenOn(elem.Div(class("zoom"),
		c.iconButton("zoom-in", "+", "Zoom in", func() { z.Stage.ZoomBy(step) }),
		c.iconButton("zoom-out", "−", "Zoom out", func() { z.Stage.ZoomBy(1 / step) }),
	))
}
