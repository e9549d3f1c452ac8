package model_test

import (
	"testing"

	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/model"
)

func TestTooltipsTellAnOrdersStory(t *testing.T) {
	_, work := opened(t, "set run-rate 1.5; target a 6 8; 0 server move-to a charge; 3 server move-to 0 90; 4 end", 0)
	run := work.Deck.Tape()

	waiting := viz.Hit{Kind: viz.HitOrder, Order: run.Orders[0], IsWaiting: true}
	want(t, "a wait's tooltip", model.HitText(waiting, run), "server move-to a charge, ticks 0 to 47 (1.57 s)."+
		" Here its turn waits for pending_motions to empty. It ends with 0x0: success.")

	running := viz.Hit{Kind: viz.HitOrder, Order: run.Orders[1]}
	want(t, "a running order's tooltip", model.HitText(running, run),
		"server move-to 0 90, ticks 90 to 120 (1.00 s). It has not ended.")

	stick := viz.Hit{Kind: viz.HitStick, Span: run.Sticks[0].Span, StuckTo: "a"}
	want(t, "a stick's tooltip", model.HitText(stick, run), "Stuck to a, ticks 47 to 78 (1.03 s)")
}

func TestTooltipsSayWhatHasNoRoom(t *testing.T) {
	_, work := opened(t, "0 do Wave; 1 tap strafe-right; 1 tap strafe-right; 2 end", 0)
	run := work.Deck.Tape()
	want(t, "a deep queue's tooltip", model.HitText(viz.Hit{Kind: viz.HitDeepQueue, Tick: 40}, run),
		"At tick 40 the queue holds 5 nodes, and gets deeper than the rows that fit here.")
	want(t, "the hidden lanes' tooltip", model.HitText(viz.Hit{Kind: viz.HitLeftOut, LeftOut: "wire"}, run),
		"A taller timeline would also show: wire")
}
