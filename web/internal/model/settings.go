package model

import (
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
)

// SettingGroup is some settings that are shown together.
type SettingGroup int

// The groups. The first has a menu to itself, and the rest are in the World menu.
const (
	CharacterGroup SettingGroup = iota
	TerrainGroup
	ServerGroup
	WatcherGroup
)

// settingShown is how the page presents a setting.
type settingShown struct {
	group      SettingGroup
	label      string
	summary    string  // a format for its value in the header
	sliderStep float64 // 0 if it has no slider
}

var settingsShown = [...]settingShown{
	sim.RunSkill:     {CharacterGroup, "Run skill", "Run %s", 10},
	sim.JumpSkill:    {CharacterGroup, "Jump skill", "Jump %s", 10},
	sim.RunRate:      {CharacterGroup, "Run rate override", "rate fixed at %s", 0},
	sim.Burden:       {CharacterGroup, "Burden (1 is full)", "burden %s", 0.025},
	sim.Stamina:      {CharacterGroup, "Stamina", "stamina %s", 0},
	sim.RunByDefault: {CharacterGroup, "Run by default", "run by default %s", 0},
	sim.Stance:       {CharacterGroup, "Starting stance", "starts in %s", 0},
	sim.Terrain:      {TerrainGroup, "Terrain", "%s", 0},
	sim.EdgeSlide:    {TerrainGroup, "Held at ledges", "held at ledges %s", 0},
	sim.Relay:        {ServerGroup, "Server's relay", "%s relay", 0},
	sim.CopyMethod:   {ServerGroup, "Server's copy", "%s server copy", 0},
	sim.Lag:          {WatcherGroup, "Lag (ms)", "lag %s ms", 10},
	sim.Observer:     {WatcherGroup, "Watcher", "watcher %s", 0},
}

// SettingRow is one line of the Character or the World menu.
type SettingRow struct {
	Setting sim.Setting
	Group   SettingGroup
	Label   string
	Value   string
	Remark  string
	Options []string // to choose from; empty if the value is typed

	// A slider has the hundred steps of a plain range input, because Vecty may set a value before its limits.
	SliderStep     float64 // 0 if there is no slider
	SliderPosition string
}

func settingRows(settings sim.Settings) []SettingRow {
	var rows []SettingRow
	for _, setting := range sim.AllSettings() {
		shown := settingsShown[setting]
		row := SettingRow{
			Setting:    setting,
			Group:      shown.group,
			Label:      shown.label,
			Value:      settings.Get(setting).Value(),
			SliderStep: shown.sliderStep,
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

// Slopes are the gradients that the World menu offers, as the rise per metre east and north.
var Slopes = []mgl32.Vec2{{0, 0}, {0, 0.3}, {0, 0.6}, {0, 0.9}, {0.6, 0}, {0, -0.3}, {0, -0.6}}

// SlopeRow is the World menu's choice of a slope.
type SlopeRow struct {
	Value   string
	Options []string // one for each of Slopes, and then the present slope if it is another
}

func slopeRow(world *sim.World) SlopeRow {
	east, north := world.Gradient()
	row := SlopeRow{Value: viz.SlopeText(mgl32.Vec2{float32(east), float32(north)})}
	for _, gradient := range Slopes {
		row.Options = append(row.Options, viz.SlopeText(gradient))
	}
	if !slices.Contains(row.Options, row.Value) {
		row.Options = append(row.Options, row.Value)
	}
	return row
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
