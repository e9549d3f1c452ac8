package tape_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// parse reads a scenario that has semicolons for line ends.
func parse(tb testing.TB, text string) *scenario.Scenario {
	tb.Helper()
	return testkit.Scenario(tb, strings.ReplaceAll(text, ";", "\n"))
}

func TestLastChange(t *testing.T) {
	run := tape.New(parse(t, "1 down forward; 2 down shift; 3 up shift; 100 end"))
	cases := []struct{ at, want sim.Tick }{{10, 0}, {30, 30}, {89, 60}, {3000, 90}}
	for _, c := range cases {
		t.Run(fmt.Sprint("at tick ", c.at), func(t *testing.T) {
			if got, _ := run.LastChange(field.Must("interp.forward_speed"), c.at, nil); got != c.want {
				t.Errorf("the last change is at %d, want %d", got, c.want)
			}
		})
	}
}

func TestPresses(t *testing.T) {
	cases := []struct {
		name, text string
		want       tape.Span
	}{
		{"down and up", "1 down forward; 2 up forward", tape.Span{From: 30, To: 60, First: 0, Last: 1}},
		{"a tap", "0 tap shift; 1 tap forward", tape.Span{From: 30, To: 30, First: 1, Last: 1}},
		{"still held", "1 down forward", tape.Span{From: 30, To: tape.Open, First: 0, Last: tape.NoEvent}},
		{"a full stop first", "1 down forward; 2 halt; 3 up forward", tape.Span{From: 30, To: 60, First: 0, Last: 2}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got := tape.New(parse(t, c.text)).Presses[sim.Forward]
			if !slices.Equal(got, []tape.Span{c.want}) {
				t.Errorf("the presses are %+v, want only %+v", got, c.want)
			}
		})
	}
}

func TestTheIndexAgreesWithTheFrames(t *testing.T) {
	for seed := range uint64(30) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			run := tape.New(randomplay.Everything(seed, 80))
			var refusals, messages int
			for frame := range run.Scenario().Frames {
				checkIndexAt(t, run, frame)
				refusals += len(frame.Refusals)
				messages += len(frame.Sent)
				if frame.Observer != nil {
					messages += len(frame.Observer.Received)
				}
			}

			if len(run.Refusals) != refusals {
				t.Errorf("%d refusals, want %d", len(run.Refusals), refusals)
			}
			if len(run.Messages) != messages {
				t.Errorf("%d messages, want %d", len(run.Messages), messages)
			}
		})
	}
}

func checkIndexAt(t *testing.T, run *tape.Tape, frame *sim.Frame) {
	t.Helper()
	tick := frame.Tick

	inAir := slices.ContainsFunc(run.Air, func(s tape.Span) bool { return s.From <= tick && tick < s.To })
	if inAir == frame.Grounded {
		t.Fatalf("tick %d: in the air is %t, want %t", tick, inAir, !frame.Grounded)
	}

	queued := 0
	var lives []sim.Life
	for _, node := range run.Nodes[sim.Mover] {
		lives = append(lives, run.Life(node))
	}
	for _, life := range slices.Concat(lives, run.Queued) {
		popped := life.PoppedBy != "" && life.Popped <= tick
		if life.Pushed <= tick && !popped {
			queued++
		}
	}
	if queued != len(frame.PendingMotions) {
		t.Fatalf("tick %d: %d nodes are queued, want %d", tick, queued, len(frame.PendingMotions))
	}

	if got := run.Height.At(tick); got != frame.Position[2] {
		t.Fatalf("tick %d: the height is %v, want %v", tick, got, frame.Position[2])
	}
}

func TestAppendingEqualsOpening(t *testing.T) {
	whole := randomplay.Everything(1, 200)
	start := sim.Script{Settings: whole.Settings, Targets: whole.Targets}
	live := tape.New(&scenario.Scenario{Script: start, HasEnd: true})
	for _, e := range whole.Events {
		if err := live.Append(e); err != nil {
			t.Fatal(err)
		}
	}
	live.Extend(whole.End)

	asValues := cmpopts.EquateComparable(sim.Life{}, tape.Node{})
	diff := cmp.Diff(tape.New(whole), live, cmpopts.IgnoreUnexported(tape.Tape{}, sim.TableUsage{}), asValues)
	if diff != "" {
		t.Errorf("the indexes differ (-opened +appended):\n%s", diff)
	}
}

func TestTrim(t *testing.T) {
	cases := []struct {
		name, text  string
		wantEvents  string
		wantWarning string
	}{
		{"from rest", "4 down forward", "[down forward]", ""},
		{"the pose is restated", "0 place 1 2 90; 4 down forward", "[place 1 2 90 down forward]", ""},
		{
			"held keys are pressed again", "0 down backward; 1 down forward; 2 down shift",
			"[place 0 5.67 0 down shift down backward down forward]", "at tick 0, ground_velocity.y is",
		},
		{"a standing charge comes first", "1 down jump; 2 down forward", "[down jump down forward]", "at tick 0"},
		{"a posture is taken again", "0 do Crouch", "[do Crouch]", "at tick 0, pending_motions.count is 1"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			trimmed, warning, _ := tape.New(parse(t, c.text+"; 6 end")).Trim(3*sim.Second, 6*sim.Second, nil)
			if got := fmt.Sprint(trimmed.Events); got != c.wantEvents {
				t.Errorf("the events are %s, want %s", got, c.wantEvents)
			}
			if !strings.HasPrefix(warning, c.wantWarning) || (c.wantWarning == "" && warning != "") {
				t.Errorf("the warning is %q, want %q", warning, c.wantWarning)
			}
		})
	}
}

func TestComparisonsAndTrimsKeepTheTable(t *testing.T) {
	longLegs := testkit.Scenario(t, "table cycle NonCombat RunForward 30@30/0,6").Table
	s := parse(t, "set run-rate 1; 0 down forward; 10 end")
	s.Table = longLegs

	run := tape.New(s)
	trimmed, _, _ := run.Trim(sim.Second, 10*sim.Second, nil)
	twin, _ := run.Twin(motion.ACE, s.Settings, nil)
	runs := map[string]*tape.Tape{
		"the run":        run,
		"the comparison": twin,
		"the trim":       tape.New(trimmed),
	}
	for name, run := range runs {
		// The tape has played to its end, so this starts from a checkpoint.
		frame := run.At(5 * sim.Second).Frame()
		if got := tape.GroundSpeed(frame); got != 6 {
			t.Errorf("%s goes at %v m/s, want 6", name, got)
		}
	}
}

func TestPathKeepsOnlyBendsAndTeleports(t *testing.T) {
	var path tape.Path
	for tick, place := range [][2]float32{{0, 0}, {0, 1}, {0, 2}, {0, 2}, {1, 2}, {2, 2}, {50, 50}} {
		path.Add(tape.Point{Tick: sim.Tick(tick), X: place[0], Y: place[1]})
	}

	want := tape.Path{{Tick: 0}, {Tick: 2, Y: 2}, {Tick: 5, X: 2, Y: 2}, {Tick: 6, X: 50, Y: 50, Gap: true}}
	if !slices.Equal(path, want) {
		t.Errorf("the path is %v, want %v", path, want)
	}
}

func TestATapeChecksALinkAsItPlays(t *testing.T) {
	for seed := range uint64(20) {
		s := randomplay.Everything(seed, 60)
		s.HasEnd = seed%2 == 0
		s.Expects = []scenario.Expect{{Tick: 3, Field: "heading", Value: "0"}}

		var ticks []sim.Tick
		var played *tape.Tape
		play := func(s *scenario.Scenario, onFrame func(*sim.Frame), onProgress progress.Func) (sim.Tick, error) {
			noteTick := func(frame *sim.Frame) {
				ticks = append(ticks, frame.Tick)
				onFrame(frame)
			}
			var err error
			if played, err = tape.PlayWith(s, noteTick, onProgress); err != nil {
				return 0, err
			}
			return played.End, nil
		}
		opened, err := scenario.Options{Play: play}.Open(s.Link("", 0))
		if err != nil {
			t.Fatal(err)
		}

		if opened.Changed || opened.OldObserver {
			t.Errorf("seed %d: the tape's frames do not give the link's digest", seed)
		}
		if played.End != s.LastTick() || len(ticks) != int(played.End)+1 || !slices.IsSorted(ticks) {
			t.Errorf("seed %d: %d frames up to tick %d, want one for each up to %d", seed, len(ticks), played.End, s.LastTick())
		}
	}
}
