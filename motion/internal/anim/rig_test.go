package anim

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/table"
)

// rig is the least host that joins an interpreter to a manager: run rate 1.5, and no physics.
type rig struct {
	Manager
	interp  *motion.Interpreter
	status  motion.Status
	x, y    float64 // metres
	heading float64 // radians
}

func (r *rig) Status() motion.Status                { return r.status }
func (r *rig) LocalVelocity() mgl32.Vec3            { return mgl32.Vec3{} }
func (r *rig) SetLocalVelocity(mgl32.Vec3)          {}
func (r *rig) SetOnWalkable(bool)                   {}
func (r *rig) InitializeMotionTables()              { r.Initialize() }
func (r *rig) CheckForCompletedMotions()            { r.FinishEmpty("") }
func (r *rig) CancelMoveTo()                        {}
func (r *rig) Unstick()                             {}
func (r *rig) IsCreature() bool                     { return true }
func (r *rig) IsThePlayer() bool                    { return true }
func (r *rig) RunRate() (float32, bool)             { return 1.5, true }
func (r *rig) JumpVelocity(float32) (float32, bool) { return 0, true }
func (r *rig) CanJump(float32) bool                 { return true }
func (r *rig) JumpStaminaCost(float32) (int, bool)  { return 0, true }
func (r *rig) MotionDone(string)                    { r.interp.MotionDone() }

func (r *rig) Do(cmd motion.Command, speed float32, _ motion.Flags) motion.Code {
	return r.Manager.Do(cmd, speed)
}

func (r *rig) Stop(cmd motion.Command, _ float32, _ motion.Flags) motion.Code {
	return r.Manager.Stop(cmd)
}

func newRig(running bool) *rig {
	r := &rig{status: motion.Grounded | motion.Gravity | motion.InCell | motion.SelfDriven}
	r.Manager = New(table.Human(), r)
	r.interp = motion.New(r, r, motion.Retail)
	r.interp.EnterDefaultState()
	r.interp.SetHoldRun(running, true)
	r.RemoveLinkAnimations()
	return r
}

func (r *rig) step() {
	offset, clipsEnded := r.Advance(float64(float32(1.0 / 30)))
	if r.status.Is(motion.OnWalkable) {
		dx, dy := exact.Clockwise(offset.Right, offset.Forward, r.heading)
		r.x += dx
		r.y += dy
	}
	r.heading += offset.Turn

	for range clipsEnded {
		r.AnimationDone()
	}
	r.FinishEmpty("")
}

// call makes the call that a row names.
func (r *rig) call(t *testing.T, text string) {
	t.Helper()
	verb, name, _ := strings.Cut(text, " ")
	cmd, _ := motion.ParseCommand(name)
	switch verb {
	case "": // the row only checks
	case "Do":
		r.interp.PerformMovement(motion.MoveRaw, cmd, motion.DefaultParams())
	case "Stop":
		r.interp.PerformMovement(motion.StopRaw, cmd, motion.DefaultParams())
	case "Shift":
		r.interp.SetHoldRun(true, true)
	case "LeaveGround":
		r.status &^= motion.Grounded
		r.interp.LeaveGround()
	case "HitGround":
		r.status |= motion.Grounded
		r.interp.HitGround()
	default:
		t.Fatalf("unknown call %q", text)
	}
}

var abbreviations = strings.NewReplacer(
	"WalkForward", "Walk",
	"RunForward", "Run",
	"TurnRight", "Turn",
	"NonCombat→Magic", "Stance",
)

// queue writes pending_animations and the clips ended (k), having checked pending_motions against it.
func (r *rig) queue(t *testing.T) string {
	t.Helper()
	motions := r.interp.Pending()
	if len(r.Pending()) != len(motions) {
		t.Fatalf("the queues differ in length: %v and %v", r.Pending(), motions)
	}

	var words []string
	for i, node := range r.Pending() {
		if motions[i] != (motion.Node{Motion: node.Motion}) {
			t.Errorf("node %d is %v in one queue and %v in the other", i, node, motions[i])
		}
		words = append(words, fmt.Sprintf("%v:%d", node.Motion, node.Count))
	}
	words = append(words, fmt.Sprintf("k=%d", r.ClipsEnded()))
	return abbreviations.Replace(strings.Join(words, " "))
}

// facts writes the clips with their rates, and then the body's state.
func (r *rig) facts() string {
	var clips []string
	for _, playing := range r.Clips() {
		name := playing.Clip.To.String()
		if playing.Clip.From != playing.Clip.To {
			name = playing.Clip.From.String() + "→" + name
		}
		clips = append(clips, fmt.Sprintf("%s@%.5g", name, playing.Rate))
	}

	degrees := r.heading * 180 / math.Pi
	text := fmt.Sprintf("%v x=%.3f y=%.3f heading=%.1f drift=%.2f,%.1f modifiers=%d",
		clips, r.x, r.y, degrees, r.sequence.drift.Right, r.TurnRate(), len(r.Modifiers()))
	return abbreviations.Replace(text)
}
