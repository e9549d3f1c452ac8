package model

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/layout"
)

// Header is the bar along the top.
type Header struct {
	Embedded   bool
	Presenting bool
	InLesson   bool // the menus are folded away, as on a narrow screen
	ToolsShown bool
	InExercise bool
	Locked     bool
	Title      string
	OpenMenu   layout.Menu
	Changed    string // all that is not at its default
}

func (b *Builder) header() Header {
	s := b.work.Deck.Scenario()
	changed := append(b.changedRules(), changedSettings(b.settings)...)
	if len(s.Targets) > 0 {
		changed = append(changed, report.Count(len(s.Targets), "target"))
	}
	return Header{
		Embedded:   b.work.Layout.Embedded(),
		Presenting: b.work.Layout.Presenting(),
		InLesson:   b.work.Lesson.Narrows(),
		InExercise: b.work.Lesson.InExercise(),
		ToolsShown: b.work.Layout.ToolsShown(),
		Locked:     b.work.Layout.Locked(),
		Title:      s.Title,
		OpenMenu:   b.work.Layout.Menu(),
		Changed:    strings.Join(changed, " · "),
	}
}

// changedSettings words the settings that are not at their defaults.
func changedSettings(settings sim.Settings) []string {
	_, isRateFixed := settings.RunRateOverride()
	var changed []string
	for _, change := range settings.Changes() {
		setting := change.Setting()
		hasNoEffect := setting == sim.RunSkill && isRateFixed
		if hasNoEffect {
			continue
		}
		value := change.Value()
		if number, err := strconv.ParseFloat(value, 64); err == nil {
			value = viz.Decimal(number, 3)
		}
		changed = append(changed, fmt.Sprintf(settingsShown[setting].summary, value))
	}
	return changed
}

func (b *Builder) changedRules() []string {
	var changed []string
	if rules := b.work.Deck.Scenario().Rules; rules != motion.Retail {
		changed = append(changed, "rules "+rules.String())
	}
	if name := b.work.Comparison.Name(); name != "" {
		changed = append(changed, "compared with "+name)
	}
	if name := b.tableSummary(); name != "" {
		changed = append(changed, name)
	}
	return changed
}
