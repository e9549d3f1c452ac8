package model_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/model"
)

// waveAnd queues a wave, two nodes for each tap, and then one more.
func waveAnd(taps int) string {
	return "0 do Wave; " + strings.Repeat("1 tap strafe-right; ", taps) + "1.1 down forward; 5 end"
}

func TestADozenNodesAllShow(t *testing.T) {
	builder, _ := opened(t, waveAnd(5), 33)
	queue := builder.Page().Queue
	want(t, "the length", queue.Length, 12)
	want(t, "how many are skipped", queue.Skipped, 0)
	for place, node := range queue.Nodes {
		want(t, "a node's place", node.Place, place)
	}
}

func TestPastADozenTheHeadAndTheNewestShow(t *testing.T) {
	for _, taps := range []int{6, 2500} {
		builder, _ := opened(t, "compare ace; "+waveAnd(taps), 33)
		queue := builder.Page().Queue
		newest := queue.Nodes[model.ShownNodes-1]
		want(t, "the head", queue.Nodes[0].Motion, motion.Wave)
		want(t, "how many are skipped", queue.Skipped, 2*taps+2-11)
		want(t, "the place after those", queue.Nodes[2].Place, queue.Skipped+1)
		want(t, "the newest's place", newest.Place, 2*taps+1)
		want(t, "the newest", newest.Motion, motion.RunForward)
		want(t, "its basis", newest.Basis, sim.BasisFitted)
	}
}

func TestNodesAreNewOnlyInPlay(t *testing.T) {
	builder, work := opened(t, waveAnd(1), 61)
	queue := builder.Page().Queue
	want(t, "the head", queue.Nodes[0].Summary(), "1. RunForward · 1 clip · jump ok · length: fitted")
	want(t, "the wave, after a seek", queue.Finished.Nodes[2], model.FinishedNode{Serial: 1, Motion: motion.Wave})

	work.Deck.TogglePlay()
	queue = builder.Page().Queue
	want(t, "whether the wave has just left, in play", queue.Finished.Nodes[2].IsNew, true)
	want(t, "whether a node that moved up is new", queue.Nodes[0].IsNew, false)

	work.Deck.Seek(0)
	want(t, "whether the wave is new after a seek", builder.Page().Queue.Nodes[0].IsNew, false)
	work.Deck.TogglePlay()
	want(t, "whether it is as it starts to play", builder.Page().Queue.Nodes[0].IsNew, true)
}
