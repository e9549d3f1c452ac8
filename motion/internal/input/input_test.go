package input_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/internal/input"
)

// rig is an input layer over a real interpreter, on a body that has no animation and never leaves the ground.
// It walks by default.
type rig struct {
	input.Layer
	interp *motion.Interpreter

	overloaded bool // too heavy to jump
	sent       int
	jumps      []float32
	refusals   []string
}

func newRig(rules motion.Rules) *rig {
	r := new(rig)
	r.interp = motion.New(stillBody{}, r, rules)
	r.interp.EnterDefaultState()
	r.Layer = input.New(r, r.interp, rules, false)
	r.finishMotions()
	return r
}

func (r *rig) finishMotions() {
	for r.interp.MotionsPending() {
		r.interp.MotionDone()
	}
}

func (r *rig) press(commands ...motion.Command) {
	for _, cmd := range commands {
		r.Press(cmd, 1)
	}
}

func (r *rig) TakeAutonomy() {}

func (r *rig) IsMovingTo() bool { return false }

func (r *rig) SendMoveToState() {
	r.sent++
}

func (r *rig) Jumped(extent float32) {
	r.jumps = append(r.jumps, extent)
}

func (r *rig) Refused(call string, code motion.Code) {
	r.refusals = append(r.refusals, fmt.Sprint(call, " ", code))
}

func (r *rig) IsCreature() bool                     { return true }
func (r *rig) IsThePlayer() bool                    { return true }
func (r *rig) RunRate() (float32, bool)             { return 2, true }
func (r *rig) JumpVelocity(float32) (float32, bool) { return 5, true }
func (r *rig) CanJump(float32) bool                 { return !r.overloaded }
func (r *rig) JumpStaminaCost(float32) (int, bool)  { return 0, true }

type stillBody struct{}

func (stillBody) Status() motion.Status {
	return motion.Grounded | motion.Gravity | motion.InCell | motion.SelfDriven
}

func (stillBody) Do(motion.Command, float32, motion.Flags) motion.Code   { return motion.OK }
func (stillBody) Stop(motion.Command, float32, motion.Flags) motion.Code { return motion.OK }
func (stillBody) LocalVelocity() mgl32.Vec3                              { return mgl32.Vec3{} }
func (stillBody) SetLocalVelocity(mgl32.Vec3)                            {}
func (stillBody) SetOnWalkable(bool)                                     {}
func (stillBody) StopCompletely()                                        {}
func (stillBody) InitializeMotionTables()                                {}
func (stillBody) RemoveLinkAnimations()                                  {}
func (stillBody) CheckForCompletedMotions()                              {}
func (stillBody) CancelMoveTo()                                          {}
func (stillBody) Unstick()                                               {}

func check[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func checkList[T comparable](t *testing.T, what string, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s are %v, want %v", what, got, want)
	}
}

func TestNewestKeyHasTheAxisUntilItIsReleased(t *testing.T) {
	r := newRig(motion.Retail)
	r.press(motion.WalkForward, motion.WalkBackwards)
	checkList(t, "the held keys", r.Held(input.Forward), motion.WalkBackwards, motion.WalkForward)
	check(t, "forward, with both held", r.interp.Raw().Forward, motion.WalkBackwards)

	r.Release(motion.WalkBackwards)
	check(t, "forward, with the older held", r.interp.Raw().Forward, motion.WalkForward)

	r.Release(motion.WalkForward)
	check(t, "forward, with none held", r.interp.Raw().Forward, motion.Ready)
	check(t, "the count of messages", r.sent, 4)
}

func TestReleasingTheOlderKeyChangesNoMotion(t *testing.T) {
	r := newRig(motion.Retail)
	r.press(motion.TurnLeft, motion.TurnRight)
	r.Release(motion.TurnLeft)

	checkList(t, "the held keys", r.Held(input.Turn), motion.TurnRight)
	check(t, "the turn", r.interp.Raw().Turn, motion.TurnRight)
}

func TestShiftChangesTheHoldKeyAndSendsNothing(t *testing.T) {
	r := newRig(motion.Retail)
	r.SetShift(true)
	check(t, "the hold key", r.interp.Raw().HoldKey, motion.KeyRun)

	r.SetRunByDefault(true)
	check(t, "the hold key as running becomes the default", r.interp.Raw().HoldKey, motion.KeyRun)

	r.SetShift(false)
	r.SetShift(true)
	check(t, "the hold key once Shift is pressed again", r.interp.Raw().HoldKey, motion.KeyNone)
	check(t, "the count of messages", r.sent, 0)
}

func TestWhatEndsAutorun(t *testing.T) {
	cases := []struct {
		name  string
		act   func(*rig)
		lasts bool
	}{
		{"a forward key", func(r *rig) { r.press(motion.WalkBackwards) }, false},
		{"a posture", func(r *rig) { r.press(motion.Crouch) }, false},
		{"an emote", func(r *rig) { r.press(motion.Wave) }, false},
		{"the server", (*rig).YieldToServer, false},
		{"a second toggle", (*rig).ToggleAutorun, false},
		{"a turn", func(r *rig) { r.press(motion.TurnLeft) }, true},
		{"losing the focus", (*rig).LoseFocus, true},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			r := newRig(motion.Retail)
			r.ToggleAutorun()
			check(t, "forward under autorun", r.interp.Interpreted().Forward, motion.RunForward)

			c.act(r)
			check(t, "autorun", r.Autorun(), c.lasts)
		})
	}
}

func TestPostureOutlastsARelease(t *testing.T) {
	r := newRig(motion.Retail)
	r.press(motion.WalkForward, motion.WalkBackwards, motion.Crouch)
	r.Release(motion.WalkBackwards)

	check(t, "transient", r.Transient(), true)
	check(t, "forward", r.interp.Raw().Forward, motion.Crouch)
}

func TestEmoteStopsEverythingAndTakesTheNextStamp(t *testing.T) {
	r := newRig(motion.Retail)
	r.press(motion.SideStepLeft, motion.Wave, motion.Cheer)

	check(t, "whether the sidestep is listed", r.Listed(motion.SideStepLeft), false)
	var stamps []uint32
	for _, action := range r.interp.Raw().Actions {
		stamps = append(stamps, action.Stamp)
	}
	checkList(t, "the stamps", stamps, 1, 2)
}

func TestHoldSidestepMakesATurnStrafe(t *testing.T) {
	r := newRig(motion.Retail)
	r.press(motion.TurnLeft, motion.HoldSidestep)
	check(t, "the turn", r.interp.Raw().Turn, motion.NoCommand)

	r.press(motion.TurnRight)
	check(t, "the sidestep", r.interp.Raw().Sidestep, motion.SideStepRight)
}

func TestHeldKeyTakesControlBackOnceTheQueueIsEmpty(t *testing.T) {
	r := newRig(motion.Retail)
	r.press(motion.WalkForward)
	r.YieldToServer()
	check(t, "taking control with a motion pending", r.Tick(), false)

	r.finishMotions()
	check(t, "taking control with none pending", r.Tick(), true)
	check(t, "the server's control", r.ServerControlled(), false)
	check(t, "forward", r.interp.Raw().Forward, motion.WalkForward)
}

func TestJumpExtent(t *testing.T) {
	cases := []struct {
		name  string
		rules motion.Rules
		ticks int
		want  float32
	}{
		{"a tap", motion.Retail, 0, 0.001},
		{"half a second", motion.Retail, 15, 0.5},
		{"past a full bar", motion.Retail, 90, 1},
		{"at the double rate", motion.Retail.With(motion.ChargeDoubleRate), 15, 1},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			r := newRig(c.rules)
			r.PressJump()
			for range c.ticks {
				r.Tick()
			}
			r.ReleaseJump()

			checkList(t, "the jumps", r.jumps, c.want)
			check(t, "the bar", r.Charge(), 0)
		})
	}
}

func TestCancelledChargeDoesNotJump(t *testing.T) {
	r := newRig(motion.Retail)
	r.PressJump()
	check(t, "the standing long jump while charging", r.interp.StandingLongJump(), true)

	r.CancelJump()
	r.ReleaseJump()
	check(t, "the standing long jump afterwards", r.interp.StandingLongJump(), false)
	checkList(t, "the jumps", r.jumps)
}

func TestRefusalsNameTheirCall(t *testing.T) {
	t.Run("a charge", func(t *testing.T) {
		r := newRig(motion.Retail)
		r.overloaded = true
		r.PressJump()
		checkList(t, "the refusals", r.refusals, "charge_jump 0x49")
		check(t, "whether the key is held", r.JumpHeld(), true)
		check(t, "whether the bar is charging", r.Charging(), false)
	})
	t.Run("a jump", func(t *testing.T) {
		r := newRig(motion.Retail)
		r.PressJump()
		r.overloaded = true
		r.ReleaseJump()
		checkList(t, "the refusals", r.refusals, "jump 0x49")
	})
	t.Run("a motion", func(t *testing.T) {
		r := newRig(motion.Retail)
		r.press(motion.Magic, motion.Crouch)
		checkList(t, "the refusals", r.refusals, "DoMotion 0x3F")
	})
}

func TestCloneHasItsOwnKeys(t *testing.T) {
	r := newRig(motion.Retail)
	r.press(motion.WalkForward)
	other := newRig(motion.Retail)
	other.Layer = r.Clone(other, other.interp)
	other.Release(motion.WalkForward)

	check(t, "whether the original lists the key", r.Listed(motion.WalkForward), true)
	check(t, "whether the clone lists it", other.Listed(motion.WalkForward), false)
	check(t, "the count of the clone's messages", other.sent, 1)
}
