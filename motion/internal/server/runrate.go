package server

import "github.com/acmotion/motionlab/motion/internal/body"

// RelayedRunRate is the run rate in ACE's messages. ACE tests for the top skill
// first, so from there up neither burden nor exhaustion counts.
func RelayedRunRate(c body.Character) float32 {
	if c.RunSkill >= body.TopRunSkill {
		return CopyRunRate(c)
	}
	return c.RunRate()
}

// CopyRunRate is the run rate of ACE's own copy of a player, which goes by the Run skill alone.
func CopyRunRate(c body.Character) float32 {
	unburdened := body.Character{RunSkill: min(c.RunSkill, body.TopRunSkill)}
	return unburdened.RunRate()
}
