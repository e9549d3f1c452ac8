package moveto_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/moveto"
)

// The call vectors, in internal/analysis/conform, test the rules. These tests are for what those do not reach.

const targetID = 7

// stillHost is a body at the origin that never moves, and an interpreter that accepts everything.
type stillHost struct {
	now     time.Duration
	targets map[moveto.ID]mgl32.Vec3
	started []motion.Command
	ended   []motion.Code
}

func (h *stillHost) Now() time.Duration          { return h.now }
func (h *stillHost) Body() moveto.Body           { return moveto.Body{ID: 1, Contact: true} }
func (h *stillHost) SetHeading(float32)          {}
func (h *stillHost) OrderEnded(code motion.Code) { h.ended = append(h.ended, code) }
func (h *stillHost) MotionsPending() bool        { return false }
func (h *stillHost) MaxSpeed() float32           { return 4 }

func (h *stillHost) Find(id moveto.ID) (moveto.Target, bool) {
	position, known := h.targets[id]
	return moveto.Target{Cylinder: moveto.Cylinder{Position: position}}, known
}

func (h *stillHost) AdjustMotion(cmd motion.Command, speed float32, _ motion.HoldKey) (motion.Command, float32) {
	return cmd, speed
}

func (h *stillHost) DoInterpretedMotion(cmd motion.Command, _ motion.Params) motion.Code {
	h.started = append(h.started, cmd)
	return motion.OK
}

func (h *stillHost) StopInterpretedMotion(motion.Command, motion.Params) motion.Code {
	return motion.OK
}

func (h *stillHost) PerformMovement(motion.MovementType, motion.Command, motion.Params) motion.Code {
	return motion.OK
}

func walkToTarget() moveto.Order {
	return moveto.Order{Type: moveto.MoveToObject, Target: targetID, Params: moveto.DefaultParams()}
}

func Example() {
	host := &stillHost{targets: map[moveto.ID]mgl32.Vec3{targetID: {5, 0, 0}}}
	manager := moveto.New(host, host, motion.Retail)

	manager.PerformMovement(walkToTarget())
	fmt.Printf("%+v\n", manager.Nodes())
	manager.CancelMoveTo(motion.Cancelled)
	fmt.Println(host.started, host.ended)
	// Output:
	// [{IsMove:false Heading:90} {IsMove:true Heading:0}]
	// [TurnRight] [0x36]
}

func TestAnUnknownTypeIsRefusedAndChangesNothing(t *testing.T) {
	host := &stillHost{targets: map[moveto.ID]mgl32.Vec3{targetID: {5, 0, 0}}}
	manager := moveto.New(host, host, motion.Retail)
	manager.PerformMovement(walkToTarget())

	for _, kind := range []motion.MovementType{motion.StopAll, moveto.TurnToHeading + 1} {
		if got := manager.PerformMovement(moveto.Order{Type: kind}); got != motion.GeneralFailure {
			t.Errorf("type %d gives %v, want %v", kind, got, motion.GeneralFailure)
		}
	}
	if !manager.IsMovingTo() {
		t.Error("the order has ended")
	}
}

func TestASilentTargetEndsTheOrderAfterTenSeconds(t *testing.T) {
	host := new(stillHost)
	manager := moveto.New(host, host, motion.Retail)
	manager.PerformMovement(walkToTarget())

	for ; manager.IsMovingTo() && host.now < time.Minute; host.now += time.Second / 2 {
		manager.HandleTargetting()
		manager.UseTime()
	}
	if want := 11 * time.Second; host.now != want {
		t.Errorf("the step after the last is at %v, want %v", host.now, want)
	}
	if want := []motion.Code{motion.TargetNotFound}; !slices.Equal(host.ended, want) {
		t.Errorf("the codes are %v, want %v", host.ended, want)
	}
}

func TestACloneIsIndependent(t *testing.T) {
	host := &stillHost{targets: map[moveto.ID]mgl32.Vec3{targetID: {5, 0, 0}}}
	manager := moveto.New(host, host, motion.Retail)
	manager.PerformMovement(walkToTarget())
	want := slices.Clone(manager.Nodes())

	otherHost := new(stillHost)
	clone := manager.Clone(otherHost, otherHost)
	clone.PerformMovement(moveto.Order{Type: moveto.TurnToHeading, Params: moveto.Params{DesiredHeading: 10}})

	if got := manager.Nodes(); !slices.Equal(got, want) {
		t.Errorf("the original's nodes are %v, want %v", got, want)
	}
	if len(host.ended) != 0 || len(otherHost.ended) != 1 {
		t.Errorf("the hosts heard %v and %v, want only the second to hear a code", host.ended, otherHost.ended)
	}
}

func TestOnlyTheFirstStepWithoutProgressIsTraced(t *testing.T) {
	host := &stillHost{targets: map[moveto.ID]mgl32.Vec3{targetID: {0, 5, 0}}}
	manager := moveto.New(host, host, motion.Retail)
	manager.PerformMovement(walkToTarget())
	trace := new(motion.Trace)
	manager.SetTrace(trace)

	var traced []time.Duration
	for ; host.now < 3*time.Second; host.now += time.Second / 4 {
		acted := manager.UseTime()
		calls := trace.Take()
		if acted != (calls != nil) {
			t.Errorf("at %v, UseTime reports %t but leaves %d calls", host.now, acted, len(calls))
		}
		if acted {
			traced = append(traced, host.now)
		}
	}
	if want := []time.Duration{1250 * time.Millisecond}; !slices.Equal(traced, want) {
		t.Errorf("the steps at %v were traced, want %v", traced, want)
	}
}
