package model

import (
	"cmp"
	"fmt"

	"github.com/acmotion/motionlab/web/internal/workspace"
)

// Header is the bar along the top.
type Header struct {
	Embedded   bool
	Title      string
	OpenMenu   workspace.Menu
	Character  string
	Rules      string
	Comparison string
}

func (b *Builder) header() Header {
	s := b.work.Deck.Scenario()
	return Header{
		Embedded:   b.work.Layout.Embedded(),
		Title:      s.Title,
		OpenMenu:   b.work.Layout.Menu(),
		Character:  fmt.Sprintf("Run %d · Jump %d", b.settings.RunSkill(), b.settings.JumpSkill()),
		Rules:      s.Rules.String(),
		Comparison: cmp.Or(b.work.Comparison.Name(), "off"),
	}
}
