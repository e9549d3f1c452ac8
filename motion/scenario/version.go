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
	if s.namesTable() || stance != motion.NonCombat && stance != motion.Magic {
		return 2
	}
	for i := range s.Events {
		if s.Events[i].Verb >= sim.Place { // verbs are numbered in the order in which they were added
			return 2
		}
	}
	return firstVersion
}
