package capture_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// staying imports records so that they stay on their path. The scenario is read back from its text.
func staying(t *testing.T, records []task.Record) task.Imported {
	t.Helper()
	run, err := importOf(records, 0, math.Inf(1))
	check(t, err)
	made, err := run.Write(true, nil)
	check(t, err)
	made.Scenario = testkit.Scenario(t, made.Scenario.String())
	return made
}

// legsOf follows a run of the real client, which must be blamed for no leg.
func legsOf(t *testing.T, run *imported.Run) *legs.Result {
	t.Helper()
	options := legs.DefaultOptions()
	options.IsCapture = true
	result, err := legs.Follow(run.Scenario.Script, run.Reports(), options)
	check(t, err)
	for _, leg := range result.Legs {
		if leg.Differs() {
			t.Errorf("%s: the client is blamed for %+v", run.Scenario.Title, leg)
		}
	}
	return result
}

func TestARealStretchMayStartAtAnyTime(t *testing.T) {
	found := open(t, testkit.Captured(t, "sample.pcap"))
	for from := 45.0; from < 135; from += 0.7 {
		run, err := found.Import(nil, 0, from, from+20)
		check(t, err)
		legsOf(t, run)
	}
}

func TestMostRealLegsAreFollowed(t *testing.T) {
	// Two of the captures are of jumps into walls, indoors, and fall short of nine in ten.
	for _, c := range []struct {
		name   string
		client int
		least  float64
	}{
		{"capture-academy.jsonl", 0, 0.91},
		{"capture-jumps.jsonl", 0, 0.84},
		{"sample.pcap", 0, 0.85},
		{"variants/two-clients.pcap", 1, 0.85}, // the sample without the server's side, so only jumps give the run rate
	} {
		t.Run(c.name, func(t *testing.T) {
			found := open(t, testkit.Captured(t, c.name))
			run := importAll(t, found, c.client)
			result := legsOf(t, run)

			counts := result.Counts()
			share := float64(counts[legs.Followed]) / float64(len(result.Legs)-counts[legs.Skipped])
			t.Logf("%.3f of the legs are followed: %v", share, counts)
			if share < c.least || counts[legs.Skipped] > len(result.Legs)/20 {
				t.Errorf("got the counts %v, want a share of %v followed", counts, c.least)
			}
			if !run.KnowsRunRate {
				t.Error("the run rate was not found")
			}

			// Two reports in one tick have one place, and may be a step apart.
			made, err := run.Write(true, nil)
			check(t, err)
			if worst := testkit.FarthestFromMarks(testkit.Scenario(t, made.Scenario.String())); worst > 0.6 {
				t.Errorf("the scenario is %.2f m from a captured position", worst)
			}
		})
	}
}

func TestHillsAndTheMouseAreFollowed(t *testing.T) {
	const source = `0 slope 0 0.6
		0 down forward
		2 slope 0 0
		2 tap strafe-left
		3 mouse 0.5
		5 mouse 0
		5 up forward
		6 mouse -1
		7 mouse 0
		9 end`
	original := testkit.Scenario(t, source)
	records := played(original)
	made := staying(t, records)
	if len(made.Unfollowed) > 0 {
		t.Errorf("got %q, want every leg followed", made.Unfollowed)
	}
	got := sim.NewPlayer(made.Scenario.Script, nil)
	for want := range original.Frames {
		frame := got.Seek(want.Tick).Frame()
		if off := frame.Position.Sub(want.Position).Len(); off > 0.25 {
			t.Fatalf("at tick %d the body is %.2f m off, in\n%v", want.Tick, off, made.Scenario)
		}
	}

	text := checkImport(t, records, 0, 10, "3.000 mouse 0.5", "6.000 mouse -1\n", "slopes or stairs")
	if strings.Contains(text, " place ") || strings.Contains(text, " slope ") || strings.Contains(text, " down turn-") {
		t.Errorf("the free run has a place, a slope or a turn key:\n%s", text)
	}
}

func TestAJumpLandsWhereTheClientDid(t *testing.T) {
	const jump = "0 down forward\n0.5 down jump\n1.5 up jump\n"
	const afterwards = "\n2.6 tap turn-left\n3.2 tap turn-left\n6 up forward\n8 end"
	for _, ground := range []string{"2.2 slope 0 0 2.5", "2.2 slope 0 0 -9"} {
		made := staying(t, played(testkit.Scenario(t, jump+ground+afterwards)))
		if len(made.Unfollowed) > 0 {
			t.Errorf("%s: got %q, want every leg followed", ground, made.Unfollowed)
		}
	}
}

// followsAll imports a stretch, all of whose legs must be followed. It returns the free run's text.
func followsAll(t *testing.T, records []task.Record, from float64) string {
	t.Helper()
	run, err := importOf(records, from, math.Inf(1))
	check(t, err)
	made, err := run.Write(true, nil)
	check(t, err)
	if len(made.Unfollowed) > 0 {
		t.Errorf("got %q, want every leg followed, in\n%v", made.Unfollowed, made.Scenario)
	}
	return freeRun(t, run)
}

func TestAStartInMotionIsFollowed(t *testing.T) {
	records := played(testkit.Scenario(t, "0 down forward\n2.5 down turn-left\n3 up turn-left\n4 up forward\n6 end"))
	since := func(time float64) []task.Record {
		return slices.DeleteFunc(slices.Clone(records), func(r task.Record) bool { return r.Time < time })
	}
	onlyTheServersWord := slices.DeleteFunc(since(1.9), func(r task.Record) bool { return r.Kind.FromClient() && r.Time < 2.5 })
	for name, text := range map[string]string{
		"a stretch from a position": followsAll(t, records, 1.9),
		"a stretch from a key":      followsAll(t, records, 2.4),
		"a stretch in a turn":       followsAll(t, records, 2.9),
		"a capture from a position": followsAll(t, since(1.9), 0),
		"a capture from two keys":   followsAll(t, since(2.5), 0),
		"a capture from a key":      followsAll(t, onlyTheServersWord, 0),
	} {
		// The run-up does not know which frame of its clip the client was in, so it may be out by one or two.
		if testkit.FarthestFromMarks(testkit.Scenario(t, text)) > 0.27 || !strings.Contains(text, "run-up") {
			t.Errorf("%s: want a run-up that leads onto the path, in\n%s", name, text)
		}
	}
	if text := followsAll(t, records, 0); strings.Contains(text, "run-up") {
		t.Errorf("a start from rest has a run-up:\n%s", text)
	}
}

func TestTheRunRateIsFittedWithoutTheServersSide(t *testing.T) {
	records := played(testkit.Scenario(t, "set run-rate 3.2\n0 down forward\n5 up forward\n7 end"))
	records = slices.DeleteFunc(records, func(r task.Record) bool { return !r.Kind.FromClient() })
	if text := followsAll(t, records, 0); !strings.Contains(text, "3.20 is an estimate") {
		t.Errorf("want an estimated run rate of 3.2, in\n%s", text)
	}
}

func TestALostReleaseOfATurnKeyIsFound(t *testing.T) {
	for _, pace := range []string{"", "0 down shift\n"} {
		records := played(testkit.Scenario(t, pace+"0 down forward\n1 down turn-left\n2.5 up turn-left\n6 up forward\n8 end"))
		isRelease := func(r task.Record) bool { return r.Time == 2.5 }
		text := followsAll(t, slices.DeleteFunc(slices.Clone(records), isRelease), 0)
		if !strings.Contains(text, "2.500 up turn-left") || !strings.Contains(text, imported.LostRelease.String()) {
			t.Errorf("want the release at 2.5 s, with its caveat, in\n%s", text)
		}

		// A client that sends no release skips no number, and is to blame.
		silent := edited(t, slices.DeleteFunc(records, isRelease), func(time float64, m *wire.Message) {
			if time > 2.5 {
				m.Sequence--
			}
		})
		if made := staying(t, silent); !strings.Contains(made.Summary, "unexplained") {
			t.Errorf("got %q, want unexplained legs", made.Summary)
		}
	}
}

func TestAFastTurnByMouseGoesTheLongWayRound(t *testing.T) {
	for _, speed := range []string{"1.5", "-1.5"} {
		records := played(testkit.Scenario(t, "set run-rate 1\n0 down forward\n1 mouse "+speed+"\n5 mouse 0\n6 up forward\n8 end"))
		followsAll(t, records, 0)
	}
}

func TestAWallIsListed(t *testing.T) {
	records := played(testkit.Scenario(t, "0 down forward\n1 tap strafe-left\n2 up forward\n4 end"))
	records = edited(t, records, func(_ float64, m *wire.Message) {
		m.Position.Cell = 0xA9B40001
		m.Position.Y = min(m.Position.Y, 21)
	})
	made := staying(t, records)
	if !strings.Contains(made.Summary, "obstructed") || len(made.Unfollowed) != 1 || !strings.Contains(made.Unfollowed[0], ": 1.0 s to ") {
		t.Errorf("got %q and %q, want one obstructed stretch from 1 s", made.Summary, made.Unfollowed)
	}
}

func TestAFarTeleportIsFollowed(t *testing.T) {
	made := staying(t, open(t, testkit.Read(t, "testdata/logs/far-teleport.jsonl")).Records)
	if len(made.Unfollowed) > 0 || !strings.Contains(made.Summary, "followed 4 of 4 legs") {
		t.Errorf("got %q and %q, want every leg followed", made.Summary, made.Unfollowed)
	}
}
