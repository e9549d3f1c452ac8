package deck_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
)

func TestEscapeDoesTheFirstThingThatApplies(t *testing.T) {
	cases := []struct {
		name    string
		before  string
		seconds float64
		want    string // the events that Escape adds
	}{
		{"charging", "0 down jump", 0.2, "cancel-jump"},
		{"charging at a run", "0 down forward; 0 down jump", 0.2, "cancel-jump"},
		{"running", "0 down forward", 0.2, "halt"},
		{"turning", "0 down turn-left", 0.2, "halt"},
		{"strafing", "0 down strafe-left", 0.2, "halt"},
		{"in the air with no key held", "0 tap jump", 0.2, "halt"},
		{"moved by the server", "0 server RunForward", 0.2, "halt"},
		{"sitting, after the clock has stopped", "0 do Sitting", 10, "halt"},
		{"waving", "0 do Wave", 0.2, ""},
		{"standing", "0 tap stop", 0.2, ""},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			before := parse(t, c.before).Events
			d := deck.New(&owner{})
			for _, e := range before {
				d.Issue(e)
			}
			pass(d, c.seconds, 30)

			acted := d.Escape()
			if acted != (c.want != "") {
				t.Errorf("Escape returns %t", acted)
			}
			var added []string
			for _, e := range d.Scenario().Events[len(before):] {
				added = append(added, e.String())
			}
			got := strings.Join(added, "; ")
			if got != c.want {
				t.Errorf("Escape records %q, want %q", got, c.want)
			}
		})
	}
}

func TestEscapeLeavesPlaybackAlone(t *testing.T) {
	const run = "0 down forward; 2 up forward; 3 end"
	d := loaded(t, run, sim.Second)
	d.TogglePlay()

	if d.Escape() {
		t.Error("Escape acts on a run that is being played back")
	}
	wantRun(t, d, run)
}

func TestEscapeLeavesAPauseAlone(t *testing.T) {
	d := deck.New(&owner{})
	d.Press(sim.Forward)
	pass(d, 1, 30)
	d.TogglePlay()

	if d.Escape() {
		t.Error("Escape acts on a paused recording")
	}
	wantRun(t, d, "0 down forward; 1 end")
}
