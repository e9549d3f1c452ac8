package anim

import (
	"strings"
	"testing"
)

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
			r := newRig(example.running)
			rows := example.rows
			wantQueue := ""
			for tick := 0; len(rows) > 0; tick++ {
				if tick > 0 {
					r.step()
				}
				if rows[0].tick == tick {
					r.call(t, rows[0].call)
					checkFacts(t, r, rows[0])
					wantQueue = rows[0].queue
					rows = rows[1:]
				}
				if got := r.queue(t); got != wantQueue {
					t.Fatalf("tick %d: the queue is %q, want %q", tick, got, wantQueue)
				}
			}
		})
	}
}

func checkFacts(t *testing.T, r *rig, want row) {
	t.Helper()
	got := r.facts()
	for fact := range strings.SplitSeq(want.facts, ";") {
		if !strings.Contains(got, fact) {
			t.Errorf("tick %d: got %s, want it to have %s", want.tick, got, fact)
		}
	}
}
