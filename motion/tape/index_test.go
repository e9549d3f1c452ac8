package tape_test

import (
	"math"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

func TestTheSpeedOfAHeldBodyIsWhatItCovers(t *testing.T) {
	cases := map[string]string{
		"straight at a ledge": "0 place 0 19 0",
		"along a ledge":       "0 place -2 19.9 10",
		"with another event":  "0 place 0 19 0; 1 tap strafe-left",
	}
	for name, events := range cases {
		run := tape.New(parse(t, "set terrain platforms; 0 down forward; "+events+"; 1 end"))
		before := run.At(29).Frame().Position
		frame := run.At(30).Frame()
		if frame.HeldBy == "" {
			t.Fatalf("%s: nothing holds the body", name)
		}
		want := frame.Position.Sub(before).Len() * float32(sim.Second)
		if got := run.Speed.At(30); math.Abs(float64(got-want)) > 0.01 {
			t.Errorf("%s: the speed is %.2f m/s, want %.2f", name, got, want)
		}
	}
}

func TestTheQueuesLengthIsIndexed(t *testing.T) {
	run := tape.New(randomplay.Keys(1, 100))
	for tick := sim.Tick(0); tick <= run.End; tick++ {
		want := len(run.At(tick).Frame().PendingMotions)
		if got := int(run.QueueLength.At(tick)); got != want {
			t.Fatalf("tick %d: the length is %d, want %d", tick, got, want)
		}
	}
}

func TestAQueueThatGrowsInOneTickTakesOneSample(t *testing.T) {
	run := tape.New(parse(t, "0 do Wave; "+strings.Repeat("1 tap strafe-right; ", 100)+"1 end"))
	if run.LongestQueue != 201 {
		t.Errorf("the longest queue is %d, want 201", run.LongestQueue)
	}
	if len(run.QueueLength) != 2 {
		t.Errorf("got %d samples, want 2", len(run.QueueLength))
	}
}
