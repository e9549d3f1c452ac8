package check

import (
	"fmt"
	"math"
	"slices"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/sim"
)

// Placement lays a log's coordinates onto our stage. The zero value leaves them as they are.
type Placement struct {
	IsMoved bool
	Theirs  [3]float64 // a position of the log
	Ours    [3]float64 // where that lies on the stage
	Turn    float64    // degrees by which the log's headings are ahead of ours
}

// OnStage converts a pose of the log. It must have all its parts.
func (p Placement) OnStage(pose clientlog.Pose) clientlog.Pose {
	x, y := clockwise(pose[clientlog.X]-p.Theirs[0], pose[clientlog.Y]-p.Theirs[1], -p.Turn)
	return clientlog.Pose{
		clientlog.X:       p.Ours[0] + x,
		clientlog.Y:       p.Ours[1] + y,
		clientlog.Z:       p.Ours[2] + pose[clientlog.Z] - p.Theirs[2],
		clientlog.Heading: math.Mod(math.Mod(pose[clientlog.Heading]-p.Turn, 360)+360, 360),
	}
}

// firstPose gathers the first value of each part of a body's pose, which need not share a line.
func (b *body) firstPose() (pose clientlog.Pose, ticks [clientlog.PartCount]float64, count int) {
	pose = clientlog.NoPose()
	for i := range b.trace.Samples {
		sample := &b.trace.Samples[i]
		if sample.Role != b.role || !sample.Pose.HasAny() {
			continue
		}
		count++
		for part := range clientlog.PartCount {
			if !pose.Has(part) && sample.Pose.Has(part) {
				pose[part] = sample.Pose[part]
				ticks[part] = b.trace.Ticks(sample)
			}
		}
		if count > 1 && !slices.ContainsFunc(pose[:], math.IsNaN) {
			break
		}
	}
	return pose, ticks, count
}

// anchor ties the log's coordinates to ours, at the body's first sample.
//
// A part that our run has not changed by then starts wherever the log says. One that it has changed counts from
// our own start, so that the way there is checked too, unless the log lies too far off for that.
func (b *body) anchor(sample *clientlog.Sample) {
	first, _, count := b.firstPose()
	ticks := b.trace.Ticks(sample)
	here := b.markAt(ticks, first)
	start := b.markAt(0, clientlog.NoPose())
	start.theirs = start.ours

	soFar := b.track.at(here.tick + b.reach)
	fromStart := length(zeroIfNaN(first[clientlog.X]-start.ours[clientlog.X]), zeroIfNaN(first[clientlog.Y]-start.ours[clientlog.Y]))
	const mostSpeedUp, mostRise = 3, 20 // a faulty client may be this many times as fast, and this many metres up
	isNear := fromStart <= mostSpeedUp*soFar.way+task.DefaultTolerance().Position && !(math.Abs(first[clientlog.Z]) > mostRise)

	hasMoved := soFar.way > 0 && ticks > 0
	hasChanged := [clientlog.PartCount]bool{hasMoved, hasMoved, soFar.airborne > 0 || soFar.z != start.ours[clientlog.Z], soFar.turned > 0 && ticks > 0}
	countsFromStart := false
	for part := range clientlog.PartCount {
		switch {
		case !first.Has(part):
			start.theirs[part] = math.NaN()
		case isNear && hasChanged[part]:
			countsFromStart = true
		default:
			start.theirs[part] = first[part]
			start.ours[part] = here.ours[part]
		}
	}
	if !isNear {
		start.tick = here.tick
	}

	b.begin(start, isNear)
	placement := placementOf(start)
	hasStayed := ticks > 0 && !placement.IsMoved
	b.outcome.hasEvidence = b.outcome.hasEvidence || count > 1 || countsFromStart || hasStayed
	if b.role == sim.Mover || b.bodies[sim.Mover] == nil {
		b.outcome.placement = placement
		b.noteAnchor(placement, first, !isNear && hasMoved)
	}
	b.isAssumed = countsFromStart
}

func placementOf(start mark) Placement {
	p := Placement{Turn: shortWay(zeroIfNaN(start.theirs[clientlog.Heading] - start.ours[clientlog.Heading]))}
	offset := 0.0
	for part := range p.Theirs {
		p.Ours[part] = start.ours[part]
		p.Theirs[part] = start.ours[part] + zeroIfNaN(start.theirs[part]-start.ours[part])
		offset = max(offset, math.Abs(p.Theirs[part]-p.Ours[part]))
	}
	const leastOffset, leastTurn = 0.01, 0.1 // metres and degrees
	p.IsMoved = offset > leastOffset || math.Abs(p.Turn) > leastTurn
	return p
}

func (b *body) noteAnchor(p Placement, first clientlog.Pose, missesStart bool) {
	if !p.IsMoved {
		return
	}
	note := "The log is anchored on its first pose"
	if first.HasPlace() {
		note += fmt.Sprintf(", at (%.2f, %.2f)", p.Theirs[0], p.Theirs[1])
	}
	if first.Has(clientlog.Z) {
		note += fmt.Sprintf(", %.2f m up", p.Theirs[2])
	}
	if first.Has(clientlog.Heading) {
		note += fmt.Sprintf(", facing %.1f°", math.Mod(first[clientlog.Heading]+360, 360))
	}
	note += "."
	if missesStart {
		note += " The way there is not checked."
	}
	if first.HasPlace() && !first.Has(clientlog.Heading) {
		note += " It has no heading, so the direction of its first movement is taken to be right."
	}
	b.outcome.addNoteOnce(note)
}

func (o *outcome) addNoteOnce(note string) {
	if !slices.Contains(o.notes, note) {
		o.notes = append(o.notes, note)
	}
}

func zeroIfNaN(x float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return x
}
