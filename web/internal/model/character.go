package model

import (
	"math"
	"strconv"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
)

// SettingRow is one line of the character menu.
type SettingRow struct {
	Setting sim.Setting
	Label   string
	Value   string
	Remark  string
	Options []string // to choose from; empty if the value is typed

	// A slider has the hundred steps of a plain range input, because Vecty may set a value before its limits.
	SliderStep     float64 // 0 if there is no slider
	SliderPosition string
}

var settingLabels = map[sim.Setting]string{
	sim.RunSkill:     "Run skill",
	sim.JumpSkill:    "Jump skill",
	sim.RunRate:      "Run rate override",
	sim.Burden:       "Burden (1 is full)",
	sim.Stamina:      "Stamina",
	sim.RunByDefault: "Run by default",
	sim.EdgeSlide:    "Held at ledges",
	sim.Lag:          "Lag (ms)",
	sim.Stance:       "Starting stance",
	sim.Terrain:      "Terrain",
	sim.Observer:     "Observer",
	sim.Relay:        "Relay",
	sim.CopyMethod:   "Server's own copy",
}

var sliderSteps = map[sim.Setting]float64{
	sim.RunSkill:  10,
	sim.JumpSkill: 10,
	sim.Burden:    0.025,
	sim.Lag:       10,
}

func settingRows(settings sim.Settings) []SettingRow {
	var rows []SettingRow
	for _, setting := range sim.AllSettings() {
		row := SettingRow{
			Setting:    setting,
			Label:      settingLabels[setting],
			Value:      settings.Get(setting).Value(),
			SliderStep: sliderSteps[setting],
		}
		if _, overridden := settings.RunRateOverride(); overridden && setting == sim.RunSkill {
			row.Remark = "This has no effect while there is a run rate override. Empty that field to remove it."
		}
		if !setting.Numeric() {
			row.Options = setting.Words()
		}
		rows = append(rows, row.Showing(row.Value))
	}
	return rows
}

// Showing is the row with some text in its field. The slider follows the text, if that is a number.
func (r SettingRow) Showing(text string) SettingRow {
	const lastPosition = 100
	r.Value = text
	number, err := strconv.ParseFloat(text, 64)
	if r.SliderStep > 0 && err == nil && !math.IsNaN(number) {
		r.SliderPosition = viz.Fixed(min(max(number/r.SliderStep, 0), lastPosition), 0)
	}
	return r
}

// ValueAt is the value that a position of the slider stands for.
func (r SettingRow) ValueAt(position string) string {
	steps, _ := strconv.ParseFloat(position, 64) // a range input always holds a number
	return strconv.FormatFloat(steps*r.SliderStep, 'f', -1, 32)
}
