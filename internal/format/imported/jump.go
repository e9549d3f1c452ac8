package imported

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Jump adds a jump that leaves the ground now, with a velocity in the body's frame, and learns what it can from it.
// A full charge takes a second, so the extent says when the key went down.
func (b *Builder) Jump(extent float32, velocity mgl32.Vec3) {
	b.learnJumpSkill(extent, velocity[2])
	if b.Keys.Last().HoldKey == motion.KeyRun {
		b.learnRunRate(velocity[0], velocity[1])
	}

	pressed := max(b.Tick-sim.TickAt(float64(extent)), b.jumpEnded)
	b.Events = append(b.Events, sim.Event{Tick: pressed, Verb: sim.Down, Control: sim.Jump})
	b.Add(sim.Event{Verb: sim.Up, Control: sim.Jump})
	b.jumpEnded = b.Tick
}

// learnJumpSkill solves retail's rule for the skill: height = extent × (skill / (skill + 1300) × 22.2 + 0.05).
func (b *Builder) learnJumpSkill(extent, up float32) {
	const lowest = 0.35 // metres; no jump is lower, so one this low says nothing of the skill
	height := float64(up*up) / (2 * sim.Gravity)
	if height > lowest+0.01 && extent > 0 {
		share := (height/float64(extent) - 0.05) / 22.2
		skill := math.Round(1300 * share / (1 - share))
		b.Set(sim.JumpSkill.To(float32(skill)))
	}
}

// learnRunRate takes the run rate from a jump at a straight run, if nothing else has given it.
func (b *Builder) learnRunRate(right, ahead float32) {
	const runSpeed = 4 // m/s at a run rate of 1
	if right == 0 && ahead >= runSpeed && !b.known[sim.RunRate] {
		b.Set(sim.RunRate.To(ahead / runSpeed))
	}
}
