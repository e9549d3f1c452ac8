package legs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
)

// realLeg is a line of testdata/real-play.
type realLeg struct {
	Stance  string
	RunRate float64 `json:"run_rate"`
	Events  [][3]any
	Seconds float64
	End     legs.Pose
}

// follow plays the three seconds before the leg, and then the leg.
func (l realLeg) follow(t *testing.T) legs.Leg {
	const start = 3 * sim.Second
	var text strings.Builder
	fmt.Fprintf(&text, "set stance %s\nset run-rate %v\n", l.Stance, l.RunRate)
	for _, e := range l.Events {
		fmt.Fprintf(&text, "%.4f %v %v\n", (start + sim.TickAt(e[0].(float64))).Seconds(), e[1], e[2])
	}
	options := legs.DefaultOptions()
	options.IsCapture = true
	reports := []legs.Report{{Seconds: start.Seconds()}, {Seconds: start.Seconds() + l.Seconds, Pose: l.End}}
	return follow(t, script(t, text.String()), reports, options).Legs[0]
}

func TestRealLegsAreFollowed(t *testing.T) {
	for name, least := range map[string]float64{"level": 0.94, "slopes": 0.89, "steered": 0.63} {
		all := testkit.Lines[realLeg](t, testkit.Read(t, "testdata/real-play/"+name+".jsonl"))
		within := 0
		for _, l := range all {
			if l.follow(t).Metres <= 0.25 {
				within++
			}
		}
		share := float64(within) / float64(len(all))
		t.Logf("%s: %.1f%% of %d legs are within 0.25 m", name, 100*share, len(all))
		if !(share >= least) {
			t.Errorf("%s: want at least %.0f%%", name, 100*least)
		}
	}
}

func script(tb testing.TB, text string) sim.Script {
	tb.Helper()
	return testkit.Scenario(tb, text).Script
}

func follow(tb testing.TB, script sim.Script, reports []legs.Report, options legs.Options) *legs.Result {
	tb.Helper()
	result, err := legs.Follow(script, reports, options)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}
