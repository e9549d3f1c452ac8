package sim_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

func checkRoundTrip[T any](t *testing.T, want T) {
	t.Helper()
	text := testkit.JSON(t, want)
	var got T
	if err := json.Unmarshal([]byte(text), &got); err != nil {
		t.Fatalf("reading %s: %v", text, err)
	}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s came back as\n%+v, want\n%+v", text, got, want)
	}
}

func TestFramesSurviveJSON(t *testing.T) {
	var withMessages, withRefusals, withActions, unlimited, limited int
	forSeeds(t, 16, 100, func(t *testing.T, seed uint64) {
		s := randomplay.Everything(seed, 50)
		s.Settings = s.Settings.With(sim.Observer.To(float32(seed % 2)))
		for _, frame := range playByHand(s) {
			checkRoundTrip(t, frame)

			withMessages += min(len(frame.Sent), 1)
			withRefusals += min(len(frame.Refusals), 1)
			withActions += min(len(frame.Interp.Actions), 1)
			if frame.Stamina == sim.Unlimited {
				unlimited++
			} else {
				limited++
			}
		}
	})

	if min(withMessages, withRefusals, withActions, unlimited, limited) < 20 {
		t.Errorf("%d frames had messages, %d refusals, %d actions, %d unlimited and %d limited stamina; want 20 each",
			withMessages, withRefusals, withActions, unlimited, limited)
	}
}

func TestScriptsSurviveJSON(t *testing.T) {
	forSeeds(t, 50, 500, func(t *testing.T, seed uint64) {
		script := randomplay.Everything(seed, 50).Script
		script.Rules = motion.ACE
		checkRoundTrip(t, script)
	})
}

func TestEveryKindOfChangeSurvivesJSON(t *testing.T) {
	changes := []sim.Change{sim.RunRate.To(1.635), sim.Burden.To(1e-7), sim.Stamina.To(0), sim.RunSkill.To(100000)}
	for _, setting := range sim.AllSettings() {
		for _, word := range setting.Words() {
			changes = append(changes, setting.ToWord(word))
		}
	}
	for _, change := range changes {
		t.Run(change.String(), func(t *testing.T) {
			checkRoundTrip(t, change)
			checkRoundTrip(t, sim.Settings{}.With(change))
		})
	}
}

func TestSettingsAsJSON(t *testing.T) {
	checkEqual(t, "the defaults", testkit.JSON(t, sim.Settings{}), `[]`)
	changed := sim.Settings{}.With(sim.Observer.ToWord("on"), sim.RunSkill.To(300))
	checkEqual(t, "two changes", testkit.JSON(t, changed), `["run-skill 300","observer on"]`)
}

func TestBadJSONIsRefused(t *testing.T) {
	cases := []struct {
		text string
		into any
		want string
	}{
		{`["agility 3"]`, new(sim.Settings), `unknown setting "agility"`},
		{`"run-skill"`, new(sim.Change), "run-skill must lie between"},
		{`"run-skill 1.5"`, new(sim.Change), "whole number"},
		{`"stamina -1"`, new(sim.Change), "stamina must lie between"},
		{`"observer 1"`, new(sim.Change), "one of [off on]"},
		{`"0g"`, new(sim.Hex), "invalid byte"},
		{`"plenty"`, new(sim.Reserve), "cannot unmarshal"},
	}
	for _, c := range cases {
		t.Run(c.text, func(t *testing.T) {
			err := json.Unmarshal([]byte(c.text), c.into)
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("the error is %v, want one with %q", err, c.want)
			}
		})
	}
}

func TestInvalidChangeIsNotWritten(t *testing.T) {
	if text, err := json.Marshal(sim.Stance.ToWord("Sideways")); err == nil {
		t.Errorf("got %s, want an error", text)
	}
}
