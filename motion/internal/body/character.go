package body

import "math"

// Character holds the figures behind running and jumping.
type Character struct {
	RunSkill, JumpSkill int
	Load                float32 // burden over capacity
	Exhausted           bool    // at 0 stamina both skills count as 0
}

// TopRunSkill is the one skill at which retail gives its top run rate.
const TopRunSkill = 800

func (c Character) effectiveSkill(level int) float64 {
	if c.Exhausted {
		return 0
	}
	return float64(level)
}

// loadModifier is 1 up to full capacity, and falls to 0 at twice that.
func (c Character) loadModifier() float64 {
	return clampToUnit(2 - float64(c.Load))
}

func clampToUnit(x float64) float64 {
	return min(max(x, 0), 1)
}

// RunRate is MovementSystem::GetRunRate. At a skill of exactly 800, and no higher, it is 4.5 whatever the load.
func (c Character) RunRate() float32 {
	skill := c.effectiveSkill(c.RunSkill)
	if skill == TopRunSkill {
		return 4.5
	}
	bonus := float64(2.75 * c.loadModifier() * skill / (skill + 200))
	return float32(1 + bonus)
}

// ACERelayedRunRate is the run rate in ACE's messages. ACE tests for the top skill
// first, so from there up neither burden nor exhaustion counts.
func (c Character) ACERelayedRunRate() float32 {
	if c.RunSkill >= TopRunSkill {
		return c.ACECopyRunRate()
	}
	return c.RunRate()
}

// ACECopyRunRate is the run rate of ACE's own copy of a player, which goes by the Run skill alone.
func (c Character) ACECopyRunRate() float32 {
	unburdened := Character{RunSkill: min(c.RunSkill, TopRunSkill)}
	return unburdened.RunRate()
}

// CanJump depends on the load alone.
func (c Character) CanJump() bool { return c.Load < 2 }

// JumpHeight is in metres, for an extent of 0 to 1.
func (c Character) JumpHeight(extent float32) float64 {
	const leastHeight = 0.35
	skill := c.effectiveSkill(c.JumpSkill)
	fullHeight := 0.05 + float64(22.2*skill/(skill+1300))
	height := c.loadModifier() * clampToUnit(float64(extent)) * fullHeight
	return max(height, leastHeight)
}

// JumpSpeed is the upward launch speed, in m/s.
func (c Character) JumpSpeed(extent float32) float32 {
	return float32(math.Sqrt(2 * Gravity * c.JumpHeight(extent)))
}

// JumpCost is the stamina that the server takes. Having too little never refuses a jump.
func (c Character) JumpCost(extent float32) int {
	cost := 2 + float32(8*extent*(c.Load+0.5))
	return int(math.Ceil(float64(cost)))
}
