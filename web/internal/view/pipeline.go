package view

import (
	"cmp"
	"strconv"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/ui"
)

var fields = map[[2]string]*field.Field{}

// fieldOf is a field of the actor that the panels show.
func (v *View) fieldOf(path string) *field.Field {
	key := [2]string{either(v.Role == sim.Remote, "observer.", ""), path}
	if fields[key] == nil {
		fields[key] = field.Must(key[0] + path)
	}
	return fields[key]
}

func shown(value field.Value, decimals int) string {
	if value.Kind == field.Real {
		return viz.Fixed(value.Number, decimals)
	}
	return value.String()
}

// value is a number or a name that can be clicked. Where the ghost's differs, it says so.
func (v *View) value(path string, decimals int, glossary string) *ui.Node {
	f := v.fieldOf(path)
	text := shown(f.Of(v.world), decimals)
	n := ui.Say("button.value", text).On(path, func(string) { v.PickValue(f) })
	if theirs := v.theirs(f, decimals); theirs != text && theirs != "" {
		n.Class(true, "differs").Add(ui.Say("small", "≠ "+theirs))
	}
	return term(n, cmp.Or(glossary, text))
}

// theirs is the ghost's value, or "" without a ghost.
func (v *View) theirs(f *field.Field, decimals int) string {
	if v.ghost == nil {
		return ""
	}
	return shown(f.Of(v.ghost), decimals)
}

func heading(number, title, glossary string, aside ...*ui.Node) *ui.Node {
	return ui.El("div.heading", term(ui.El("h2", ui.Say("span.muted", number), ui.Text(title)), glossary), ui.El("span.aside", aside...))
}

var channels = [3]string{"forward", "sidestep", "turn"}

func (v *View) holdKey() *ui.Node {
	raw, stamina := &v.frame.Raw, v.frame.Stamina
	chip := func(key motion.HoldKey) *ui.Node {
		return ui.Say("span.chip", key.String()).Class(raw.HoldKey == key, "on").With("aria-current", strconv.FormatBool(raw.HoldKey == key))
	}
	keys := ui.El("button.chips", chip(motion.KeyNone), chip(motion.KeyRun)).On("raw.hold_key", func(string) { v.PickValue(v.fieldOf("raw.hold_key")) })
	perChannel := ui.El("p.channels")
	for i, own := range [3]motion.HoldKey{raw.ForwardHoldKey, raw.SidestepHoldKey, raw.TurnHoldKey} {
		perChannel.Add(ui.El("span", ui.Say("span."+channels[i], channels[i]), ui.Text(either(own == motion.KeyInvalid, " inherits", " has its own: "+own.String()))))
	}
	return v.panel("section", "hold-key", "Hold key",
		heading("1", "Hold key", "hold key", ui.Text(v.holdKeyReason())),
		ui.El("div.row", term(keys, "hold key"), ui.Say("span.muted", "run rate"), v.value("run_rate", 3, "run_rate"),
			when(stamina != sim.Unlimited, func() *ui.Node {
				full, _ := strconv.ParseFloat(v.Scenario().Settings.Get(sim.Stamina).Value(), 32)
				return ui.El("span.row", ui.Say("span.muted", "stamina"), v.value("stamina", 0, "stamina"), meter(float32(stamina)/max(float32(full), float32(stamina), 100)))
			}),
			when(v.world.Observer != nil, func() *ui.Node {
				return ui.El("span.switch",
					pressed(button("role-mover", "Mover", func() { v.Role = sim.Mover }), v.Role == sim.Mover),
					pressed(button("role-observer", "Observer", func() { v.Role = sim.Remote }), v.Role == sim.Remote))
			})),
		perChannel)
}

func (v *View) holdKeyReason() string {
	if v.Role == sim.Remote {
		return "a remote is never told the hold key"
	}
	runs := v.Deck.World().Settings().Get(sim.RunByDefault).Value() == "on"
	return either(runs, "run", "walk") + " by default · Shift is " + either(v.held.Has(sim.Shift), "down", "up")
}

func (v *View) states() *ui.Node {
	grid := ui.El("div.states")
	for i, channel := range channels {
		side := func(state string, command motion.Command, glossary string) []*ui.Node {
			return []*ui.Node{v.value(state+channel, 0, "").Class(command == motion.NoCommand, "muted"),
				v.value(state+channel+"_speed", 3, glossary).Class(true, "number").Class(command == motion.NoCommand, "muted")}
		}
		raw, interp := &v.frame.Raw, &v.frame.Interp
		grid.Add(ui.El("div", ui.Say("span."+channel, channel)).
			Add(side("raw.", [3]motion.Command{raw.Forward, raw.Sidestep, raw.Turn}[i], "raw state")...).Add(ui.Say("span.muted", "→")).
			Add(side("interp.", [3]motion.Command{interp.Forward, interp.Sidestep, interp.Turn}[i], "interpreted state")...))
	}
	flag := func(on bool, text, glossary string) *ui.Node {
		return when(on, func() *ui.Node { return term(ui.Say("span.flag", text), glossary) })
	}
	return v.panel("section", "states", "Raw and interpreted state",
		heading("2", "Raw → interpreted", "interpreted state",
			flag(v.frame.Autorun, "autorun", "autorun"), flag(v.frame.StandingLongJump, "long jump", "standing_longjump"),
			flag(v.detail.ServerControlled && v.Role == sim.Mover, "server", "server …"), v.value("interp.style", 0, "")),
		grid)
}
