package check_test

import (
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testclient"
	"github.com/acmotion/motionlab/internal/testkit"
)

// eachSession checks the sessions of some seeds, each as change makes it.
func eachSession(t *testing.T, first, count int, change func(testclient.Session) testclient.Session,
	judge func(*testing.T, testclient.Session, *check.Report),
) {
	for seed := first; seed < first+count; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			s := change(testclient.New(uint64(seed)))
			t.Log(s)
			judge(t, s, diagnose(t, s.Log()))
		})
	}
}

func TestACorrectSessionIsNeverBlamed(t *testing.T) {
	asItIs := func(s testclient.Session) testclient.Session { return s }
	var onOpenGround, clean atomic.Int32
	t.Run("sessions", func(t *testing.T) {
		eachSession(t, 0, testkit.Count(8, 300), asItIs, func(t *testing.T, s testclient.Session, r *check.Report) {
			if r.Verdict != task.Inconclusive {
				wantVerdict(t, r, task.Clean)
			}
			if !s.HasWalls && !s.HasHills {
				onOpenGround.Add(1)
				if r.Verdict == task.Clean {
					clean.Add(1)
				}
			}
		})
	})
	t.Logf("%d of %d on level, open ground are clean", clean.Load(), onOpenGround.Load())
	if 100*clean.Load() < 95*onOpenGround.Load() {
		t.Error("want 95%")
	}
}

func TestASessionWithAQuirkGetsThatAlone(t *testing.T) {
	quirks := testclient.Quirks()
	withQuirk := func(s testclient.Session) testclient.Session { return s.WithQuirk(quirks[int(s.Seed)%len(quirks)]) }
	eachSession(t, 1000, testkit.Count(6, 120), withQuirk, func(t *testing.T, s testclient.Session, r *check.Report) {
		wantVerdict(t, r, task.Explained)
		if !slices.Equal(r.ExplainedBy, s.Rules.Quirks()) {
			t.Errorf("it is explained by %v, want %v:\n%s", r.ExplainedBy, s.Rules.Quirks(), wording(r))
		}
	})
}

// listedAs is the field and the gait under which a fault must be listed.
func listedAs(s testclient.Session, fault testclient.Fault) (field, gait string) {
	inMovement := map[testclient.Figure]string{
		testclient.BackwardSpeed: "pace.backing",
		testclient.StrafeSpeed:   "pace.strafing",
		testclient.TurnSpeed:     "pace.turning",
		testclient.RunSpeed:      "pace.running",
		testclient.JumpHeight:    "jump.height",
	}
	if !fault.InStates || !s.LogsInterpreted {
		return inMovement[fault.Figure], ""
	}
	switch fault.Figure {
	case testclient.StrafeSpeed:
		return "interp.sidestep_speed", ""
	case testclient.TurnSpeed:
		return "interp.turn_speed", ""
	case testclient.BackwardSpeed:
		return "interp.forward_speed", "backing"
	default:
		return "interp.forward_speed", "running"
	}
}

func TestEachFaultOfASessionIsListed(t *testing.T) {
	withFaults := func(s testclient.Session) testclient.Session { return s.WithFaults(2 + int(s.Seed)%2) }
	eachSession(t, 2000, testkit.Count(4, 120), withFaults, func(t *testing.T, s testclient.Session, r *check.Report) {
		wantVerdict(t, r, task.Unexplained)
		for _, fault := range s.Faults {
			field, gait := listedAs(s, fault)
			isIt := func(d check.Difference) bool { return d.Field == field && (gait == "" || d.Gait == gait) }
			if !slices.ContainsFunc(r.Distinct, isIt) {
				t.Errorf("the %s is not listed:\n%s", fault.Figure, wording(r))
			}
		}
		if len(r.Distinct) > len(s.Faults) {
			t.Errorf("%d differences are listed for %d faults:\n%s", len(r.Distinct), len(s.Faults), wording(r))
		}
	})
}

func TestASlowSessionAmongWallsDiffers(t *testing.T) {
	slowed := func(s testclient.Session) testclient.Session {
		s.HasWalls = true
		s.Faults = []testclient.Fault{{Figure: testclient.GroundSpeed, Factor: 0.95}}
		return s
	}
	eachSession(t, 3000, testkit.Count(3, 60), slowed, func(t *testing.T, _ testclient.Session, r *check.Report) {
		wantVerdict(t, r, task.Unexplained)
		if len(r.ExplainedBy) > 0 {
			t.Errorf("it is blamed on %v", r.ExplainedBy)
		}
		if !slices.ContainsFunc(r.Legs, func(leg check.Leg) bool { return leg.Fault == "too slow" }) {
			t.Error("no leg is marked as too slow")
		}
	})
}
