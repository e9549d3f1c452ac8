package stage

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
)

type pose struct {
	position mgl32.Vec3
	heading  float32 // degrees
}

// glide is a figure's pose in the last three ticks, oldest first.
type glide struct {
	tick  sim.Tick
	poses [3]pose
}

// smooth moves a figure onto a curve through its last three poses. Without it, a stride
// that covers two of the display's frames in one tick and three in the next would judder.
func (g *glide) smooth(figure *viz.Figure, tick sim.Tick, fraction float32) {
	now := pose{position: figure.Position, heading: figure.Heading}
	g.add(now, tick)

	// These are a quadratic B-spline's weights for the two older poses.
	weights := [2]float32{
		(1 - fraction) * (1 - fraction) / 2,
		0.5 + fraction - fraction*fraction,
	}
	for i, weight := range weights {
		way := g.poses[i].position.Sub(now.position)
		turn := math.Remainder(float64(g.poses[i].heading-now.heading), 360)
		figure.Position = figure.Position.Add(way.Mul(weight))
		figure.Heading += float32(turn) * weight
	}
}

// glideTargets holds moving targets as far behind their tick as smooth holds a figure in steady movement.
func glideTargets(targets []sim.TargetState, fraction float32) []sim.TargetState {
	secondsBehind := (1.5 - fraction) / float32(sim.Second)
	targets = slices.Clone(targets)
	for i := range targets {
		target := &targets[i]
		target.Position = target.Position.Sub(target.Velocity.Mul(secondsBehind))
	}
	return targets
}

// add takes the pose of a new tick. After a seek or a teleport, the older ones are forgotten.
func (g *glide) add(now pose, tick sim.Tick) {
	const longestStride = 3 // metres
	teleported := now.position.Sub(g.poses[2].position).Len() > longestStride
	if tick == g.tick+1 && !teleported {
		g.poses = [3]pose{g.poses[1], g.poses[2], now}
	} else if tick != g.tick || teleported {
		g.poses = [3]pose{now, now, now}
	}
	g.tick = tick
}
