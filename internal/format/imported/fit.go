package imported

import (
	"fmt"
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/sim"
)

// The run rates that a character can have, in hundredths.
const (
	slowestRate = 100
	fastestRate = 450
)

// fitRunRate sets the run rate at which the simulated mover best covers the distances between the poses.
// It returns a line for the note. Distances are used, and not places, so that one unexplained turn spoils nothing.
func (b *Builder) fitRunRate(noun string) string {
	const leastEffect = 1 // metres; a rate that changes the path by less cannot be told from the positions
	poses := b.posesToFit()
	slow := b.strides(poses, slowestRate)
	fast := b.strides(poses, fastestRate)
	if totalDifference(slow, fast) < leastEffect {
		return fmt.Sprintf("The %s does not give the run rate, so the default Run skill stands in.", noun)
	}

	var reported []float64
	for i, pose := range poses[1:] {
		reported = append(reported, exact.Hypot(pose.X-poses[i].X, pose.Y-poses[i].Y, 0))
	}

	// The error is jagged, as clips end on ticks, so try a grid of rates and then finer ones around the best.
	best, least := 0, math.Inf(1)
	low, high := slowestRate, fastestRate
	for _, step := range []int{25, 5, 1} {
		for rate := low; rate <= high; rate += step {
			missed := totalDifference(reported, b.strides(poses, rate))
			if missed < least {
				best, least = rate, missed
			}
		}
		low = max(best-step, slowestRate)
		high = min(best+step, fastestRate)
	}
	b.Settings = b.Settings.With(runRate(best))
	return fmt.Sprintf("The %s does not give the run rate; %.2f is an estimate, fitted to its positions.",
		noun, float64(best)/100)
}

func runRate(hundredths int) sim.Change { return sim.RunRate.To(float32(hundredths) / 100) }

// posesToFit stops some minutes after the first key that travels, since each trial plays all up to there.
func (b *Builder) posesToFit() []Pose {
	const enough = 300 // seconds
	travelKeys := []sim.Control{sim.Forward, sim.Backward, sim.StrafeLeft, sim.StrafeRight, sim.Autorun}
	first := slices.IndexFunc(b.Events, func(e sim.Event) bool {
		return (e.Verb == sim.Down || e.Verb == sim.Tap) && slices.Contains(travelKeys, e.Control)
	})
	if first < 0 {
		return b.poses[:1]
	}
	end := b.Events[first].Tick.Seconds() + enough
	past := slices.IndexFunc(b.poses, func(p Pose) bool { return p.Time > end })
	if past < 0 {
		return b.poses
	}
	return b.poses[:max(past, 1)]
}

// strides is how far the simulated mover gets from each pose's time to the next's, in metres.
func (b *Builder) strides(poses []Pose, hundredths int) []float64 {
	script := b.Script
	script.Settings = script.Settings.With(runRate(hundredths))
	player := sim.NewPlayer(script, nil)

	var strides []float64
	from := player.Seek(sim.TickAt(poses[0].Time)).Frame().Position
	for _, pose := range poses[1:] {
		to := player.Seek(sim.TickAt(pose.Time)).Frame().Position
		strides = append(strides, exact.Hypot(float64(to[0]-from[0]), float64(to[1]-from[1]), 0))
		from = to
	}
	return strides
}

// totalDifference is not a sum of squares, so that a few strides against a wall count for little.
func totalDifference(a, b []float64) (total float64) {
	for i := range a {
		total += math.Abs(a[i] - b[i])
	}
	return total
}
