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

func (c Character) skill(level int) float64 {
	if c.Exhausted {
		return 0
	}
	return float64(level)
}

// LoadModifier is 1 up to full capacity, and falls to 0 at twice that.
func (c Character) LoadModifier() float64 { return min(max(2-float64(c.Load), 0), 1) }

// RunRate is MovementSystem::GetRunRate. Only at exactly 800 is it 4.5, whatever the load.
func (c Character) RunRate() float32 {
	s := c.skill(c.RunSkill)
	if s == TopRunSkill {
		return 4.5
	}
	return float32(1 + float64(2.75*c.LoadModifier()*s/(s+200)))
}

// CanJump depends on the load alone.
func (c Character) CanJump() bool { return c.Load < 2 }

// JumpHeight is in metres, for an extent of 0 to 1.
func (c Character) JumpHeight(extent float32) float64 {
	s := c.skill(c.JumpSkill)
	return max(c.LoadModifier()*float64(min(max(extent, 0), 1))*(0.05+float64(22.2*s/(s+1300))), 0.35)
}

// JumpSpeed is the upward launch speed, in m/s.
func (c Character) JumpSpeed(extent float32) float32 {
	return float32(math.Sqrt(2 * Gravity * c.JumpHeight(extent)))
}

// JumpCost is the stamina that the server takes. Having too little never refuses a jump.
func (c Character) JumpCost(extent float32) int {
	return int(math.Ceil(float64(2 + float32(8*extent*(c.Load+0.5)))))
}
