package tape_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

func trim(t rapid.TB, run *tape.Tape, from, to sim.Tick) (*tape.Tape, string) {
	t.Helper()
	trimmed, warning, err := run.Trim(from, to, nil)
	if err != nil {
		t.Fatal(err)
	}
	reopened, err := scenario.Parse(trimmed.String())
	if err != nil {
		t.Fatal(err)
	}
	return tape.New(reopened), warning
}

func TestTrimAfterATurnKeepsAPinnedVelocity(t *testing.T) {
	s := parse(t, "0 down turn-right; 0.7 up turn-right; 3 down forward; 4 tap jump; 6 end")
	const pinned = 4*sim.Second + 2
	velocity := field.Must("physics_velocity.x")
	value := velocity.Of(sim.NewPlayer(s.Script, nil).Seek(pinned).Frame())
	if value.Number < 1 {
		t.Fatalf("the jump goes east at only %v m/s", value)
	}
	s.Expects = []scenario.Expect{{Tick: pinned, Field: velocity.Path, Value: fmt.Sprintf("%.3f", value.Number)}}

	trimmed, _ := trim(t, tape.New(s), 2*sim.Second, s.End)
	if !trimmed.Results[0].Passed {
		t.Errorf("the expectation fails: %+v", trimmed.Results[0])
	}
}

func TestTrimReportsExpectations(t *testing.T) {
	run := tape.New(parse(t, "0 expect tick 0; 3 expect tick 90; 3 expect tick 60; 3 expect time 3 within 2; 4 end"))
	_, warning := trim(t, run, sim.Second, run.End)
	for _, want := range []string{
		`"expect tick 90" at tick 60 now fails, with 60 where it had 90`,
		`"expect tick 60" at tick 60 now passes`,
		`"expect time 3 within 2" at tick 60 still passes, with 2 where it had 3`,
	} {
		if !strings.Contains(warning, want) {
			t.Errorf("the warning %q lacks %q", warning, want)
		}
	}
	if got := run.ExpectsOutside(sim.Second, run.End); got != 1 {
		t.Errorf("%d expectations are left out, want 1", got)
	}
}

func TestATrimWithoutAWarningPlaysTheSame(t *testing.T) {
	paths := []string{"position", "heading", "ground_velocity", "state_velocity", "physics_velocity"}
	fields := slices.DeleteFunc(field.All(0), func(f *field.Field) bool { return !slices.ContainsFunc(paths, f.Under) })
	silent := 0

	testkit.Property(t, func(t *rapid.T) {
		s := randomplay.Everything(rapid.Uint64().Draw(t, "seed"), 12)
		const rest = 5 * sim.Second // in the middle, so that many trims begin at rest
		for i := range s.Events[6:] {
			s.Events[6+i].Tick += rest
		}
		s.End += rest
		from := sim.Tick(rapid.IntRange(1, int(s.End)).Draw(t, "from"))
		pinned := rapid.SampledFrom(field.All(0)).Draw(t, "field")
		value := pinned.Of(sim.NewPlayer(s.Script, nil).Seek(s.End).Frame())
		if value.Numeric() {
			s.Expects = []scenario.Expect{{Tick: s.End, Field: pinned.Path, Value: value.String()}}
		}

		run := tape.New(s)
		trimmed, warning := trim(t, run, from, s.End)
		if warning != "" {
			return
		}
		silent++
		for tick := range trimmed.End + 1 {
			was, now := run.At(from+tick).Frame(), trimmed.At(tick).Frame()
			for _, f := range fields {
				if f.Gap(f.Of(was), f.Of(now)) > 1e-3 {
					t.Fatalf("at tick %d, %s is %v where it was %v", tick, f.Path, f.Of(now), f.Of(was))
				}
			}
		}
		for i, now := range trimmed.Results {
			was := run.Results[i]
			if now.Actual != was.Actual || now.Passed != was.Passed {
				t.Fatalf("the result is %+v where it was %+v", now, was)
			}
		}
	})
	if silent < 10 {
		t.Errorf("only %d trims had no warning", silent)
	}
}

func TestPlaceBreaksTheTrail(t *testing.T) {
	run := tape.New(parse(t, "0 place 5 5 0; 1 place 5 6 0; 2 end"))
	want := tape.Path{{X: 5, Y: 5}, {Tick: sim.Second, X: 5, Y: 6, Gap: true}}
	if !slices.Equal(run.Paths[sim.Mover], want) {
		t.Errorf("the trail is %v, want %v", run.Paths[sim.Mover], want)
	}
}

func TestTrimRestatesARunOptionThatOverridesShift(t *testing.T) {
	for _, start := range []string{
		"0 down shift; 1 set run-by-default off",
		"set run-by-default off; 0 down shift; 1 set run-by-default on",
	} {
		run := tape.New(parse(t, start+"; 3 down forward; 4 up shift; 5 end"))
		trimmed, _ := trim(t, run, 2*sim.Second, run.End)
		got := trimmed.At(0).Frame().Raw.HoldKey
		want := run.At(2 * sim.Second).Frame().Raw.HoldKey
		if got != want {
			t.Errorf("after %q the hold key is %v, want %v", start, got, want)
		}
	}
}

func TestTrimRestatesTargets(t *testing.T) {
	run := tape.New(parse(t, `target guard 3 4; target chest 1 1 radius 0.25;
		0 target guard moves 1 0; 1 target chest teleports -5 0; 1 target chest leaves; 3 server turn-to chest; 6 end`))
	trimmed, warning := trim(t, run, 2*sim.Second, run.End)
	if warning != "" {
		t.Errorf("the warning is %q, want none", warning)
	}
	text := trimmed.Scenario().String()
	for _, want := range []string{
		"target chest -5 0 radius 0.25", "0.000 target guard moves 1 0", "0.000 target chest leaves",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
	if east := trimmed.At(0).Frame().Targets[0].Position[0]; math.Abs(float64(east-5)) > 1e-3 {
		t.Errorf("the guard starts %v m east, want 5", east)
	}
	if east := run.Scenario().Targets[0].X; east != 3 {
		t.Errorf("the original's guard now starts %v m east, want 3", east)
	}
}

func TestTrimWarnsOfWhatCannotBeRestated(t *testing.T) {
	warnings := map[string]string{
		"target guard 0 9; 0 server move-to guard use":                           "order was under way, and is given afresh",
		"target guard 0 3; 1.5 server Ready sticky guard":                        "the stick to guard was under way",
		"set server-copy key-edge; set burden 2; 0 down forward; 0.5 exit-world": "what the server's copy was doing",
	}
	for source, want := range warnings {
		run := tape.New(parse(t, source+"; 9 end"))
		_, warning := trim(t, run, 2*sim.Second, run.End)
		if !strings.Contains(warning, want) {
			t.Errorf("after %q the warning is %q, want one with %q", source, warning, want)
		}
	}
}

func TestATrimmedOrderStillArrives(t *testing.T) {
	run := tape.New(parse(t, "target guard 0 9; 0 server move-to guard use; 9 end"))
	trimmed, _ := trim(t, run, sim.Second, run.End)
	got := trimmed.At(trimmed.End).Frame().Position[1]
	want := run.At(run.End).Frame().Position[1]
	if want < 7 || math.Abs(float64(got-want)) > 0.15 {
		t.Errorf("the body rests %v m north, and rested %v m north", got, want)
	}
}

func TestATrimRestatesTheSlopeAndTheMouse(t *testing.T) {
	run := tape.New(testkit.Scenario(t, "0 slope 0.2 0.6 5\n0 down forward\n1 up forward\n2 mouse -1\n4 end"))
	trimmed, warning, err := run.Trim(90, 120, nil)
	if err != nil || warning != "" {
		t.Fatalf("the trim gives %v, and warns %q", err, warning)
	}
	for _, want := range []string{"0.000 slope 0.2 0.6 9.1", "0.000 mouse -1\n"} {
		if !strings.Contains(trimmed.String(), want) {
			t.Errorf("it lacks %q:\n%s", want, trimmed)
		}
	}
}
