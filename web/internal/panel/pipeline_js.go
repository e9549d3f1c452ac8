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

// value is a number or a name that explains itself when clicked. It says what the comparison has, and what was expected.
// Values change in most ticks, and Vecty renews a component's listeners in each render, so package web listens for them all.
// One that is left out keeps its place in a grid.
func value(m model.Value) *vecty.HTML {
	if m.Path == "" {
		return elem.Span()
	}
	button := content{named(m.Path), attribute(ValueAttribute, m.Path), term(m.Term), class("value"), vecty.Text(m.Text)}
	if m.IsFaint {
		button = append(button, class("muted"))
	}
	if m.Ghost != "" {
		button = append(button, class("differs"), elem.Small(vecty.Text("≠ "+m.Ghost)))
	}
	if m.Expected != "" {
		button = append(button, class("fails"), elem.Small(class("expected"), vecty.Text("expected "+m.Expected)))
	}
	return elem.Button(button...)
}

// failureLine shows a failing value that has no other place in its panel.
func failureLine(m model.Value) *vecty.HTML {
	if m.Path == "" {
		return elem.Div()
	}
	return row(class("failing"), code(m.Path), value(m))
}

// rolesRow chooses whose numbers the panels show. It is hidden while there is only the player.
func rolesRow(m model.Roles, work *workspace.Workspace) *vecty.HTML {
	c := &controls{}
	option := func(name, label string, role sim.Role) *vecty.HTML {
		return c.button(name, label, func() { work.Layout.ShowRole(role) },
			pressed(role == m.Shown), classIf(m.HasFailure && role == m.Failing, "fails"),
		)
	}
	return c.listenOn(elem.Section(region("roles", "Whose numbers", false), flag("hidden", !m.HasObserver && !m.HasServerCopy),
		muted("Numbers of"),
		option("role-mover", "Player", sim.Mover),
		shownIf(m.HasServerCopy, option("role-server", "Server", sim.ServerCopy)),
		shownIf(m.HasObserver, option("role-observer", "Other player", sim.Remote)),
		shownIf(m.Shown == sim.ServerCopy, elem.Small(vecty.Text("ACE's copy: read from its source, not run"))),
	))
}

// holdKeyPanel shows whether the character walks or runs, and how fast.
func holdKeyPanel(m model.HoldKey) *vecty.HTML {
	return elem.Section(region("hold-key", "Hold key", m.Pointed),
		heading("1", "Hold key", "hold key",
			holdKeyChips(m.Key),
			elem.Small(class("reason"), muted(m.Reason), muted(m.OwnKeys)),
			vecty.Text("run rate"),
			value(m.RunRate),
		),
		shownIf(m.Stamina.Path != "", row(class("stamina"), muted("stamina"), meter(m.StaminaPercent), value(m.Stamina))),
		display(failureLine, m.Failure),
	)
}

func holdKeyChips(current motion.HoldKey) *vecty.HTML {
	const path = "raw.hold_key"
	chips := content{class("chips"), named(path), term("hold key"), attribute(ValueAttribute, path)}
	for _, key := range []motion.HoldKey{motion.KeyNone, motion.KeyRun} {
		isOn := key == current
		chips = append(chips, elem.Span(
			class("chip"), classIf(isOn, "on"),
			attribute("aria-current", strconv.FormatBool(isOn)),
			vecty.Text(key.String()),
		))
	}
	return elem.Button(chips...)
}

// statesPanel shows the raw state beside the interpreted one.
func statesPanel(m model.States, work *workspace.Workspace) *vecty.HTML {
	grid := content{class("states"), classIf(m.Heading.All.IsOn, "all")}
	for _, channel := range m.Channels {
		grid = append(grid, display(channelRow, channel))
	}
	return elem.Section(region("states", "Raw and interpreted state", m.Pointed),
		view(statesHeading, m.Heading, work),
		elem.Div(grid...),
		display(failureLine, m.Failure),
	)
}

// statesHeading has the stance, and the flags that are up.
func statesHeading(m model.StatesHeading, work *workspace.Workspace) *vecty.HTML {
	c := &controls{}
	all := c.button("all-values", "all", work.Layout.ToggleAllValues, class("all-values"), pressed(m.All.IsOn),
		hint("Show every value of the states and the velocities"),
	)
	return c.listenOn(heading("2", "Raw → interpreted", "interpreted state",
		shownIf(m.Autorun, badge("autorun", "autorun")),
		shownIf(m.LongJump, badge("long jump", "standing_longjump")),
		shownIf(m.ServerControlled, badge("server", "server …")),
		value(m.Style),
		shownIf(m.All.IsOffered, all),
	))
}

func badge(label, termName string) *vecty.HTML {
	return elem.Span(class("flag"), term(termName), vecty.Text(label))
}

// channelRow shows one channel in both states.
func channelRow(m model.ChannelRow) *vecty.HTML {
	name := elem.Span(class(m.Name), vecty.Text(m.Name))
	raw := elem.Span(class("raw"), value(m.Raw.Command), optionalValue(m.Raw.Speed), optionalValue(m.HoldKey))
	if m.Interp.Command.Path == "" {
		return elem.Div(name, raw)
	}
	return elem.Div(name, raw, muted("→"), value(m.Interp.Command), value(m.Interp.Speed))
}

func optionalValue(m model.Value) *vecty.HTML {
	if m.Path == "" {
		return nil
	}
	return value(m)
}

// velocityPanel shows the three velocities.
func velocityPanel(m model.Velocity) *vecty.HTML {
	rows := content{class("velocities")}
	for _, velocity := range m.Rows {
		rows = append(rows, display(velocityRow, velocity))
	}
	return elem.Section(region("velocity", "Velocity", m.Pointed),
		display(velocityHeading, "m/s"),
		elem.Div(rows...),
		display(failureLine, m.Failure),
	)
}

// velocityHeading names the panel and its columns. A part that no column names has its axis after it, by the stylesheet.
func velocityHeading(unit string) *vecty.HTML {
	return heading("4", "Velocity", "ground_velocity", muted(unit), muted("right"), muted("ahead"), muted("speed"))
}

// velocityRow shows one velocity: its parts, and its speed.
func velocityRow(m model.VelocityRow) *vecty.HTML {
	return elem.Div(class(m.Ink), classIf(m.IsWorldFrame, "world"),
		display(velocityLabel, m.VelocityLabel),
		display(value, m.Z),
		display(value, m.X),
		display(value, m.Y),
		display(value, m.Speed),
	)
}

func velocityLabel(m model.VelocityLabel) *vecty.HTML {
	return elem.Span(term(m.Term), vecty.Text(m.Name+" "), muted(m.Source))
}
