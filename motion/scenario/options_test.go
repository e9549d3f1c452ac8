package scenario_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

func TestNoLinkIsGivenThatCannotBeOpened(t *testing.T) {
	for want, s := range map[string]*scenario.Scenario{
		"limit of 8 MB":          {Note: strings.Repeat("x", scenario.MaxBytes)},
		"limit of 200000 events": {Marks: make([]scenario.Mark, scenario.MaxEvents+1)},
		"limit of 4 hours":       {End: scenario.MaxTick + sim.Second, HasEnd: true},
	} {
		link, err := scenario.Options{}.Link(s, base, 0)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %d characters and the error %v, want %q", len(link), err, want)
		}
	}
}
