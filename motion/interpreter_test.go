package motion_test

import (
	"testing"

	"github.com/acmotion/motionlab/motion"
)

// The call vectors test the interpreter; see docs/vectors.md. Retail crashes or hangs
// in the calls below, so no vector covers them.
func TestNothingBreaksWithoutAPhysicsObject(t *testing.T) {
	m := motion.New(nil, nil, motion.Retail)
	m.EnterDefaultState()
	m.HandleExitWorld()

	if m.MotionsPending() {
		t.Errorf("after HandleExitWorld the queue is %v, want it empty", m.Pending())
	}
	if m.IsStandingStill() {
		t.Error("IsStandingStill is true, want false")
	}
	if got := m.ChargeJump(); got != motion.OK {
		t.Errorf("ChargeJump gives %v, want %v", got, motion.OK)
	}
	if got := m.LeaveGroundVelocity(); got.Len() != 0 {
		t.Errorf("LeaveGroundVelocity is %v, want zero", got)
	}
	got := m.PerformMovement(motion.MoveRaw, motion.WalkForward, motion.DefaultParams())
	if got != motion.NoPhysicsObject {
		t.Errorf("PerformMovement gives %v, want %v", got, motion.NoPhysicsObject)
	}
}

func namesQuirk(calls []*motion.Call, q motion.Quirk) bool {
	for _, call := range calls {
		if call.Name == q.String() || namesQuirk(call.Calls, q) {
			return true
		}
	}
	return false
}

func TestTheReplayGateIsNamedOnlyWhenItDecides(t *testing.T) {
	for _, isOwnAction := range []bool{true, false} {
		host := &quietHost{}
		m := motion.New(host, host, motion.Retail.With(motion.ActionReplayGate))
		trace := new(motion.Trace)
		m.SetTrace(trace)

		state := motion.DefaultInterpretedState()
		state.Actions = []motion.Action{{Motion: motion.Wave, Speed: 1, Stamp: 1, Autonomous: isOwnAction}}
		m.MoveToInterpretedState(state)

		named := namesQuirk(trace.Take(), motion.ActionReplayGate)
		if named != isOwnAction {
			t.Errorf("with Autonomous %t, the quirk is named: %t", isOwnAction, named)
		}
	}
}
