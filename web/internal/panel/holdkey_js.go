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
type holdKeyPanel struct {
	vecty.Core
	Model model.HoldKey        `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (h *holdKeyPanel) Copy() vecty.Component { return &holdKeyPanel{Model: h.Model} }

func (h *holdKeyPanel) SkipRender(prev vecty.Component) bool {
	return h.Model == prev.(*holdKeyPanel).Model
}

func (h *holdKeyPanel) Render() vecty.ComponentOrHTML {
	c := &controls{}
	m := h.Model
	channels := content{class("channels")}
	for i, name := range model.Channels {
		channels = append(channels, elem.Span(elem.Span(class(name), vecty.Text(name)), vecty.Text(" "+m.Channels[i])))
	}
	return c.listenOn(elem.Section(region("hold-key", "Hold key", m.Pointed),
		heading("1", "Hold key", "hold key", vecty.Text(m.Reason)),
		row(
			h.chips(c),
			muted("run rate"),
			c.value(m.RunRate, h.Work),
			h.stamina(c),
			h.roleSwitch(c),
		),
		elem.Paragraph(channels...),
	))
}

func (h *holdKeyPanel) chips(c *controls) *vecty.HTML {
	const path = "raw.hold_key"
	chips := content{class("chips"), named(path), term("hold key"), c.click(func() { h.Work.Inspector.PickValue(path) })}
	for _, key := range []motion.HoldKey{motion.KeyNone, motion.KeyRun} {
		isOn := key == h.Model.Key
		chips = append(chips, elem.Span(
			class("chip"), classIf(isOn, "on"),
			attribute("aria-current", strconv.FormatBool(isOn)),
			vecty.Text(key.String()),
		))
	}
	return elem.Button(chips...)
}

func (h *holdKeyPanel) stamina(c *controls) *vecty.HTML {
	if !h.Model.HasStamina {
		return nil
	}
	return elem.Span(class("row"), muted("stamina"), c.value(h.Model.Stamina, h.Work), meter(h.Model.StaminaPercent))
}

func (h *holdKeyPanel) roleSwitch(c *controls) *vecty.HTML {
	if !h.Model.HasObserver && !h.Model.HasServerCopy {
		return nil
	}
	option := func(name, label string, role sim.Role) *vecty.HTML {
		return c.button(name, label, func() { h.Work.Layout.ShowRole(role) }, pressed(role == h.Model.Role))
	}
	return elem.Span(class("switch"),
		option("role-mover", "Mover", sim.Mover),
		shownIf(h.Model.HasServerCopy, option("role-server", "Server", sim.ServerCopy)),
		shownIf(h.Model.HasObserver, option("role-observer", "Observer", sim.Remote)),
	)
}
