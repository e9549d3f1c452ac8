package panel

import (
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// holdKeyPanel shows whether the character walks or runs, and how fast.
func holdKeyPanel(m model.HoldKey, work *workspace.Workspace) *vecty.HTML {
	c := &controls{}
	channels := content{class("channels")}
	for i, name := range model.Channels {
		channels = append(channels, elem.Span(elem.Span(class(name), vecty.Text(name)), vecty.Text(" "+m.Channels[i])))
	}
	return c.listenOn(elem.Section(region("hold-key", "Hold key", m.Pointed),
		heading("1", "Hold key", "hold key", vecty.Text(m.Reason)),
		row(
			holdKeyChips(m),
			muted("run rate"),
			value(m.RunRate),
			stamina(m),
			roleSwitch(c, m, work),
		),
		elem.Paragraph(channels...),
	))
}

func holdKeyChips(m model.HoldKey) *vecty.HTML {
	const path = "raw.hold_key"
	chips := content{class("chips"), named(path), term("hold key"), attribute(ValueAttribute, path)}
	for _, key := range []motion.HoldKey{motion.KeyNone, motion.KeyRun} {
		isOn := key == m.Key
		chips = append(chips, elem.Span(
			class("chip"), classIf(isOn, "on"),
			attribute("aria-current", strconv.FormatBool(isOn)),
			vecty.Text(key.String()),
		))
	}
	return elem.Button(chips...)
}

func stamina(m model.HoldKey) *vecty.HTML {
	if !m.HasStamina {
		return nil
	}
	return elem.Span(class("row"), muted("stamina"), value(m.Stamina), meter(m.StaminaPercent))
}

func roleSwitch(c *controls, m model.HoldKey, work *workspace.Workspace) *vecty.HTML {
	if !m.HasObserver && !m.HasServerCopy {
		return nil
	}
	option := func(name, label string, role sim.Role) *vecty.HTML {
		return c.button(name, label, func() { work.Layout.ShowRole(role) }, pressed(role == m.Role))
	}
	return elem.Span(class("switch"),
		option("role-mover", "Mover", sim.Mover),
		shownIf(m.HasServerCopy, option("role-server", "Server", sim.ServerCopy)),
		shownIf(m.HasObserver, option("role-observer", "Observer", sim.Remote)),
	)
}

// statesPanel shows the raw state beside the interpreted one.
func statesPanel(m model.States) *vecty.HTML {
	grid := content{class("states")}
	for _, channel := range m.Channels {
		grid = append(grid, display(channelRow, channel))
	}
	return elem.Section(region("states", "Raw and interpreted state", m.Pointed),
		display(statesHeading, m.Heading),
		elem.Div(grid...),
	)
}

// statesHeading has the stance, and the flags that are up.
func statesHeading(m model.StatesHeading) *vecty.HTML {
	return heading("2", "Raw → interpreted", "interpreted state",
		shownIf(m.Autorun, badge("autorun", "autorun")),
		shownIf(m.LongJump, badge("long jump", "standing_longjump")),
		shownIf(m.ServerControlled, badge("server", "server …")),
		value(m.Style),
	)
}

func badge(label, termName string) *vecty.HTML {
	return elem.Span(class("flag"), term(termName), vecty.Text(label))
}

// channelRow shows one channel in both states.
func channelRow(m model.ChannelRow) *vecty.HTML {
	return elem.Div(
		elem.Span(class(m.Name), vecty.Text(m.Name)),
		display(valueButton, valueModel{Value: m.Raw.Command, isMuted: m.Raw.Idle}),
		display(valueButton, valueModel{Value: m.Raw.Speed, isMuted: m.Raw.Idle, isNumber: true}),
		display(muted, "→"),
		display(valueButton, valueModel{Value: m.Interp.Command, isMuted: m.Interp.Idle}),
		display(valueButton, valueModel{Value: m.Interp.Speed, isMuted: m.Interp.Idle, isNumber: true}),
	)
}

// velocityPanel shows the three velocities.
func velocityPanel(m model.Velocity) *vecty.HTML {
	first := m.Rows[0].Axes
	axes := first
	rows := content{class("velocities")}
	for _, velocity := range m.Rows {
		if velocity.Axes != axes {
			axes = velocity.Axes
			rows = append(rows, display(velocityAxes, axes))
		}
		rows = append(rows, display(velocityRow, velocity))
	}
	return elem.Section(region("velocity", "Velocity", m.Pointed),
		display(velocityHeading, first),
		elem.Div(rows...),
	)
}

func columnHeads(unit string, axes model.Axes) content {
	var heads content
	for _, name := range []string{unit, axes[0], axes[1], axes[2], "speed"} {
		heads = append(heads, elem.Span(class("columns"), vecty.Text(name)))
	}
	return heads
}

// velocityHeading names the panel, and the columns of its first rows. It never changes.
func velocityHeading(m model.Axes) *vecty.HTML {
	return heading("4", "Velocity", "ground_velocity", columnHeads("m/s", m)...)
}

// velocityAxes names the columns again, above a velocity that is in another frame. It never changes.
func velocityAxes(m model.Axes) *vecty.HTML {
	return elem.Div(append(columnHeads("", m), class("axes", "muted"))...)
}

// velocityRow shows one velocity: its three parts, and its speed.
func velocityRow(m model.VelocityRow) *vecty.HTML {
	cells := content{class(m.Ink), display(velocityLabel, m.VelocityLabel)}
	for _, cell := range m.Cells {
		cells = append(cells, display(valueButton, valueModel{Value: cell, isNumber: true}))
	}
	return elem.Div(cells...)
}

func velocityLabel(m model.VelocityLabel) *vecty.HTML {
	return elem.Span(term(m.Term), vecty.Text(m.Name+" "), muted(m.Source))
}
