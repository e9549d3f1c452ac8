package panel

import (
	"github.com/hexops/vecty"

	"github.com/acmotion/motionlab/web/internal/workspace"
)

// view draws a model, and skips the render while the model is unchanged.
// Vecty matches components by their place, so two that can take the same place need models of different types.
func view[M comparable](draw func(M, *workspace.Workspace) *vecty.HTML, m M, work *workspace.Workspace) *component {
	return &component{Drawing: drawing{model: m, draw: func() *vecty.HTML { return draw(m, work) }}}
}

// display is view for a function that does not need the workspace.
func display[M comparable](draw func(M) *vecty.HTML, m M) *component {
	return &component{Drawing: drawing{model: m, draw: func() *vecty.HTML { return draw(m) }}}
}

// component is not generic, because each instantiation would add its methods and type to the download.
type component struct {
	vecty.Core
	Drawing drawing `vecty:"prop"` // one field, because Vecty reads each field's tag in every render
}

type drawing struct {
	model any
	draw  func() *vecty.HTML
}

func (c *component) Copy() vecty.Component { return &component{Drawing: c.Drawing} }

func (c *component) SkipRender(prev vecty.Component) bool {
	return c.Drawing.model == prev.(*component).Drawing.model
}

func (c *component) Render() vecty.ComponentOrHTML { return c.Drawing.draw() }
