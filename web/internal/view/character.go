package view

import (
	"strconv"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/ui"
)

// sliders gives the settings that have one its step. Each has the hundred steps
// of a plain range input, because Vecty may set a value before its limits.
var sliders = map[sim.Setting]float64{sim.RunSkill: 10, sim.JumpSkill: 10, sim.Burden: 0.025, sim.Lag: 10}

func slider(name, value string, step float64, set func(string)) *ui.Node {
	x, _ := strconv.ParseFloat(value, 64) // these settings are always numbers
	return ui.El("input").On(name, func(position string) {
		steps, _ := strconv.ParseFloat(position, 64)
		set(strconv.FormatFloat(steps*step, 'f', -1, 32))
	}).With("type", "range").With("value", viz.Fixed(x/step, 0)).With("aria-valuetext", value)
}

var settingLabels = map[sim.Setting]string{
	sim.RunSkill: "Run skill", sim.JumpSkill: "Jump skill", sim.RunRate: "Run rate override", sim.Burden: "Burden (1 is full)",
	sim.Stamina: "Stamina", sim.RunByDefault: "Run by default", sim.EdgeSlide: "Held at ledges", sim.Lag: "Observer's lag (ms)",
	sim.Stance: "Starting stance", sim.Terrain: "Terrain", sim.Observer: "Observer", sim.Relay: "Relay",
}

func (v *View) character() *ui.Node {
	form, now := ui.El("div.form"), v.Deck.World().Settings()
	for _, setting := range sim.AllSettings() {
		name, value, label := "set-"+setting.String(), now.Get(setting).Value(), settingLabels[setting]
		set := func(text string) { v.SetText(setting, text) }
		if setting == sim.Stance {
			form.Add(ui.Say("p.muted", "Those above apply from the playhead on. Those below replay the whole run."))
		}
		control := choice(name, value, setting.Words(), set)
		if setting.Numeric() {
			control = textField(name, value, set).With("inputmode", "decimal")
		}
		row := ui.El("div.row", labelled(label, control))
		if step, ok := sliders[setting]; ok {
			row.Add(slider(name+"-slider", value, step, set).With("aria-label", label+" slider"))
		}
		form.Add(row)
	}
	return form
}
