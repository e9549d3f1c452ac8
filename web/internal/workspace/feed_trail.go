package workspace

import (
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
)

// clientTrail is where another client had its avatar, according to its log.
type clientTrail struct {
	places  []place
	path    tape.Path
	samples int // how many of the log's samples those cover
}

type place struct {
	tick sim.Tick
	pose
}

// extend takes the places from the samples that are new.
func (t *clientTrail) extend(log *clientlog.Log) {
	for _, sample := range log.Samples[t.samples:] {
		var last place
		if len(t.places) > 0 {
			last = t.places[len(t.places)-1]
		}
		now, ok := poseIn(sample, last.pose)
		if ok && sample.Tick >= last.tick {
			t.places = append(t.places, place{tick: sample.Tick, pose: now})
			t.path.Add(tape.Point{Tick: sample.Tick, X: now.position.X(), Y: now.position.Y()})
		}
	}
	t.samples = len(log.Samples)
}

// poseIn updates a pose from a sample, and reports whether the sample said anything about it.
func poseIn(sample clientlog.Sample, last pose) (pose, bool) {
	found := false
	for _, reading := range sample.Readings {
		value := float32(reading.Number)
		switch reading.Field.Path {
		case "position.x":
			last.position[0] = value
		case "position.y":
			last.position[1] = value
		case "position.z":
			last.position[2] = value
		case "heading":
			last.heading = value
		default:
			continue
		}
		found = true
	}
	return last, found
}

// figureAt is the other client's avatar at a tick, between the two places logged around it.
func (t *clientTrail) figureAt(tick sim.Tick) (viz.Figure, bool) {
	const groundHeight = 0.05 // metres
	past := len(tape.UpTo(t.places, tick, func(p *place) sim.Tick { return p.tick }))
	if past == 0 {
		return viz.Figure{}, false
	}
	last := t.places[past-1]
	position := last.position
	if past < len(t.places) {
		next := t.places[past]
		share := float32(tick-last.tick) / float32(next.tick-last.tick)
		position = position.Add(next.position.Sub(position).Mul(share))
	}
	return viz.Figure{
		Frame:    &sim.Frame{Tick: tick, Grounded: position.Z() < groundHeight},
		Position: position,
		Heading:  last.heading,
		Trail:    t.path.UpTo(tick),
		Ink:      viz.Ghost,
		Label:    "your client",
	}, true
}
