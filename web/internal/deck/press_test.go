package deck_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
)

func reshape(t *testing.T, d *deck.Deck, event int, from, to sim.Tick) {
	t.Helper()
	press, _ := d.PressOf(event)
	if err := d.Reshape(press, from, to, func(deck.Placed) {}); err != nil {
		t.Fatal(err)
	}
}

func TestMovingAndDeletingAPress(t *testing.T) {
	d := loaded(t, "1 down forward; 1.5 halt; 2 up forward; 3 end", 0)
	reshape(t, d, 2, 60, 120)
	wantRun(t, d, "1.5 halt; 2 down forward; 4 up forward; 5 end")
	press, _ := d.PressOf(1)
	d.Delete(press)
	wantRun(t, d, "1.5 halt; 5 end")
}

func TestAnEdgeThatHasNotMovedKeepsItsOrder(t *testing.T) {
	d := loaded(t, "1 down forward; 1 down backward; 2 up forward; 4 end", 0)
	reshape(t, d, 0, 30, 90)
	wantRun(t, d, "1 down forward; 1 down backward; 3 up forward; 4 end")
}

func TestANewPressStopsShortOfTheNext(t *testing.T) {
	d := loaded(t, "0.3 down jump; 1 up jump; 3 end", 0)
	if err := d.AddPress(sim.Jump, 0, func(deck.Placed) {}); err != nil {
		t.Fatal(err)
	}
	wantRun(t, d, "0 down jump; 0.267 up jump; 0.3 down jump; 1 up jump; 3 end")
}

func TestEditsLeaveNoEventWithoutABar(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := deck.New(&owner{})
		d.Open(deck.RunOf(&scenario.Scenario{End: 120, HasEnd: true}), 0)
		tick := func() sim.Tick { return sim.Tick(rapid.IntRange(0, 120).Draw(t, "tick")) }
		control := func() sim.Control { return rapid.SampledFrom([]sim.Control{sim.Forward, sim.Jump}).Draw(t, "control") }

		for range 25 {
			// A press inside another is refused, which is as good as any other outcome here.
			press, exists := d.PressOf(rapid.IntRange(0, 12).Draw(t, "event"))
			if exists {
				press.Event.Control = control()
				_ = d.Reshape(press, tick(), tick(), func(deck.Placed) {})
			} else {
				_ = d.AddPress(control(), tick(), func(deck.Placed) {})
			}
			for i := range d.Scenario().Events {
				if _, hasBar := d.PressOf(i); !hasBar {
					t.Fatalf("event %d is hidden in\n%v", i, d.Scenario())
				}
			}
		}
	})
}
