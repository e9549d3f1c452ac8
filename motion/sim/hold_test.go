package sim_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/motion/sim"
)

// A run at 18 m/s, whose first echo is followed by no other: the rest are ten seconds late.
const unanswered = "set run-skill 800; 0 down forward; 0 set lag 10000;"

func TestLeash(t *testing.T) {
	const fastRun = "set run-skill 800; 0 teleport 0 -11.5; 0 down forward;"
	checkScenarios(t, map[string]string{
		"it slows a fast run": fastRun + "1 expect position.y 5.37 within 0.15; 1 expect held_by leash;" +
			"1 expect ground_velocity.y 18",
		"ACE's echo anchors it alike": "set relay ace;" + fastRun + "1 expect position.y 5.37 within 0.15",
		"there is none before the first echo": "set run-skill 800; set lag 10000; 0 down forward;" +
			"5 expect position.y 89.5 within 0.5",
		"without echoes the body stands at 50 m": unanswered + "9.9 expect position.y 49.5 within 0.5",
		"a jump is refused beyond 45 m": unanswered + "4 tap jump; 4 expect refusals.count 0;" +
			"9 tap jump; 9 expect refusals.0.code 0x47",
		"it is a path's length, and leaves turning alone": unanswered + "0 down turn-right;" +
			"9 tap jump; 9 expect refusals.0.code 0x47; 9 expect heading 80.2 within 0.1",
		"a teleport starts it afresh, and older echoes are dropped": unanswered + "9 up forward; 9.5 teleport 500 0;" +
			"12 tap jump; 12 expect refusals.count 0",
		"a remote has one too": "set observer on; set run-skill 800; 0 down forward; 0 set lag 10000;" +
			"9.9 expect observer.position.y 49.5 within 0.5; 9.9 expect observer.held_by leash",
	})
}

func TestWhatHoldsTheBodyIsExplainedAsItBegins(t *testing.T) {
	const platforms = "set terrain platforms;"
	cases := []struct{ source, heldBy, note string }{
		{platforms + "0 place 10 0 0; 0 down forward", sim.HeldByWall, "held by a wall"},
		{platforms + "0 place 10 0 10; 0 down forward", sim.HeldByWall, "held by a wall"},
		{platforms + "0 place 0 16 0; 0 down forward", sim.HeldByLedge, "edge-slide"},
		{unanswered, sim.HeldByLeash, "held by the leash"},
		{platforms + "set edge-slide off; 0 place 0 16 0; 0 down forward", "", ""},
		{"0 down forward", "", ""},
	}
	for _, c := range cases {
		t.Run(c.source, func(t *testing.T) {
			heldBy := ""
			var began sim.Tick
			for frame := range parseLines(t, c.source+"; 3 end").Frames {
				if heldBy == "" {
					heldBy = frame.HeldBy
					began = frame.Tick
				}
			}
			checkEqual(t, "held_by", heldBy, c.heldBy)
			if c.heldBy == "" {
				return
			}

			first := explained(t, c.source, began, sim.Mover)
			if !strings.Contains(first, c.note) {
				t.Errorf("the first tick does not say %q: %s", c.note, first)
			}
			second := explained(t, c.source, began+1, sim.Mover)
			if strings.Contains(second, c.note) {
				t.Errorf("the second tick says %q again", c.note)
			}
		})
	}
}

func TestInterpolation(t *testing.T) {
	// A place in a new cell or on a new floor is reported in the next step, and chased from the one after.
	const watched = "set observer on;"
	checkScenarios(t, map[string]string{
		"the heading snaps, and the body dashes at twice its top speed": watched + "1 place 16 0 45;" +
			"1.067 expect observer.heading 45; 2.033 expect observer.position.x 8",
		"a target within 0.05 m gives only its heading": watched + "1 place 0.04 0 45; 1 tap stop;" +
			"1 expect observer.heading 45; 2 expect observer.position.x 0",
		"and empties the queue": watched + "1 place 5 0 0; 1 tap stop; 1 place 0 0 0; 1 tap stop;" +
			"1.2 expect observer.position.x 0",
		"a stuck remote jumps after ten steps": watched + "set terrain platforms; 0 place 10 3.99 0; 1 place 10 6 0;" +
			"1.333 expect observer.position.z 0; 1.367 expect observer.position.z 2",
		"during an order it keeps its heading": watched + "0 server move-to 0 50; 0.5 place 16 0 90;" +
			"0.6 expect observer.heading 0; 0.6 expect observer.position.x 1.27 within 0.05",
		"a target over 100 m away is jumped to": watched + "1 place 101 0 0; 1.067 expect observer.position.x 101",
	})
}
