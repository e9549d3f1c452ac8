package cli_test

import "testing"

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
