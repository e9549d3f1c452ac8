package gamefile

import (
	"slices"
	"strconv"

	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/table"
)

// settle brings the clip's range inside an animation of so many frames, as the client does.
func (c storedClip) settle(frames int) (low, high int) {
	last := frames - 1
	low = min(max(int(c.low), 0), last)
	high = int(c.high)
	if high < 0 || high > last {
		high = last
	}
	return low, max(low, high)
}

// clip takes a range of the animation.
func (a *animation) clip(stored storedClip) table.Clip {
	low, high := stored.settle(a.frames)
	clip := table.Clip{Frames: high - low + 1, Rate: stored.rate, Basis: table.GameFile}
	if a.root == nil {
		return clip
	}

	steps := make([]table.Step, clip.Frames)
	for i := range steps {
		steps[i] = a.root[low+i].step()
	}
	total, isEven := evenTotal(steps)
	if isEven {
		clip.Total = total
	} else {
		clip.Steps = steps
	}
	return clip
}

// step keeps what happens on the ground, and drops lift and tilt.
func (f rootFrame) step() table.Step {
	step := table.Step{Right: f.move.x, Forward: f.move.y}
	if f.z == 0 {
		return step
	}

	// A quaternion and its negative are the same rotation. The one with w above 0 takes the short way round.
	w, z := float64(f.w), float64(f.z)
	if w < 0 {
		w, z = -w, -z
	}
	step.Turn = float32(-2 * exact.Atan2(z, w))
	return step
}

// evenTotal returns the total that was shared out to give the steps, if they are all alike and do not turn.
// A link can then carry one short figure for the clip, and it plays to the same bits as a built-in clip.
func evenTotal(steps []table.Step) (total table.Step, ok bool) {
	first := steps[0]
	differs := func(step table.Step) bool { return step != first }
	if first.Turn != 0 || slices.ContainsFunc(steps, differs) {
		return table.Step{}, false
	}
	right, hasRight := shortestTotal(first.Right, len(steps))
	forward, hasForward := shortestTotal(first.Forward, len(steps))
	return table.Step{Right: right, Forward: forward}, hasRight && hasForward
}

// shortestTotal finds the shortest decimal that gives the share when it is divided by the frames.
func shortestTotal(share float32, frames int) (total float32, ok bool) {
	const mostDigits = 9 // enough for any float32
	product := float64(share) * float64(frames)
	for digits := 1; digits <= mostDigits; digits++ {
		decimal := strconv.FormatFloat(product, 'g', digits, 64)
		rounded, err := strconv.ParseFloat(decimal, 32)
		total = float32(rounded)
		if err == nil && float32(total/float32(frames)) == share {
			return total, true
		}
	}
	return 0, false
}
