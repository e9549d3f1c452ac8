package model

import (
	"cmp"
	"fmt"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/layout"
)

// Header is the bar along the top.
type Header struct {
	Embedded   bool
	Presenting bool
	ToolsShown bool
	InExercise bool
	Locked     bool
	Title      string
	OpenMenu   layout.Menu
	Character  string
	Table      string
	Rules      string
	Comparison string
}

func (b *Builder) header() Header {
	s := b.work.Deck.Scenario()
	return Header{
		Embedded:   b.work.Layout.Embedded(),
		Presenting: b.work.Layout.Presenting(),
		InExercise: b.work.Lesson.InExercise(),
		ToolsShown: b.work.Layout.ToolsShown(),
		Locked:     b.work.Layout.Locked(),
		Title:      s.Title,
		OpenMenu:   b.work.Layout.Menu(),
		Character:  characterSummary(b.settings),
		Table:      b.tableSummary(),
		Rules:      s.Rules.String(),
		Comparison: cmp.Or(b.work.Comparison.Name(), "off"),
	}
}

// characterSummary names the skills. An override takes the Run skill's place, as it does in the simulation.
func characterSummary(settings sim.Settings) string {
	if rate, ok := settings.RunRateOverride(); ok {
		return fmt.Sprintf("Rate fixed at %s · Jump %d", viz.Fixed(rate, 2), settings.JumpSkill())
	}
	return fmt.Sprintf("Run %d · Jump %d", settings.RunSkill(), settings.JumpSkill())
}
