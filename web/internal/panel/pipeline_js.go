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
			holdKeyChips(c, m, work),
			muted("run rate"),
			c.value(m.RunRate, work),
			stamina(c, m, work),
			roleSwitch(c, m, work),
		),
		elem.Paragraph(channels...),
	))
}

func holdKeyChips(c *controls, m model.HoldKey, work *workspace.Workspace) *vecty.HTML {
	const path = "raw.hold_key"
	chips := content{class("chips"), named(path), term("hold key"), c.click(func() { work.Inspector.PickValue(path) })}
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

func stamina(c *controls, m model.HoldKey, work *workspace.Workspace) *vecty.HTML {
	if !m.HasStamina {
		return nil
	}
	return elem.Span(class("row"), muted("stamina"), c.value(m.Stamina, work), meter(m.StaminaPercent))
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
func statesPanel(m model.States, work *workspace.Workspace) *vecty.HTML {
	grid := content{class("states")}
	for _, channel := range m.Channels {
		grid = append(grid, view(channelRow, channel, work))
	}
	return elem.Section(region("states", "Raw and interpreted state", m.Pointed),
		view(statesHeading, m.Heading, work),
		elem.Div(grid...),
	)
}

// statesHeading has the stance, and the flags that are up.
func statesHeading(m model.StatesHeading, work *workspace.Workspace) *vecty.HTML {
	c := &controls{}
	return c.listenOn(heading("2", "Raw → interpreted", "interpreted state",
		shownIf(m.Autorun, badge("autorun", "autorun")),
		shownIf(m.LongJump, badge("long jump", "standing_longjump")),
		shownIf(m.ServerControlled, badge("server", "server …")),
		c.value(m.Style, work),
	))
}

func badge(label, termName string) *vecty.HTML {
	return elem.Span(class("flag"), term(termName), vecty.Text(label))
}

// channelRow shows one channel in both states.
func channelRow(m model.ChannelRow, work *workspace.Workspace) *vecty.HTML {
	c := &controls{}
	raw, interp := m.Raw, m.Interp
	return c.listenOn(elem.Div(
		elem.Span(class(m.Name), vecty.Text(m.Name)),
		c.value(raw.Command, work, classIf(raw.Idle, "muted")),
		c.value(raw.Speed, work, classIf(raw.Idle, "muted"), class("number")),
		muted("→"),
		c.value(interp.Command, work, classIf(interp.Idle, "muted")),
		c.value(interp.Speed, work, classIf(interp.Idle, "muted"), class("number")),
	))
}

// velocityPanel shows the three velocities.
func velocityPanel(m model.Velocity, work *workspace.Workspace) *vecty.HTML {
	first := m.Rows[0].Axes
	axes := first
	rows := content{class("velocities")}
	for _, velocity := range m.Rows {
		if velocity.Axes != axes {
			axes = velocity.Axes
			rows = append(rows, display(velocityAxes, axes))
		}
		rows = append(rows, view(velocityRow, velocity, work))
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
func velocityRow(m model.VelocityRow, work *workspace.Workspace) *vecty.HTML {
	c := &controls{}
	cells := content{
		class(m.Ink),
		elem.Span(term(m.Term), vecty.Text(m.Name+" "), muted(m.Source)),
	}
	for _, cell := range m.Cells {
		cells = append(cells, c.value(cell, work, class("number")))
	}
	return c.listenOn(elem.Div(cells...))
}
