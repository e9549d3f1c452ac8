package sim

import (
	"time"

	"github.com/acmotion/motionlab/motion"
)

// RunSkill is the character's Run skill.
func (s Settings) RunSkill() int { return int(s.number(RunSkill)) }

// JumpSkill is the character's Jump skill.
func (s Settings) JumpSkill() int { return int(s.number(JumpSkill)) }

// RunRateOverride is the run rate that replaces the one worked out from the skill, if there is one.
func (s Settings) RunRateOverride() (rate float32, ok bool) {
	rate = s.number(RunRate)
	if rate == noNumber {
		return 0, false
	}
	return rate, true
}

// Burden is the load divided by the capacity.
func (s Settings) Burden() float32 { return s.number(Burden) }

// Stamina is how much stamina is left, or Unlimited.
func (s Settings) Stamina() Reserve { return Reserve(s.number(Stamina)) }

// RunsByDefault reports whether the character runs while Shift is up.
func (s Settings) RunsByDefault() bool { return s.hasSecondWord(RunByDefault) }

// HasEdgeSlide reports whether the body is held back at ledges.
func (s Settings) HasEdgeSlide() bool { return s.hasSecondWord(EdgeSlide) }

// Lag is how long a message takes from the mover to the observer, or to the server and back.
func (s Settings) Lag() time.Duration {
	return time.Duration(s.number(Lag)) * time.Millisecond
}

// Stance is the stance in which the run begins.
func (s Settings) Stance() motion.Command {
	stance, _ := motion.ParseCommand(stanceNames[int(s.number(Stance))]) // each of them is a command's name
	return stance
}

// HasPlatforms reports whether blocks stand on the ground.
func (s Settings) HasPlatforms() bool { return s.hasSecondWord(Terrain) }

// HasObserver reports whether a second client watches the mover.
func (s Settings) HasObserver() bool { return s.hasSecondWord(Observer) }

// HasServerCopy reports whether the server simulates a copy of the mover.
func (s Settings) HasServerCopy() bool { return s.number(CopyMethod) != 0 }

// copiesKeyEdges reports whether that copy follows each axis that changes, not the whole state.
func (s Settings) copiesKeyEdges() bool { return s.Get(CopyMethod) == CopyMethod.ToWord("key-edge") }

// RelaysAsACE reports whether the server passes messages on as ACE does, not as retail's did.
func (s Settings) RelaysAsACE() bool { return s.hasSecondWord(Relay) }
