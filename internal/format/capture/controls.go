package capture

import (
	"math"

	"github.com/acmotion/motionlab/internal/format/rawkeys"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// follow presses and releases whatever leads to a MoveToState's raw state.
func (im *importer) follow(m *wire.Message) {
	raw := m.Raw.Motion()
	stance := im.stanceFor(raw.Style)
	if !im.known[sim.Stance] {
		im.set(sim.Stance.ToWord(stance.String()))
	}
	for _, event := range im.keys.Follow(raw) {
		im.add(event)
	}
	if rawkeys.TurnsByMouse(raw) {
		im.caveats[mouseTurn]++
	}
}

// stanceFor is the stance for a message's style. It counts the message if another must stand in.
func (im *importer) stanceFor(style motion.Command) motion.Command {
	stance := rawkeys.Stance(style)
	if stance != style {
		im.caveats[otherStance]++
	}
	return stance
}

// jump works back from a jump's extent to when the key went down. A full charge takes a second.
func (im *importer) jump(m *wire.Message) {
	im.learnJumpSkill(m)
	im.learnRunRate(m)

	pressed := max(im.tick-sim.TickAt(float64(m.Extent)), im.jumpEnded)
	im.Events = append(im.Events, sim.Event{Tick: pressed, Verb: sim.Down, Control: sim.Jump})
	im.add(sim.Event{Verb: sim.Up, Control: sim.Jump})
	im.jumpEnded = im.tick
}

// learnJumpSkill solves retail's rule for the skill: height = extent × (skill / (skill + 1300) × 22.2 + 0.05).
func (im *importer) learnJumpSkill(jump *wire.Message) {
	const lowest = 0.35 // metres; no jump is lower, so one this low says nothing of the skill
	up := jump.Velocity[2]
	height := float64(up*up) / (2 * sim.Gravity)
	if height > lowest+0.01 && jump.Extent > 0 {
		share := (height/float64(jump.Extent) - 0.05) / 22.2
		skill := math.Round(1300 * share / (1 - share))
		im.set(sim.JumpSkill.To(float32(skill)))
	}
}

// learnRunRate takes the run rate from a jump at a straight run, if the server has not given it.
func (im *importer) learnRunRate(jump *wire.Message) {
	const runSpeed = 4 // m/s at a run rate of 1
	right, ahead := jump.Velocity[0], jump.Velocity[1]
	straightRun := im.keys.Last().HoldKey == motion.KeyRun && right == 0 && ahead >= runSpeed
	if straightRun && !im.known[sim.RunRate] {
		im.set(sim.RunRate.To(ahead / runSpeed))
	}
}

// alignTurns ends each turn a tick sooner or later where that is nearer the captured heading.
// A tick is over 4° at a run, and the roundings would add up.
func (im *importer) alignTurns() {
	world := im.NewWorld()
	for i := range im.Events {
		event := &im.Events[i]
		if event.Verb == sim.Up && (event.Control == sim.TurnLeft || event.Control == sim.TurnRight) {
			stepTo(world, event.Tick-1)
			event.Tick = im.bestTurnEnd(world, i)
		}
		stepTo(world, event.Tick)
		world.Apply(*event)
	}
}

// bestTurnEnd is the tick for event i, which releases a turn key. The world is just short of that event.
func (im *importer) bestTurnEnd(world *sim.World, i int) sim.Tick {
	captured := im.Events[i].Tick
	var frame sim.Frame
	world.View(&frame)
	if frame.TurnRate == 0 {
		return captured
	}

	latest := captured + 1
	if i+1 < len(im.Events) {
		latest = min(latest, im.Events[i+1].Tick)
	}
	degreesLeft := math.Remainder(im.headings[captured]-float64(frame.Heading), 360)
	ticksLeft := max(sim.TickAt(degreesLeft/float64(frame.TurnRate)), 0)
	return min(world.Tick()+ticksLeft, latest)
}

func stepTo(world *sim.World, tick sim.Tick) {
	for world.Tick() < tick {
		world.Step()
	}
}
