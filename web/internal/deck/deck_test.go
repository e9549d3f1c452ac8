package deck_test

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
)

func loaded(t *testing.T, text string, tick sim.Tick) *deck.Deck {
	t.Helper()
	d := deck.New()
	d.Replace(testkit.Scenario(t, strings.ReplaceAll(text, ";", "\n")), tick)
	return d
}

// pass lets some seconds go by, in frames of a display.
func pass(d *deck.Deck, seconds float64, hertz int) {
	for range int(seconds*float64(hertz) + 0.5) {
		d.Advance(1.0001 / float64(hertz))
	}
}

func holds(t *testing.T, d *deck.Deck, want string) {
	t.Helper()
	if want := testkit.Scenario(t, strings.ReplaceAll(want, ";", "\n")).String(); d.Tape.Scenario().String() != want {
		t.Errorf("the tape holds\n%v\nwant\n%s", d.Tape.Scenario(), want)
	}
}

func TestTheDisplaysRateChangesNothing(t *testing.T) {
	for _, hertz := range []int{30, 60, 144} {
		d := deck.New()
		pass(d, 5, hertz) // the clock has not started
		d.Press(sim.Forward)
		pass(d, 0.5, hertz)
		d.Release(sim.Forward)
		pass(d, 9, hertz) // it stops a second after the last heartbeat
		holds(t, d, "0 down forward; 0.5 up forward; 2.5 end")
		if d.Running() {
			t.Error("the clock still runs")
		}
	}
}

func TestAStallDoesNotBurst(t *testing.T) {
	d := deck.New()
	d.Press(sim.Forward)
	if d.Advance(600); d.Tick != 7 {
		t.Errorf("at tick %d", d.Tick)
	}
}

func TestTakingOver(t *testing.T) {
	const original = "0 down forward; 0 down turn-left; 3 up forward; 4 expect heading 0; 5 end"
	d := loaded(t, original, 30)
	d.Speed = 0.5
	d.Press(sim.Shift)
	holds(t, d, original)
	d.Press(sim.TurnLeft)
	pass(d, 1, 60)
	holds(t, d, "0 down forward; 0 down turn-left; 1 up forward; 1 up turn-left; 1 down shift; 1 down turn-left; 1.5 end")
	d.Undo()
	holds(t, d, original)
	if d.Redo(); d.Tick != 45 || d.CanRedo() {
		t.Errorf("redo went to tick %d", d.Tick)
	}
}

func TestLooping(t *testing.T) {
	d := loaded(t, "5 end", 0)
	d.Mark(40, 30)
	d.ToggleLoop()
	if pass(d, 3, 60); d.Tick != 30+90%11 || !d.Running() {
		t.Errorf("at tick %d", d.Tick)
	}
}

func TestStepping(t *testing.T) {
	d := loaded(t, "1 tap jump; 2 do Wave; 2 halt; 3 end; 4 halt", 0)
	for i, want := range []sim.Tick{30, 60, 90, 60, 30, 0} {
		if d.StepEvent(1 - i/3*2); d.Tick != want {
			t.Fatalf("step %d went to tick %d, want %d", i, d.Tick, want)
		}
	}
}

func TestEditingPresses(t *testing.T) {
	d := loaded(t, "1 down forward; 1.5 halt; 2 up forward; 3 end", 0)
	press, _ := d.PressOf(2)
	press, _ = d.PressOf(d.Reshape(press, 60, 120))
	holds(t, d, "1.5 halt; 2 down forward; 4 up forward; 5 end")
	d.Delete(press)
	d.AddPress(sim.Jump, 0)
	holds(t, d, "0 down jump; 0.5 up jump; 1.5 halt; 5 end")
}

func TestTrim(t *testing.T) {
	const run = "0 do Magic; 1 set run-skill 300; 2 down shift; 2 down backward; 2.5 down forward; 6 up forward; 6.5 expect run_rate 2.65; 9 end"
	d := loaded(t, run, 200)
	d.Mark(150, 210)
	if warning := d.Trim(); warning != "" || d.Tick != 50 {
		t.Errorf("at tick %d: %s", d.Tick, warning)
	}
	holds(t, d, "set run-skill 300; set stance Magic; 0 down shift; 0 down backward; 0 down forward; 1 up forward; 1.5 expect run_rate 2.65; 2 end")

	d = loaded(t, "0 tap jump; 2 end", 0)
	if d.Mark(5, 30); !strings.Contains(d.Trim(), "grounded is true where it was false") {
		t.Error("trimming off the jump should be warned of")
	}
}

func TestTheLimitStopsARecording(t *testing.T) {
	d, stopped := loaded(t, "14399.9 end", scenario.MaxTick), error(nil)
	d.OnLimit = func(err error) { stopped = err }
	d.Press(sim.Forward)
	if pass(d, 1, 60); stopped == nil || d.Running() || d.Tape.End != scenario.MaxTick {
		t.Error(stopped, d.Tape.End)
	}
}

func TestWhatIsShownIsWhatTheTextPlays(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := deck.New()
		control := func() sim.Control { return rapid.SampledFrom(sim.AllControls()).Draw(t, "control") }
		tick := func() sim.Tick { return sim.Tick(rapid.IntRange(0, int(d.Tape.End)+9).Draw(t, "tick")) }
		actions := []func(){
			func() { d.Press(control()) }, func() { d.Release(control()) }, func() { pass(d, 0.4, 60) }, func() { pass(d, 5, 30) },
			func() { d.Seek(tick()) }, func() { d.AddPress(control(), tick()) }, func() { d.Set(sim.RunSkill.To(float32(tick()))) },
			func() { d.Mark(tick(), tick()); d.Trim() }, func() { d.Issue(sim.Event{Tick: 5, Verb: sim.Halt}) },
			d.Undo, d.Redo, d.TogglePlay, d.ToggleLoop, d.Blur, d.Escape,
		}
		for range 40 {
			actions[rapid.IntRange(0, len(actions)-1).Draw(t, "action")]()
			s, err := scenario.Parse(d.Tape.Scenario().String())
			if err != nil || s.LastTick() != d.Tape.End || !reflect.DeepEqual(d.World().Frame(), sim.NewPlayer(s.Script, nil).Seek(d.Tick).Frame()) {
				t.Fatalf("at tick %d of %d in\n%v\n%v", d.Tick, d.Tape.End, d.Tape.Scenario(), err)
			}
		}
	})
}
