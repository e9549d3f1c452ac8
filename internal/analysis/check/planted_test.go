package check_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// state is what a simple client logs in a tick.
type state struct {
	x, y, z, heading float64
	queued           int
}

func statesOf(s *scenario.Scenario) []state {
	var states []state
	for frame := range s.Frames {
		p := frame.Position
		states = append(states, state{float64(p[0]), float64(p[1]), float64(p[2]), float64(frame.Heading), len(frame.PendingMotions)})
	}
	return states
}

// stateLines logs every third state.
func stateLines(states []state) string {
	var lines strings.Builder
	for tick := 0; tick < len(states); tick += 3 {
		s := states[tick]
		fmt.Fprintf(&lines, `{"tick": %d, "position": [%.3f, %.3f, %.3f], "heading": %.2f, "pending_motions": %d}`+"\n",
			tick, s.x, s.y, s.z, s.heading, s.queued)
	}
	return lines.String()
}

// fault changes the states from a tick on, and reports whether that is plainly beyond the tolerances of docs/checking.md.
type fault func(states []state, from int, random *rand.Rand) (isPlain bool)

const second = int(sim.Second)

// scaleSpeed lasts for five seconds. No second of this play is allowed as much as 2 m.
func scaleSpeed(states []state, from int, random *rand.Rand) bool {
	factor := []float64{0, 0.5, 0.75, 1.25, 2}[random.IntN(5)]
	right := slices.Clone(states)
	var dx, dy float64
	isPlain := false
	for tick := from; tick < len(states); tick++ {
		if tick < from+5*second {
			dx += (factor - 1) * (right[tick].x - right[tick-1].x)
			dy += (factor - 1) * (right[tick].y - right[tick-1].y)
		}
		states[tick].x += dx
		states[tick].y += dy
		before := tick - second
		off := math.Hypot(dx-(states[before].x-right[before].x), dy-(states[before].y-right[before].y))
		isPlain = isPlain || off > 2
	}
	return isPlain
}

func loseJump(states []state, from int, _ *rand.Rand) bool {
	for from < len(states) && states[from].z > 0 { // it is lost as a whole
		from++
	}
	height := 0.0
	for tick := from; tick < len(states) && (height == 0 || states[tick].z > 0); tick++ {
		height = max(height, states[tick].z)
		states[tick].z = 0
	}
	return height > 0.5
}

func flipHeading(states []state, from int, _ *rand.Rand) bool {
	pivot := states[from].heading
	return changeHeading(states, from, func(heading float64) float64 { return math.Mod(2*pivot-heading+360, 360) })
}

func freezeHeading(states []state, from int, _ *rand.Rand) bool {
	frozen := states[from].heading
	return changeHeading(states, from, func(float64) float64 { return frozen })
}

// changeHeading leaves the path as it is, so only the heading can give the fault away.
func changeHeading(states []state, from int, change func(float64) float64) bool {
	right := slices.Clone(states)
	isPlain := false
	for tick := from; tick < len(states); tick++ {
		states[tick].heading = change(states[tick].heading)
		theirs := states[tick].heading - states[tick-second].heading
		ours := right[tick].heading - right[tick-second].heading
		isPlain = isPlain || math.Abs(math.Remainder(theirs-ours, 360)) > 30
	}
	return isPlain
}

func stickNode(states []state, from int, _ *rand.Rand) bool {
	for tick := from; tick < len(states); tick++ {
		states[tick].queued++
	}
	return len(states)-from > 20*second
}

func TestPlantedFaultsAreNeverClean(t *testing.T) {
	faults := map[string]fault{
		"a scaled speed":    scaleSpeed,
		"a lost jump":       loseJump,
		"a flipped heading": flipHeading,
		"a frozen heading":  freezeHeading,
		"a stuck node":      stickNode,
	}
	runs := testkit.Count(6, 30)
	for name, plant := range faults {
		t.Run(name, func(t *testing.T) {
			plain := 0
			for seed := range uint64(runs) {
				s := randomplay.Keys(seed, 360)
				states := statesOf(s)
				random := rand.New(rand.NewPCG(seed, 1))
				from := second + random.IntN(len(states)-second)
				if !plant(states, from, random) {
					continue
				}

				plain++
				r := diagnose(t, eventLines(t, s)+stateLines(states))
				// A few seconds at another speed may look like a wall, or like other timing.
				isInDoubt := name == "a scaled speed" && r.Verdict == task.Inconclusive
				isTooEarly := len(r.Distinct) > 0 && int(r.Tick) < from-1 && r.Kind != check.InPace
				if !isInDoubt && (r.Verdict != task.Unexplained || isTooEarly) {
					t.Errorf("seed %d, planted at tick %d:\n%s", seed, from, wording(r))
				}
			}
			if plain < runs/3 {
				t.Errorf("only %d of %d faults were plain", plain, runs)
			}
		})
	}
}

func TestOneBumpCountsOnce(t *testing.T) {
	s := testkit.Scenario(t, "0 down forward\n60 end")
	states := statesOf(s)
	for tick := 10 * second; tick < len(states); tick++ {
		states[tick].x += 3
	}
	r := diagnose(t, eventLines(t, s)+stateLines(states))
	wantVerdict(t, r, task.Unexplained)
	if r.Tick != 10*sim.Second || r.Differences != 1 {
		t.Errorf("%d differences from tick %d on, want 1 at tick 300", r.Differences, r.Tick)
	}
}

func TestASlightlyWrongPaceIsMeasured(t *testing.T) {
	s := testkit.Scenario(t, "0 down forward\n20 end")
	for _, factor := range []float64{0.97, 1.03} {
		states := statesOf(s)
		for tick := range states {
			states[tick].y *= factor
		}
		r := diagnose(t, `{"event": "set run-skill 200"}`+"\n"+eventLines(t, s)+stateLines(states))
		wantVerdict(t, r, task.Unexplained)
		wantWords(t, r, "Pace when running", fmt.Sprintf("running ×%.3f", factor))
	}
}

// A real client's keys fall between our ticks, and so do its samples.
func TestAClientOutOfStepWithOurTicksIsClean(t *testing.T) {
	for seed := range uint64(testkit.Count(10, 100)) {
		s := randomplay.Keys(seed, 120)
		states := statesOf(s)
		random := rand.New(rand.NewPCG(seed, 2))
		var lines strings.Builder
		for _, change := range s.Settings.Changes() {
			fmt.Fprintf(&lines, `{"event": "set %v"}`+"\n", change)
		}

		// It acts on a key in the first frame after it.
		last := 0.0
		for _, e := range s.Events {
			last = max(last, (float64(e.Tick)-0.49*random.Float64())/float64(second))
			fmt.Fprintf(&lines, `{"time": %.4f, "event": %q}`+"\n", last, e.String())
		}
		for tick := 0; tick < len(states); tick += 1 + random.IntN(6) {
			now := states[tick]
			seconds := max(float64(tick)+0.9*(random.Float64()-0.5), 0) / float64(second)
			fmt.Fprintf(&lines, `{"time": %.4f, "position": [%.3f, %.3f, %.3f], "heading": %.2f}`+"\n",
				seconds, now.x, now.y, now.z, now.heading)
		}

		r := diagnose(t, lines.String())
		if r.Verdict != task.Clean {
			t.Errorf("seed %d:\n%s", seed, wording(r))
		}
	}
}
