package files

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
)

// clientTrail is where another client had its avatar, according to its log.
type clientTrail struct {
	places []place
	path   tape.Path
	plots  viz.Client

	// What those were made from.
	samples   int
	origin    float64
	placement check.Placement
	last      clientlog.Pose // in the log's coordinates
	paced     int            // the place from which the next speed is measured
}

type place struct {
	tick     sim.Tick
	seconds  float64
	position mgl32.Vec3
	heading  float32 // degrees
}

// follow takes in a trace's new samples, and the latest report, which may be nil.
func (t *clientTrail) follow(trace *clientlog.Trace, found *check.Report) {
	var placement check.Placement
	if found != nil {
		placement = found.Placement
	}
	if t.samples == 0 || placement != t.placement || trace.Origin != t.origin {
		// A part that the log lacks stays as our run starts.
		start := clientlog.Pose{placement.Theirs[0], placement.Theirs[1], placement.Theirs[2], placement.Turn}
		*t = clientTrail{origin: trace.Origin, placement: placement, last: start}
	}

	for i := range trace.Samples[t.samples:] {
		sample := &trace.Samples[t.samples+i]
		if sample.Role == sim.Mover && sample.Pose.HasAny() {
			t.add(trace.Tick(sample), sample)
		}
	}
	t.samples = len(trace.Samples)
}

func (t *clientTrail) add(tick sim.Tick, sample *clientlog.Sample) {
	if len(t.places) > 0 && tick < t.places[len(t.places)-1].tick {
		return // a feed's line that came late
	}
	for part := range clientlog.PartCount {
		if sample.Pose.Has(part) {
			t.last[part] = sample.Pose[part]
		}
	}
	at := t.placement.OnStage(t.last)
	position := mgl32.Vec3{float32(at[clientlog.X]), float32(at[clientlog.Y]), float32(at[clientlog.Z])}
	now := place{tick: tick, seconds: sample.Seconds, position: position, heading: float32(at[clientlog.Heading])}
	t.places = append(t.places, now)
	t.path.Add(tape.Point{Tick: tick, X: position.X(), Y: position.Y()})

	if sample.Pose.Has(clientlog.Z) {
		t.plots.Height = append(t.plots.Height, tape.Sample{Tick: tick, Value: position.Z()})
	}
	if sample.Pose.HasPlace() {
		t.addSpeed(now)
	}
}

// addSpeed plots the mean speed up to the latest place.
func (t *clientTrail) addSpeed(now place) {
	const shortestStep = 5 // ticks; over fewer, the jitter of the client's clock outweighs the movement
	from := t.places[t.paced]
	if now.tick-from.tick < shortestStep {
		return
	}
	step := now.position.Sub(from.position)
	speed := math.Hypot(float64(step.X()), float64(step.Y())) / (now.seconds - from.seconds)
	t.plots.Speed = append(t.plots.Speed, tape.Sample{Tick: from.tick, Value: float32(speed)})
	t.paced = len(t.places) - 1
}

// plotErrors takes how far the client was off from a report.
func (t *clientTrail) plotErrors(found *check.Report) {
	t.plots.Metres, t.plots.Degrees, t.plots.Wrong = nil, nil, nil
	wasWrong := false
	for _, d := range found.Deviations {
		if d.HasPose {
			t.plots.Metres = append(t.plots.Metres, tape.Sample{Tick: d.Tick, Value: d.Metres})
			t.plots.Degrees = append(t.plots.Degrees, tape.Sample{Tick: d.Tick, Value: d.Degrees})
		}
		if d.Differs && wasWrong {
			t.plots.Wrong[len(t.plots.Wrong)-1].To = d.Tick
		} else if d.Differs {
			t.plots.Wrong = append(t.plots.Wrong, tape.Span{From: d.Tick, To: d.Tick})
		}
		wasWrong = d.Differs
	}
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
