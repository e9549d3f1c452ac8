package rawkeys_test

import (
	"slices"
	"testing"

	"github.com/acmotion/motionlab/internal/format/rawkeys"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

func TestEachChangeOfStateGivesItsKeys(t *testing.T) {
	wave := []motion.Action{{Motion: motion.Wave, Speed: 1}}
	steps := []struct {
		name   string
		change func(*motion.RawState)
		want   []sim.Event
	}{
		{"the first stance", func(r *motion.RawState) { r.Style = motion.Magic }, nil},
		{"a run", func(r *motion.RawState) { r.Forward = motion.WalkForward }, []sim.Event{sim.DownEvent(0, sim.Forward)}},
		{"the same again", func(*motion.RawState) {}, nil},
		{"a reversal", func(r *motion.RawState) { r.Forward = motion.WalkBackwards },
			[]sim.Event{sim.DownEvent(0, sim.Backward), sim.UpEvent(0, sim.Forward)}},
		{"a change of stance", func(r *motion.RawState) { r.Style, r.Forward = motion.NonCombat, motion.Ready },
			[]sim.Event{sim.UpEvent(0, sim.Backward), {Verb: sim.Do, Command: motion.NonCombat, Speed: 1}}},
		{"an emote", func(r *motion.RawState) { r.Actions = wave }, []sim.Event{{Verb: sim.Do, Command: motion.Wave, Speed: 1}}},
		{"Shift, with the emote still listed", func(r *motion.RawState) { r.HoldKey = motion.KeyNone },
			[]sim.Event{sim.DownEvent(0, sim.Shift)}},
		{"autorun", func(r *motion.RawState) { r.Forward, r.ForwardHoldKey = motion.WalkForward, motion.KeyRun },
			[]sim.Event{{Verb: sim.Tap, Control: sim.Autorun}}},
	}

	var follower rawkeys.Follower
	raw := motion.DefaultRawState()
	raw.HoldKey = motion.KeyRun
	for _, step := range steps {
		step.change(&raw)
		got := follower.Follow(raw)
		if !slices.Equal(got, step.want) {
			t.Errorf("%s: got %v, want %v", step.name, got, step.want)
		}
	}
}
