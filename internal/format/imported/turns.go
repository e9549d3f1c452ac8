package imported

import (
	"math"

	"github.com/acmotion/motionlab/motion/sim"
)

// alignTurns ends each turn a tick sooner or later where that is nearer the reported heading.
// A tick is over 4° at a run, and the roundings would add up.
func (b *Builder) alignTurns() {
	headings := map[sim.Tick]float64{}
	for _, pose := range b.poses {
		headings[sim.TickAt(pose.Time)] = pose.Heading
	}

	world := b.NewWorld()
	for i := range b.Events {
		event := &b.Events[i]
		endsTurn := event.Verb == sim.Up && (event.Control == sim.TurnLeft || event.Control == sim.TurnRight)
		heading, isReported := headings[event.Tick]
		if endsTurn && isReported {
			stepTo(world, event.Tick-1)
			event.Tick = b.bestTurnEnd(world, i, heading)
		}
		stepTo(world, event.Tick)
		world.Apply(*event)
	}
}

// bestTurnEnd is the tick for event i, which releases a turn key at a heading. The world is just short of that event.
func (b *Builder) bestTurnEnd(world *sim.World, i int, heading float64) sim.Tick {
	reported := b.Events[i].Tick
	var frame sim.Frame
	world.View(&frame)
	if frame.TurnRate == 0 {
		return reported
	}

	latest := reported + 1
	if i+1 < len(b.Events) {
		latest = min(latest, b.Events[i+1].Tick)
	}
	degreesLeft := math.Remainder(heading-float64(frame.Heading), 360)
	ticksLeft := max(sim.TickAt(degreesLeft/float64(frame.TurnRate)), 0)
	return min(world.Tick()+ticksLeft, latest)
}

func stepTo(world *sim.World, tick sim.Tick) {
	for world.Tick() < tick {
		world.Step()
	}
}
