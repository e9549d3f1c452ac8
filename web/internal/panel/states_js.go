package panel

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// statesPanel shows the raw state beside the interpreted one.
type statesPanel struct {
	vecty.Core
	Model model.States         `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (s *statesPanel) Copy() vecty.Component { return &statesPanel{Model: s.Model} }

func (s *statesPanel) SkipRender(prev vecty.Component) bool {
	return s.Model == prev.(*statesPanel).Model
}

func (s *statesPanel) Render() vecty.ComponentOrHTML {
	grid := content{class("states")}
	for _, channel := range s.Model.Channels {
		grid = append(grid, &channelRow{Model: channel, Work: s.Work})
	}
	return elem.Section(region("states", "Raw and interpreted state", s.Model.Pointed),
		&statesHeading{Model: s.Model.Heading, Work: s.Work},
		elem.Div(grid...),
	)
}

// statesHeading has the stance, and the flags that are up.
type statesHeading struct {
	vecty.Core
	Model model.StatesHeading  `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (s *statesHeading) Copy() vecty.Component { return &statesHeading{Model: s.Model} }

func (s *statesHeading) SkipRender(prev vecty.Component) bool {
	return s.Model == prev.(*statesHeading).Model
}

func (s *statesHeading) Render() vecty.ComponentOrHTML {
	c := &controls{}
	return c.listenOn(heading("2", "Raw → interpreted", "interpreted state",
		shownIf(s.Model.Autorun, badge("autorun", "autorun")),
		shownIf(s.Model.LongJump, badge("long jump", "standing_longjump")),
		shownIf(s.Model.ServerControlled, badge("server", "server …")),
		c.value(s.Model.Style, s.Work),
	))
}

func badge(label, termName string) *vecty.HTML {
	return elem.Span(class("flag"), term(termName), vecty.Text(label))
}

// channelRow shows one channel in both states.
type channelRow struct {
	vecty.Core
	Model model.ChannelRow     `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (r *channelRow) Copy() vecty.Component { return &channelRow{Model: r.Model} }

func (r *channelRow) SkipRender(prev vecty.Component) bool {
	return r.Model == prev.(*channelRow).Model
}

func (r *channelRow) Render() vecty.ComponentOrHTML {
	c := &controls{}
	raw, interp := r.Model.Raw, r.Model.Interp
	return c.listenOn(elem.Div(
		elem.Span(class(r.Model.Name), vecty.Text(r.Model.Name)),
		c.value(raw.Command, r.Work, classIf(raw.Idle, "muted")),
		c.value(raw.Speed, r.Work, classIf(raw.Idle, "muted"), class("number")),
		muted("→"),
		c.value(interp.Command, r.Work, classIf(interp.Idle, "muted")),
		c.value(interp.Speed, r.Work, classIf(interp.Idle, "muted"), class("number")),
	))
}
