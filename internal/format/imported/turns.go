package imported

import (
	"math"

	"github.com/acmotion/motionlab/motion/sim"
)

// alignTurns ends each turn a tick sooner or later where that is nearer the reported heading.
// A tick is over 4° at a run, and in a free run the roundings would add up.
func alignTurns(script sim.Script, poses []Pose) {
	headings := map[sim.Tick]float64{}
	for _, pose := range poses {
		headings[sim.TickAt(pose.Time)] = pose.Heading
	}

	world := script.NewWorld()
	for i := range script.Events {
		event := &script.Events[i]
		endsTurn := event.Verb == sim.Up && (event.Control == sim.TurnLeft || event.Control == sim.TurnRight)
		heading, isReported := headings[event.Tick]
		if endsTurn && isReported {
			stepTo(world, event.Tick-1)
			event.Tick = bestTurnEnd(world, script.Events, i, heading)
		}
		stepTo(world, event.Tick)
		world.Apply(*event)
	}
}

// bestTurnEnd is the tick for event i, which releases a turn key at a heading. The world is just short of that event.
func bestTurnEnd(world *sim.World, events []sim.Event, i int, heading float64) sim.Tick {
	reported := events[i].Tick
	var frame sim.Frame
	world.View(&frame)
	if frame.TurnRate == 0 {
		return reported
	}

	latest := reported + 1
	if i+1 < len(events) {
		latest = min(latest, events[i+1].Tick)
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
