package scenario_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

func TestParseEvent(t *testing.T) {
	events := map[string]sim.Event{
		"down forward":        {Verb: sim.Down, Control: sim.Forward},
		" UP\nForward # why":  {Verb: sim.Up, Control: sim.Forward},
		"do Wave":             {Verb: sim.Do, Command: motion.Wave, Speed: 1},
		"server Wave \u22122": {Verb: sim.Server, Command: motion.Wave, Speed: -2},
		"teleport 1,5 -2":     {Verb: sim.Teleport, X: 1.5, Y: -2},
		"set run-skill 300":   {Verb: sim.Set, Change: sim.RunSkill.To(300)},
	}
	for source, want := range events {
		t.Run(source, func(t *testing.T) {
			got, err := scenario.ParseEvent(source)
			if err != nil {
				t.Fatal(err)
			}
			if got != want {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}

func TestParseEventGivesTheCauseWithoutAPlace(t *testing.T) {
	faults := map[string]string{
		"":                 "the event is missing",
		"dwon forward":     `unknown event "dwon"`,
		"1 down forward":   `unknown event "1"`,
		"expect heading 0": `unknown event "expect"`,
		"halt\n2 halt":     `unexpected "2"`,
		"do Wave \x962":    `the byte before "2"`,
	}
	for source, want := range faults {
		t.Run(source, func(t *testing.T) {
			_, err := scenario.ParseEvent(source)
			if err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("got the error %v, want one that starts with %q", err, want)
			}
		})
	}
}

func TestParseChange(t *testing.T) {
	changes := map[string]sim.Change{
		"run-skill 300":     sim.RunSkill.To(300),
		"Run_Skill = 300":   sim.RunSkill.To(300),
		"burden 1,250":      sim.Burden.To(1.25),
		"lag 50 ms":         sim.Lag.To(50),
		"observer yes":      sim.Observer.ToWord("on"),
		"stamina Unlimited": sim.Stamina.ToWord("unlimited"),
	}
	for source, want := range changes {
		t.Run(source, func(t *testing.T) {
			got, err := scenario.ParseChange(source)
			if err != nil {
				t.Fatal(err)
			}
			if got != want {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}

func TestParseChangeRefuses(t *testing.T) {
	faults := map[string]string{
		"":               "the setting is missing",
		"runskill 3":     `did you mean "run-skill"?`,
		"run-skill":      "the value is missing",
		"run-skill 3 4":  `unexpected "4"`,
		"stamina -1":     "between 0 and",
		"observer maybe": "unknown value for observer",
	}
	for source, want := range faults {
		t.Run(source, func(t *testing.T) {
			_, err := scenario.ParseChange(source)
			checkError(t, err, want)
		})
	}
}
