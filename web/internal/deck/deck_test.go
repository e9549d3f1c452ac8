package deck_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
)

// parse reads a scenario whose lines are separated by semicolons.
func parse(t *testing.T, lines string) *scenario.Scenario {
	t.Helper()
	return testkit.Scenario(t, strings.ReplaceAll(lines, ";", "\n"))
}

func loaded(t *testing.T, lines string, tick sim.Tick) *deck.Deck {
	t.Helper()
	d := deck.New(&owner{})
	d.Open(deck.RunOf(parse(t, lines)), tick)
	return d
}

// pass lets some seconds go by, in the frames of a display.
func pass(d *deck.Deck, seconds float64, hertz int) {
	for range int(seconds*float64(hertz) + 0.5) {
		d.Advance(1.0001 / float64(hertz))
	}
}

func wantRun(t *testing.T, d *deck.Deck, lines string) {
	t.Helper()
	got := d.Scenario().String()
	want := parse(t, lines).String()
	if got != want {
		t.Errorf("the tape holds\n%s\nwant\n%s", got, want)
	}
}

func wantTick(t *testing.T, d *deck.Deck, want sim.Tick) {
	t.Helper()
	if d.Tick() != want {
		t.Errorf("the playhead is at tick %d, want %d", d.Tick(), want)
	}
}

func TestTheDisplaysRateChangesNothing(t *testing.T) {
	for _, hertz := range []int{30, 60, 144} {
		d := deck.New(&owner{})
		pass(d, 5, hertz) // the clock has not started
		d.Press(sim.Forward)
		pass(d, 0.5, hertz)
		d.Release(sim.Forward)
		pass(d, 9, hertz) // it stops a second after the last heartbeat
		wantRun(t, d, "0 down forward; 0.5 up forward; 2.5 end")
		if d.Running() {
			t.Errorf("at %d Hz the clock still runs", hertz)
		}
	}
}

func TestAStallDoesNotBurst(t *testing.T) {
	d := deck.New(&owner{})
	d.Press(sim.Forward)
	d.Advance(600)
	wantTick(t, d, 7)
}

func TestTakingOver(t *testing.T) {
	const original = "0 down forward; 0 down turn-left; 3 up forward; 4 expect heading 0; 5 end"
	d := loaded(t, original, 30)
	d.SetSpeed(0.5)
	d.Press(sim.Shift)
	wantRun(t, d, original)

	d.Press(sim.TurnLeft)
	pass(d, 1, 60)
	wantRun(t, d, "0 down forward; 0 down turn-left; 1 up forward; 1 up turn-left; 1 down shift; 1 down turn-left; 1.5 end")

	d.Undo()
	wantRun(t, d, original)
	d.Redo()
	wantTick(t, d, 45)
	if d.CanRedo() {
		t.Error("there is still something to redo")
	}
}

func TestLooping(t *testing.T) {
	d := loaded(t, "5 end", 0)
	d.Mark(40, 30)
	d.ToggleLoop()
	pass(d, 3, 60)
	wantTick(t, d, 30+90%11)
	if !d.Running() {
		t.Error("the loop has stopped")
	}
}

func TestSteppingByEvent(t *testing.T) {
	d := loaded(t, "1 tap jump; 2 do Wave; 2 halt; 3 end; 4 halt", 0)
	for _, want := range []sim.Tick{30, 60, 90} {
		d.StepEvent(deck.Forward)
		wantTick(t, d, want)
	}
	for _, want := range []sim.Tick{60, 30, 0} {
		d.StepEvent(deck.Backward)
		wantTick(t, d, want)
	}
}

func TestTheLimitStopsARecording(t *testing.T) {
	o := &owner{}
	d := deck.New(o)
	d.Open(deck.RunOf(parse(t, "14399.9 end")), scenario.MaxTick)
	d.Press(sim.Forward)
	pass(d, 1, 60)
	if o.limit == nil {
		t.Error("no reason was given")
	}
	if d.Running() {
		t.Error("the clock still runs")
	}
	wantTick(t, d, scenario.MaxTick)
}

func TestWhatIsShownIsWhatTheTextPlays(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := deck.New(&owner{})
		control := func() sim.Control { return rapid.SampledFrom(sim.AllControls()).Draw(t, "control") }
		tick := func() sim.Tick { return sim.Tick(rapid.IntRange(0, int(d.End())+9).Draw(t, "tick")) }
		actions := []func(){
			func() { d.Press(control()) },
			func() { d.Release(control()) },
			func() { pass(d, 0.4, 60) },
			func() { pass(d, 5, 30) },
			func() { d.Seek(tick()) },
			func() { _ = d.AddPress(control(), tick(), func(deck.Placed) {}) },
			func() { d.Set(sim.RunSkill.To(float32(tick()))) },
			func() { d.Mark(tick(), tick()) },
			func() { d.SetTitle(fmt.Sprint(tick())) },
			func() { d.Issue(sim.Event{Tick: 5, Verb: sim.Halt}) },
			d.Undo, d.Redo, d.TogglePlay, d.ToggleLoop, d.Blur, func() { d.Escape() }, d.TakeBackShift,
		}
		for range 40 {
			actions[rapid.IntRange(0, len(actions)-1).Draw(t, "action")]()
			s, err := scenario.Parse(d.Text().String())
			if err != nil {
				t.Fatalf("%v in\n%v", err, d.Scenario())
			}
			if s.LastTick() != d.End() && !d.IsEmpty() {
				t.Fatalf("the tape ends at tick %d, but its text at %d:\n%v", d.End(), s.LastTick(), s)
			}
			if !reflect.DeepEqual(d.World().Frame(), sim.NewPlayer(s.Script, nil).Seek(d.Tick()).Frame()) {
				t.Fatalf("the frame at tick %d is not that of the text:\n%v", d.Tick(), s)
			}
		}
	})
}

func TestOnlyATakeOverThatLosesSomethingIsACut(t *testing.T) {
	for tick, want := range map[sim.Tick][]deck.Cut{
		15:  {{Reason: deck.ByTakingOver, Events: 1, Ticks: 135}},
		140: nil,
	} {
		o := &owner{}
		d := deck.New(o)
		d.Open(deck.RunOf(parse(t, "0 down forward; 1 up forward; 5 end")), tick)
		d.Press(sim.Jump)
		if !slices.Equal(o.cuts, want) {
			t.Errorf("from tick %d the cuts are %v, want %v", tick, o.cuts, want)
		}
	}
}
