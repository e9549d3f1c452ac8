package legs_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

var unknown = math.NaN()

// reportsOf is the pose of every tick of a script.
func reportsOf(s sim.Script, end sim.Tick) (reports []legs.Report) {
	player := sim.NewPlayer(s, nil)
	for tick := range end + 1 {
		f := player.Seek(tick).Frame()
		pose := legs.Pose{X: float64(f.Position[0]), Y: float64(f.Position[1]), Z: float64(f.Position[2]), Heading: float64(f.Heading)}
		reports = append(reports, legs.Report{Seconds: f.Time, Pose: pose})
	}
	return reports
}

// After two seconds of a steady run at 8 m/s, each client reports once more a second later.
func TestALegGetsTheFirstVerdictThatFits(t *testing.T) {
	cases := []struct {
		name, events string
		end          legs.Report
		want         legs.Verdict
		doubt        legs.Doubt
	}{
		{"a tick late", "", legs.Report{Pose: legs.Pose{Y: 7.7}}, legs.Followed, legs.NoDoubt},
		{"a climb", "", legs.Report{Pose: legs.Pose{Y: 5.88, Z: 3.53}}, legs.Followed, legs.NoDoubt},
		{"the mouse", "", legs.Report{Pose: legs.Pose{X: 1.98, Y: 7.66, Heading: 30}}, legs.Followed, legs.NoDoubt},
		{"a slide along a wall", "", legs.Report{Pose: legs.Pose{X: 4, Y: 4}}, legs.Obstructed, legs.NoDoubt},
		{"too fast", "", legs.Report{Pose: legs.Pose{Y: 10}}, legs.Unexplained, legs.NoDoubt},
		{"backward", "", legs.Report{Pose: legs.Pose{Y: -2}}, legs.Unexplained, legs.NoDoubt},
		{"a turn that is lost", "2 down turn-left", legs.Report{Pose: legs.Pose{Y: 8}}, legs.Unexplained, legs.NoDoubt},
		{"a late turn by mouse", "", legs.Report{Pose: legs.Pose{Y: 8, Heading: 90}}, legs.Unexplained, legs.Steered},
		{"a wall, at a change of gait", "2 down shift", legs.Report{}, legs.Obstructed, legs.NoDoubt},
		{"getting up sooner", "0.1 up forward\n0.5 do Sleeping\n2 down forward", legs.Report{Pose: legs.Pose{Y: 6}}, legs.Unexplained, legs.Estimated},
		{"a fall", "", legs.Report{Pose: legs.Pose{Y: 9, Z: -12}}, legs.Airborne, legs.NoDoubt},
		{"lost packets", "", legs.Report{Pose: legs.Pose{Y: 99}, AfterGap: true}, legs.Skipped, legs.NoDoubt},
		{"a teleport", "2.5 teleport 50 50", legs.Report{Pose: legs.Pose{Y: 99}}, legs.Skipped, legs.NoDoubt},
	}
	for _, c := range cases {
		c.end.Seconds = 3
		s := script(t, "set run-rate 2\n0 down forward\n"+c.events)
		leg := follow(t, s, []legs.Report{{Seconds: 2}, c.end}, legs.DefaultOptions()).Legs[0]
		if leg.Verdict != c.want || leg.Doubt != c.doubt {
			t.Errorf("%s: %+v, want %v with doubt %q", c.name, leg, c.want, c.doubt)
		}
	}
}

func TestAWallCostsOneLeg(t *testing.T) {
	s := script(t, "set run-rate 2\n0 down forward")
	reports := changed(reportsOf(s, 6*sim.Second), func(r *legs.Report) {
		r.Y -= 8 * min(max(r.Seconds-2.2, 0), 0.5)
	})
	result := follow(t, s, reports, legs.DefaultOptions())
	if counts := result.Counts(); counts[legs.Obstructed] != 1 || counts[legs.Followed] != 5 || blame(result) != nil {
		t.Errorf("the verdicts are %v, and the differences %v", counts, blame(result))
	}
}

func TestAJumpIsMeasured(t *testing.T) {
	s := script(t, "1 down jump\n2.5 up jump")
	jump := follow(t, s, reportsOf(s, 6*sim.Second), legs.DefaultOptions()).Jumps[0]
	if !(math.Abs(jump.Height.Theirs-jump.Height.Ours) < 0.02 && math.Abs(jump.AirTime.Theirs-jump.AirTime.Ours) < 0.05) {
		t.Errorf("our own jump is measured as %+v", jump)
	}
}

func TestTheAddedEventsReplayTheRun(t *testing.T) {
	keys := script(t, "set run-rate 2\n0 down forward")
	reports := reportsOf(script(t, "set run-rate 2\n0 down forward\n1 slope 0 0.4\n3 mouse 0.5"), 5*sim.Second)

	replay := keys
	replay.Events = nil
	var last sim.Frame
	options := legs.DefaultOptions()
	options.OnEvent = func(e sim.Event) { replay.Events = append(replay.Events, e) }
	options.OnTick = func(_ *sim.World, f *sim.Frame) { last = *f }
	follow(t, keys, reports, options)

	hasMouse := slices.ContainsFunc(replay.Events, func(e sim.Event) bool { return e.Verb == sim.Mouse })
	if got := sim.NewPlayer(replay, nil).Seek(last.Tick).Frame(); got.Position != last.Position || got.Position[2] < 5 || !hasMouse {
		t.Errorf("%v ends at %v, and the run at %v", replay.Events, got.Position, last.Position)
	}
}

func TestFollowingCanBeCancelled(t *testing.T) {
	options := legs.DefaultOptions()
	options.OnProgress = func(int, int) bool { return false }
	if _, err := legs.Follow(sim.Script{}, []legs.Report{{}, {Seconds: 60}}, options); !errors.Is(err, progress.ErrCancelled) {
		t.Errorf("the error is %v", err)
	}
}

// BenchmarkAnHour follows a clean log of 60 frames a second, beside playing its script once.
func BenchmarkAnHour(b *testing.B) {
	const hour = 3600 * sim.Second
	var s sim.Script
	for tick := sim.Tick(0); tick < hour; tick += 6 * sim.Second {
		s.Events = append(s.Events, sim.DownEvent(tick, sim.Forward), sim.DownEvent(tick+40, sim.TurnLeft),
			sim.UpEvent(tick+70, sim.TurnLeft), sim.UpEvent(tick+140, sim.Forward))
	}
	var reports []legs.Report
	for _, r := range reportsOf(s, hour) {
		reports = append(reports, r, legs.Report{Seconds: r.Seconds + 1.0/60, Pose: r.Pose})
	}

	b.Run("play", func(b *testing.B) {
		for b.Loop() {
			var frame sim.Frame
			sim.NewPlayer(s, func(w *sim.World) { w.View(&frame) }).Seek(hour)
		}
	})
	b.Run("follow", func(b *testing.B) {
		for b.Loop() {
			follow(b, s, reports, legs.DefaultOptions())
		}
	})
}
