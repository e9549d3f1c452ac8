package scenario

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// The formats, of text and of links alike. A newer one only adds lines.
const (
	firstVersion  = 1
	newestVersion = 2
)

// version is the oldest format that has all the scenario's lines. Writing that one lets older releases read it.
func (s *Scenario) version() int {
	stance := s.Settings.Stance()
	isNewStance := stance != motion.NonCombat && stance != motion.Magic
	if s.namesTable() || isNewStance || len(s.Targets) > 0 || s.Settings.HasServerCopy() {
		return 2
	}
	for i := range s.Events {
		// Verbs are numbered in the order in which they were added.
		if s.Events[i].Verb >= sim.Place || s.Events[i].AsForward {
			return 2
		}
	}
	return firstVersion
}
