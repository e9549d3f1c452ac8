package sim_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
)

func frameOf(t *testing.T, source string, tick sim.Tick) *sim.Frame {
	t.Helper()
	return sim.NewPlayer(testkit.Scenario(t, source).Script, nil).Seek(tick).Frame()
}

func TestPlaceChangesOnlyThePose(t *testing.T) {
	const jumping = "set observer on\n0 tap autorun\n1 tap jump\n"
	const tick = 33
	want := frameOf(t, jumping, tick)
	want.Position = mgl32.Vec3{3, 4, want.Position[2]}
	want.Heading = 270

	got := frameOf(t, jumping+"1.1 place 3 4 -90", tick)
	checkEqual(t, "the frame", testkit.JSON(t, got), testkit.JSON(t, want))
}

func TestPlaceAtTheStartIsKnownToAll(t *testing.T) {
	const source = "set observer on\nset terrain platforms\n0 place 10 8 45\n3 end"
	for frame := range testkit.Scenario(t, source).Frames {
		checkEqual(t, "the messages sent", len(frame.Sent), 0)
		checkEqual(t, "the position", frame.Position, mgl32.Vec3{10, 8, 2})
		checkEqual(t, "the observer's position", frame.Observer.Position, frame.Position)
		checkEqual(t, "the observer's heading", frame.Observer.Heading, 45)
	}
}

func TestTheObserverFollowsALaterPlace(t *testing.T) {
	frame := frameOf(t, "set observer on\n1 place 3 4 0", 5*sim.Second)
	gap := frame.Position.Sub(frame.Observer.Position).Len()
	if gap > 0.05 {
		t.Errorf("the observer's copy is %v m away", gap)
	}
}
