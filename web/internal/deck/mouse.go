package deck

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/sim"
)

// degreesPerTick is how far the mouse turns the body in a tick, at a speed of 1.
const degreesPerTick = 128.9 / float32(sim.Second)

// TurnByMouse takes over, and asks for a turn of some degrees clockwise in the next few ticks.
func (d *Deck) TurnByMouse(degrees float32) {
	const mostAhead = 6 * sim.MaxMouseSpeed * degreesPerTick // so that the turn ends soon after the mouse is still
	if d.replaying != nil {
		return
	}
	d.TakeOver()
	if d.recording {
		d.turnAsked = mgl32.Clamp(d.turnAsked+degrees, -mostAhead, mostAhead)
	}
}

// recordMouse sets the mouse's speed for the coming step. A still mouse stops the turn, as in the game,
// so no release has to arrive. That also ends a turn that was under way when the user took over.
func (d *Deck) recordMouse() {
	const stepsPerUnit = 10 // round speeds keep the script short
	const ticksToSpread = 2 // the pointer does not report in every tick
	speed := mgl32.Clamp(d.turnAsked/ticksToSpread/degreesPerTick, -sim.MaxMouseSpeed, sim.MaxMouseSpeed)
	speed = float32(math.Round(float64(speed*stepsPerUnit)))/stepsPerUnit + 0 // adding 0 turns -0 into 0
	d.turnAsked -= speed * degreesPerTick
	if speed != d.World().MouseSpeed() {
		d.record(sim.MouseEvent(d.tick, speed))
	}
}
