package panel

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// tracks is the timeline, with its buttons and its clock.
type tracks struct {
	vecty.Core
	Model model.Tracks         `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (t *tracks) Copy() vecty.Component { return &tracks{Model: t.Model} }

func (t *tracks) SkipRender(prev vecty.Component) bool {
	return t.Model == prev.(*tracks).Model
}

func (t *tracks) Render() vecty.ComponentOrHTML {
	clock := t.Model.Clock
	return elem.Section(class("tracks"), classIf(t.Model.Pointed, "pointed"), ariaLabel("Timeline"),
		elem.Div(class("transport"),
			&transport{Model: t.Model.Transport, Work: t.Work},
			elem.Paragraph(class("clock"),
				elem.Span(class("lamp", string(clock.State)), hint(string(clock.State))),
				vecty.Text(clock.Time),
			),
		),
		canvas("timeline", "The timeline. Drag to rewind; press a movement key to take over from there."),
	)
}
