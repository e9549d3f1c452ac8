package anim

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
)

// rig is the least host that joins an interpreter to a manager: run rate 1.5, and no physics.
type rig struct {
	Manager
	interp        *motion.Interpreter
	status        motion.Status
	x, y, heading float64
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
func (r *rig) Do(c motion.Command, speed float32, _ motion.Flags) motion.Code {
	return r.Manager.Do(c, speed)
}
func (r *rig) Stop(c motion.Command, _ float32, _ motion.Flags) motion.Code { return r.Manager.Stop(c) }

func newRig(running bool) *rig {
	r := &rig{status: motion.Grounded | motion.Gravity | motion.InCell | motion.SelfDriven}
	r.Manager, r.interp = New(r), motion.New(r, r, motion.Retail)
	r.interp.EnterDefaultState()
	r.interp.SetHoldRun(running, true)
	r.RemoveLinkAnimations()
	return r
}

func (r *rig) step() {
	offset, hooks := r.Advance(float64(float32(1.0 / 30)))
	if r.status.Is(motion.OnWalkable) {
		dx, dy := exact.Clockwise(offset.Right, offset.Forward, r.heading)
		r.x, r.y = r.x+dx, r.y+dy
	}
	r.heading += offset.Turn
	for range hooks {
		r.AnimationDone()
	}
	r.FinishEmpty("")
}

func (r *rig) call(t *testing.T, text string) {
	t.Helper()
	verb, name, _ := strings.Cut(text, " ")
	c, _ := motion.ParseCommand(name)
	switch verb {
	case "":
	case "Do":
		r.interp.PerformMovement(motion.MoveRaw, c, motion.DefaultParams())
	case "Stop":
		r.interp.PerformMovement(motion.StopRaw, c, motion.DefaultParams())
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

var abbreviate = strings.NewReplacer("WalkForward", "Walk", "RunForward", "Run", "TurnRight", "Turn", "NonCombat→Magic", "Stance").Replace

// queue writes pending_animations and the counter, having checked pending_motions against it.
func (r *rig) queue(t *testing.T) (text string) {
	t.Helper()
	if len(r.Pending()) != len(r.interp.Pending()) {
		t.Fatalf("the queues differ: %v and %v", r.Pending(), r.interp.Pending())
	}
	for i, node := range r.Pending() {
		if twin := r.interp.Pending()[i]; twin != (motion.Node{Motion: node.Motion}) {
			t.Errorf("node %d is %v in one queue and %v in the other", i, node, twin)
		}
		text += fmt.Sprintf("%v:%d ", node.Motion, node.Count)
	}
	return abbreviate(fmt.Sprintf("%sk=%d", text, r.Counter()))
}

func (r *rig) facts() (text string) {
	for _, p := range r.Clips() {
		if p.Clip.From != p.Clip.To {
			text += p.Clip.From.String() + "→"
		}
		text += fmt.Sprintf("%v@%.5g ", p.Clip.To, p.Rate)
	}
	return abbreviate(fmt.Sprintf("[%s] x=%.3f y=%.3f heading=%.1f drift=%.2f,%.1f modifiers=%d",
		strings.TrimSpace(text), r.x, r.y, r.heading*180/math.Pi, r.sequence.drift.right, r.TurnRate(), len(r.Modifiers())))
}

type row struct {
	tick  int
	call  string
	queue string // every change to it has a row
	facts string // each part between semicolons must hold
}

// The figures come from an independent model of retail's rules.
var workedExamples = []struct {
	name    string
	running bool
	rows    []row
}{
	{"tap forward", false, []row{
		{0, "Do WalkForward", "Walk:1 k=0", "[Ready→Walk@30 Walk@66.9]"},
		{3, "Stop WalkForward", "Walk:1 Ready:1 k=0", "[Ready→Walk@30 Walk→Ready@30 Ready@30]"},
		{11, "", "Ready:1 k=0", "[Walk→Ready@30 Ready@30]"},
		{22, "", "k=0", "[Ready@30];y=0.746"},
	}},
	{"walk, then run", false, []row{
		{0, "Do WalkForward", "Walk:1 k=0", ""},
		{5, "Shift", "Walk:1 NonCombat:0 Run:1 k=0", "[Ready→Walk@30 Walk→Run@45 Run@45]"},
		{11, "", "Run:1 k=0", "[Walk→Run@45 Run@45]"},
		{22, "", "k=0", "[Run@45];y=1.870"},
	}},
	{"reverse", false, []row{
		{0, "Do WalkForward", "Walk:1 k=0", ""},
		{11, "", "k=0", "[Walk@66.9]"},
		{20, "Do WalkBackwards", "Walk:2 k=0", "[Walk→Ready@30 Walk→Ready@-19.5 Walk@-43.485];y=1.153"},
		{31, "", "Walk:2 k=1", "y=1.526"},
		{48, "", "k=0", "[Walk@-43.485];y=1.116"},
		{60, "Stop WalkBackwards", "Ready:1 k=0", "[Ready→Walk@-30 Ready@30]"},
		{71, "", "k=0", "y=0.085"},
	}},
	{"rapid taps", false, []row{
		{0, "Do WalkForward", "Walk:1 k=0", ""},
		{2, "Stop WalkForward", "Walk:1 Ready:1 k=0", "[Ready→Walk@30 Walk→Ready@30 Ready@30]"},
		{4, "Do WalkForward", "Walk:1 Ready:0 Walk:0 k=0", "[Ready→Walk@30 Walk@66.9]"},
		{6, "Stop WalkForward", "Walk:1 Ready:0 Walk:0 Ready:1 k=0", "[Ready→Walk@30 Walk→Ready@30 Ready@30]"},
		{8, "Do WalkForward", "Walk:1 Ready:0 Walk:0 Ready:0 Walk:0 k=0", "[Ready→Walk@30 Walk@66.9]"},
		{10, "Stop WalkForward", "Walk:1 Ready:0 Walk:0 Ready:0 Walk:0 Ready:1 k=0", ""},
		{11, "", "Ready:1 k=0", ""},
		{22, "", "k=0", "y=0.746"},
	}},
	{"strafe and turn: the slide", false, []row{
		{0, "Do WalkForward", "Walk:1 k=0", ""},
		{11, "", "k=0", ""},
		{20, "Do SideStepRight", "k=0", "drift=1.56,0.0 modifiers=1"},
		{21, "Do TurnRight", "k=0", "drift=1.56,1.5 modifiers=2"},
		{30, "Stop WalkForward", "Ready:1 k=0", "[Walk→Ready@30 Turn@30];drift=3.12,1.5 modifiers=1"},
		{41, "", "k=0", "[Turn@30]"},
		{50, "Stop SideStepRight", "k=0", "drift=1.56,1.5 modifiers=0"},
		{60, "Stop TurnRight", "k=0", "[Ready@30] x=2.043 y=0.079 heading=111.6"},
	}},
	{"jump and land", true, []row{
		{0, "Do WalkForward", "Run:1 k=0", "[Ready→Run@45 Run@45]"},
		{3, "LeaveGround", "Falling:1 k=0", "[Run→Falling@30 Falling@30]"},
		{9, "", "k=0", "[Falling@30]"},
		{12, "Stop WalkForward", "k=0", "[Falling@30]"},
		{19, "HitGround", "NonCombat:0 Ready:1 k=0", "[Falling→Ready@-30 Ready@30]"},
		{20, "", "Ready:1 k=0", ""},
		{35, "", "k=0", ""},
	}},
	{"wave while running", true, []row{
		{0, "Do WalkForward", "Run:1 k=0", ""},
		{8, "", "k=0", "[Run@45]"},
		{20, "Do Wave", "Wave:3 k=0", "[Run→Ready@30 Ready→Wave@30 Ready→Run@30 Run@45];y=3.485"},
		{32, "", "Wave:3 k=1", "y=4.209"},
		{92, "", "Wave:3 k=2", ""},
		{103, "", "k=0", "[Run@45]"},
	}},
	{"stance change", true, []row{
		{0, "Do WalkForward", "Run:1 k=0", ""},
		{8, "", "k=0", ""},
		{20, "Do Magic", "Magic:2 k=0", "[Run→Ready@30 Stance@48 Ready@30]"},
		{32, "", "Magic:2 k=1", ""},
		{40, "Do WalkForward", "Magic:2 Run:2 k=1", "[Stance@48 Stance@-90 Ready→Run@90 Run@45]"},
		{49, "", "Run:2 k=0", ""},
		{58, "", "Run:2 k=1", ""},
		{62, "", "k=0", "[Run@45];y=5.242"},
	}},
}

func TestWorkedExamples(t *testing.T) {
	for _, example := range workedExamples {
		t.Run(example.name, func(t *testing.T) {
			r, rows, want := newRig(example.running), example.rows, row{}
			for tick := 0; len(rows) > 0; tick++ {
				if tick > 0 {
					r.step()
				}
				if want.facts = ""; rows[0].tick == tick {
					want, rows = rows[0], rows[1:]
					r.call(t, want.call)
				}
				if got := r.queue(t); got != want.queue {
					t.Fatalf("tick %d: the queue is %q, want %q", tick, got, want.queue)
				}
				for fact := range strings.SplitSeq(want.facts, ";") {
					if !strings.Contains(r.facts(), fact) {
						t.Errorf("tick %d: %s\nlacks %s", tick, r.facts(), fact)
					}
				}
			}
		})
	}
}

// Retail makes the last link the loop if a cycle is empty, and its counts go wrong.
func TestEveryCycleHasAClip(t *testing.T) {
	for key, cycle := range human.cycles {
		if len(cycle.clips) == 0 || cycle.clips[0].Frames < 1 {
			t.Errorf("%v has nothing to play", key)
		}
	}
}
