package cli_test

import (
	"strings"
	"testing"
)

func TestRunSumsUpOrders(t *testing.T) {
	const orders = `target guard 0 25
		0 server turn-to 0
		1 server move-to guard charge
		8 server move-to 90 90
		9 end`
	got := run(t, orders, "run", "-")
	got.expect(t, 0, "tick 0 (0.000 s): the turn to a heading of 0° succeeds at tick 0")
	got.expect(t, 0, "tick 30 (1.000 s): the move to guard ends at tick")
	got.expect(t, 0, "with 0x3D: ")
	got.expect(t, 0, "the move to (90, 90) is still running at the end")
	got.expectNo(t, "unknown code")
}

func TestTheServersCopyIsNeverShownWithoutItsCaveat(t *testing.T) {
	const copied = "set server-copy key-edge\n0 down forward\n1 end"
	const caveat = "ACE itself was not run"
	run(t, copied, "run", "-").expect(t, 0, caveat)
	run(t, copied, "run", "-", "--json").expect(t, 0, caveat)
	run(t, copied, "run", "-", "--csv").expect(t, 0, caveat)
	run(t, "0 down forward\n1 end", "run", "-").expectNo(t, caveat)

	explained := run(t, copied, "explain", "-", "--server-copy")
	explained.expect(t, 0, caveat)
	explained.expect(t, 0, "MoveToState")
	explained.expectNo(t, "down forward")
	run(t, "0 down forward", "explain", "-", "--server-copy").expect(t, 2, `add "set server-copy whole-state"`)
}

func TestRunSaysWhatHeldTheBody(t *testing.T) {
	const platforms = "set terrain platforms\n"
	run(t, platforms+"0 teleport 10 8\n0 down forward\n3 end", "run", "-").
		expect(t, 0, "tick 15 (0.500 s): first held at a ledge (edge-slide is on)")
	run(t, platforms+"0 teleport 10 0\n0 server move-to 10 20", "run", "-").expect(t, 0, "first blocked by a wall")
	run(t, "0 down forward\n3 end", "run", "-").expectNo(t, "first")

	leashed := run(t, "set run-skill 800\n0 down forward\n5 end", "run", "-")
	if got := strings.Count(leashed.stdout, "slowed by the leash"); got != 1 {
		t.Errorf("the leash is named %d times, want once", got)
	}
}

func TestRunSaysWhereTheObserverEnds(t *testing.T) {
	const late = "set lag 2000\n0 down forward\n1 end"
	run(t, "set observer on\n"+late, "run", "-").expect(t, 0, "the observer's copy ends at (0.000, 0.000, 0.000) m")
	run(t, late, "run", "-").expectNo(t, "observer")
}
