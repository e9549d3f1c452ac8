package motion_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
)

// quietHost is a grounded player at run rate 2 that accepts everything and records nothing.
type quietHost struct{}

func (*quietHost) Status() motion.Status {
	return motion.Grounded | motion.Gravity | motion.InCell | motion.SelfDriven
}
func (*quietHost) LocalVelocity() mgl32.Vec3                              { return mgl32.Vec3{} }
func (*quietHost) SetLocalVelocity(mgl32.Vec3)                            {}
func (*quietHost) SetOnWalkable(bool)                                     {}
func (*quietHost) Do(motion.Command, float32, motion.Flags) motion.Code   { return motion.OK }
func (*quietHost) Stop(motion.Command, float32, motion.Flags) motion.Code { return motion.OK }
func (*quietHost) StopCompletely()                                        {}
func (*quietHost) InitializeMotionTables()                                {}
func (*quietHost) RemoveLinkAnimations()                                  {}
func (*quietHost) CheckForCompletedMotions()                              {}
func (*quietHost) CancelMoveTo()                                          {}
func (*quietHost) Unstick()                                               {}
func (*quietHost) IsCreature() bool                                       { return true }
func (*quietHost) IsThePlayer() bool                                      { return true }
func (*quietHost) RunRate() (float32, bool)                               { return 2, true }
func (*quietHost) JumpVelocity(extent float32) (float32, bool)            { return 5 * extent, true }
func (*quietHost) CanJump(float32) bool                                   { return true }
func (*quietHost) JumpStaminaCost(float32) (int, bool)                    { return 0, true }

func settled() *motion.Interpreter {
	host := &quietHost{}
	m := motion.New(host, host, motion.Retail)
	m.EnterDefaultState()
	m.HandleExitWorld()
	return m
}

// A cycle is 12 inputs, 18 MotionDone calls and 12 velocities.
const callsPerCycle = 42

type workload struct {
	m    *motion.Interpreter
	x, y float64 // the velocities' magnitudes, summed
}

// settle finishes every node, and then reads the velocity.
func (w *workload) settle() {
	for w.m.MotionsPending() {
		w.m.MotionDone()
	}
	v := w.m.StateVelocity()
	w.x += math.Abs(float64(v[0]))
	w.y += math.Abs(float64(v[1]))
}

func (w *workload) cycle() {
	m := w.m
	p := motion.DefaultParams()
	w.x, w.y = 0, 0
	do := func(c motion.Command) {
		m.DoMotion(c, p)
		w.settle()
	}
	stop := func(c motion.Command) {
		m.StopMotion(c, p)
		w.settle()
	}
	run := func(on bool) {
		m.SetHoldRun(on, true)
		w.settle()
	}

	do(motion.WalkForward)
	run(true)
	do(motion.SideStepRight)
	do(motion.TurnLeft)
	stop(motion.TurnLeft)
	stop(motion.SideStepRight)
	stop(motion.WalkForward)
	do(motion.WalkBackwards)
	do(motion.SideStepLeft)
	run(false)
	stop(motion.SideStepLeft)
	stop(motion.WalkBackwards)
}

func (w *workload) check(tb testing.TB) {
	tb.Helper()
	if math.Abs(w.x-13.4003) > 1e-4 || math.Abs(w.y-53.6477) > 1e-4 {
		tb.Fatalf("a cycle's velocities sum to %v and %v, want 13.4003 and 53.6477", w.x, w.y)
	}
}

func TestWorkloadAllocatesNothing(t *testing.T) {
	w := workload{m: settled()}
	if allocations := testing.AllocsPerRun(100, w.cycle); allocations != 0 {
		t.Errorf("a cycle makes %v allocations, want 0", allocations)
	}
	w.check(t)
}

func BenchmarkInterpreter(b *testing.B) {
	w := workload{m: settled()}
	b.ReportAllocs()
	for b.Loop() {
		w.cycle()
	}
	w.check(b)
	b.ReportMetric(callsPerCycle*float64(b.N)/b.Elapsed().Seconds()/1e6, "Mcalls/s")
}
