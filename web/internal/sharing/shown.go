package sharing

import (
	"fmt"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
)

// shownLink is the link that the Share menu shows.
type shownLink struct {
	of    linkSubject
	text  string // empty until it has been made
	fault error
}

// linkSubject is all that a link follows from.
type linkSubject struct {
	version deck.Version
	tick    sim.Tick
	base    string
}

func (s *Sharing) subject() linkSubject {
	return linkSubject{version: s.page.Deck.Version(), tick: s.page.Deck.Tick(), base: s.Base()}
}

// ToggleMenu opens the Share menu or closes it. Opening it stops the clock, since a link is to one moment.
func (s *Sharing) ToggleMenu() {
	s.page.Layout.ToggleMenu(layout.ShareMenu)
	if s.page.Layout.Menu() == layout.ShareMenu && s.page.Deck.Running() {
		s.page.Deck.Pause()
	}
}

// ShownLink is the link to the present moment. It is empty while it is being made, and while the clock runs.
func (s *Sharing) ShownLink() (string, error) {
	if s.shown == nil {
		return "", nil
	}
	return s.shown.text, s.shown.fault
}

// Sync keeps that link up to date while the menu is open. Making one plays the run, so a long run's comes later.
func (s *Sharing) Sync() {
	if s.page.Layout.Menu() != layout.ShareMenu || s.page.Deck.Running() || s.baseFault != nil {
		s.shown = nil
		return
	}
	if s.shown != nil && s.shown.of == s.subject() {
		return
	}
	link := &shownLink{of: s.subject()}
	s.shown = link
	shared := s.page.Deck.Scenario().Clone()
	onProgress := jobs.BackgroundProgress(s.page.Scheduler, func() bool { return s.shown == link })
	s.page.Scheduler.Start(func() {
		made, err := scenario.Options{OnProgress: onProgress}.Link(shared, link.of.base, link.of.tick)
		link.text = made
		if err != nil {
			link.fault = fmt.Errorf("no link can be made: %w", err)
		}
	})
}
