package compare_test

import (
	"slices"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
)

const (
	observed   = "set observer on\n"
	aceRelay   = "set relay ace\n"
	longJump   = "0.5 down jump\n0.8 down forward\n1.5 up jump\n4 up forward\n"
	wholeState = "set server-copy whole-state\n"
	keyEdge    = "set server-copy key-edge\n"
	slide      = "0.2 down strafe-right\n0.6 down turn-left\n1 down forward\n1.4 down backward\n"
	turningOn  = "0.5 down forward\n1 down turn-left\n1.5 down strafe-right\n2 do Wave\n2.5 tap jump\n4 up forward\n"
)

func differencesOf(t *testing.T, a, b string) []*compare.Difference {
	t.Helper()
	differ := compare.NewDiffer(testkit.Scenario(t, a).Script, testkit.Scenario(t, b).Script)
	if err := differ.Advance(6*sim.Second, nil); err != nil {
		t.Fatal(err)
	}
	return differ.Differences()
}

func TestWhatIsVisibleComesFirst(t *testing.T) {
	for _, c := range []struct {
		name, a, b string
		first      string
		rank       compare.Rank
	}{
		{"relay", observed + longJump, observed + aceRelay + longJump, "observer.interp.forward", compare.Visible},
		{"lag", observed + longJump, observed + "set lag 300\n" + longJump, "observer.standing_longjump", compare.Visible},
		{"a copy's method", wholeState + slide, keyEdge + slide, "server_copy.turn_rate", compare.Visible},
		{"a skill", "set run-skill 100\n1 down forward", "1 down forward", "interp.forward_speed", compare.Visible},
		{"a skill that is not used", "set run-skill 100", "1 end", "run_rate", compare.Underlying},
		{"an observer in one run", observed + "0 down forward", "0 down forward\n1 up forward", "interp.forward", compare.Visible},
		{"nothing but a message", "0 halt", "1 end", "sent.0.kind", compare.InMessage},
		{"nothing but a stamp", longJump, aceRelay + longJump, "sent.0 (MoveToState) stamps.server_control", compare.InStamp},
	} {
		t.Run(c.name, func(t *testing.T) {
			first := differencesOf(t, c.a, c.b)[0]
			wantEqual(t, "the first", first.Name(), c.first)
			wantEqual(t, "its rank", first.Rank, c.rank)
		})
	}
}

func TestWhatIsNotVisibleIsStillReportedAndHidesNothing(t *testing.T) {
	const play = observed + turningOn + "5 down jump\n5.3 down forward"
	all := differencesOf(t, play, aceRelay+play)
	var ranks []compare.Rank
	for _, d := range all {
		ranks = append(ranks, d.Rank)
	}
	want := []compare.Rank{compare.Visible, compare.Underlying, compare.Slight, compare.InMessage, compare.InStamp}
	if got := slices.Compact(ranks); !slices.Equal(got, want) {
		t.Errorf("the ranks are %v, want %v", got, want)
	}
	if first := all[0]; first.Tick <= all[len(all)-1].Tick || first.A.Rounded(3) == first.B.Rounded(3) {
		t.Errorf("the first is %+v, want one that shows, and that is later than the stamps", first)
	}
}

func TestOnlyTheSettingsResponsibleAreNamed(t *testing.T) {
	const slow, run = "set run-skill 100\n", "1 down forward\n"
	for _, c := range []struct{ name, a, b, want string }{
		{"one", observed + longJump, observed + aceRelay + longJump, "relay retail against relay ace"},
		{"one of two", slow + aceRelay + run, run, "run-skill 100 against run-skill 200"},
		{"two", slow + "set burden 1.5\n" + run, run, "run-skill 100 against run-skill 200 and burden 1.5 against burden 0"},
		{"other input later", slow + run + "2 halt", run, "run-skill 100 against run-skill 200"},
		{"other input by then", slow + "1 down backward", run, "the input or the settings"},
		{"a terrain that the other's input does not suit", "set terrain platforms\n" + slow + run, run + "2 slope 0.1 0",
			"run-skill 100 against run-skill 200"},
	} {
		t.Run(c.name, func(t *testing.T) {
			wantEqual(t, "the cause", report.Cause(differencesOf(t, c.a, c.b)[0]), c.want)
		})
	}
}
