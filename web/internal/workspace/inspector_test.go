package workspace_test

import (
	"testing"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/inspector"
)

func TestPinningAValue(t *testing.T) {
	u := newUser(t)
	u.open("1 down forward; 3 end")
	u.Deck.Seek(60)
	u.Inspector.PickValue("interp.forward_speed")
	wantEqual(t, "the tick of the last change", u.Inspector.Value().ChangedAt, 30)
	u.Pin()
	u.wantRun("1 down forward; 2 expect interp.forward_speed 2.375; 3 end")
}

func TestAQueuedNodeSaysWhatItWaitsFor(t *testing.T) {
	u := newUser(t)
	u.open("1 do Wave; 9 end")
	u.Deck.Seek(31)
	u.Inspector.PickNode(len(inspector.FinishedNodes(u.Deck, sim.Mover)))
	picked := u.Inspector.Node()
	wantEqual(t, "the node's motion", picked.Life.Motion, motion.Wave)
	wantContains(t, "its wait", picked.Waits, "It waits for the end of the clip")
}

func TestAnExplanationFollowsARecording(t *testing.T) {
	u := newUser(t)
	u.KeyDown("KeyW", false)
	before := len(u.Inspector.Explain(0, sim.Mover).Calls)
	u.KeyDown("KeyC", false)
	after := len(u.Inspector.Explain(0, sim.Mover).Calls)
	if after <= before {
		t.Errorf("the tick has %d calls after a second key, and had %d before it", after, before)
	}
}

func TestAPickedNodeFollowsThePlayhead(t *testing.T) {
	u := newUser(t)
	u.open("1 do Wave; 1.1 end")
	u.Deck.Seek(u.Deck.End())
	u.Inspector.PickNode(len(inspector.FinishedNodes(u.Deck, sim.Mover)))
	wantEqual(t, "what has popped it", u.Inspector.Node().Life.PoppedBy, "")

	u.hold("KeyD", 300)
	if u.Inspector.Node().Life.PoppedBy == "" {
		t.Error("the node is still said to be queued")
	}
	wantEqual(t, "its wait once it is done", u.Inspector.Node().Waits, "")
	u.Deck.Seek(31)
	wantContains(t, "its wait after a rewind", u.Inspector.Node().Waits, "It waits for the end of the clip")
}
