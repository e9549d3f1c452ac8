package report_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/tape"
)

func TestABugReportStatesTheLimitsOfTheModel(t *testing.T) {
	const aim = "set stance AtlatlCombat\n1 do AimLevel"
	cases := []struct {
		source         string
		tick           sim.Tick
		want, wantNone string
	}{
		{aim, 30, "this DoMotion is not modelled", "0x43"},
		{aim, 40, "opening the game file settles it", "of retail gives"},
		{aim, 10, "of retail gives", "estimated"},
		{"0 do ChestBeat", 0, "refused with 0x43", "Limits"},
		{"0 do Laugh", 5, "estimated clip lengths in 1 queue node", "not modelled"},
		{"0 down forward", 1, "length fitted to recordings", "Limits"},
		{"table link NonCombat Ready Nod 3@30\n0 do Wave", 0, "table takes over at tick 0", "Nod"},
	}
	for _, c := range cases {
		got := report.Bug(tape.New(testkit.Scenario(t, c.source)), c.tick, "https://example.org/", "example.org").Text
		if !strings.Contains(got, c.want) {
			t.Errorf("want %q in\n%s", c.want, got)
		}
		if strings.Contains(got, c.wantNone) {
			t.Errorf("want no %q in\n%s", c.wantNone, got)
		}
	}
}

func TestANodesStoryGivesItsBasis(t *testing.T) {
	cases := map[string]string{
		"0 do Laugh":                            "Its length is estimated.",
		"0 down forward":                        "Its length is fitted to recordings.",
		"set stance Magic\n0 do MagicPowerUp03": "Its length is quoted from the game's table.",
		"table link NonCombat Ready Wave 9@30\n0 do Wave": "Its length is from the game file.",
		"0 halt": "popped at tick 0 by CheckForCompletedMotions.",
	}
	for source, want := range cases {
		run := tape.New(testkit.Scenario(t, source))
		nodes := run.Nodes[sim.Mover]
		got := report.Life(run.Life(nodes[len(nodes)-1]))
		if !strings.HasSuffix(got, want) {
			t.Errorf("%q: got %q, want it to end with %q", source, got, want)
		}
	}
}

func TestABugReportCarriesTheEntriesThatItUsed(t *testing.T) {
	whole, err := table.Parse(0x09000008, `default NonCombat
		rest NonCombat Ready
		cycle NonCombat Ready 10@30
		link NonCombat Ready Wave 7@30/0,2
		link NonCombat Ready Nod 3@30`)
	if err != nil {
		t.Fatal(err)
	}
	s := testkit.Scenario(t, "0 do Wave\n1 end")
	s.Table = whole
	run := tape.New(s)

	pasted := testkit.Scenario(t, report.Bug(run, 0, "https://example.org/", "example.org").Text)
	got := testkit.JSON(t, tape.New(pasted).At(sim.Second).Frame())
	want := testkit.JSON(t, run.At(sim.Second).Frame())
	if got != want {
		t.Errorf("the pasted report ends in\n%s\nwant\n%s", got, want)
	}
	if strings.Contains(pasted.String(), "Nod") {
		t.Errorf("it carries an entry that it never used:\n%v", pasted)
	}
}
