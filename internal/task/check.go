package task

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
)

// Check compares a client's log, or a stretch of a capture or of a /recordcast log, with a run of ours.
type Check struct {
	Source
	Stretch
	Table *table.Table       `json:"-"` // to play; nil is the built-in one
	Input *scenario.Scenario `json:"-"` // if set, a log is checked against this, with its table, and not against its own input

	Rules     motion.Rules
	Tolerance Tolerance
	Fields    []string // compare only what lies under these paths; all, if empty

	WantsTrail bool // for drawing; the scenario of real play then stays on its path
	WantsJSON  bool
}

// Op implements [Request].
func (Check) Op() Op[Checked] { return "check" }

// Checked is what a check found.
type Checked struct {
	Scenario *scenario.Scenario `json:"-"` // our run; it is set even if the check itself failed
	LogEnd   sim.Tick
	Verdict  *Verdict // nil if the check failed
	Trail    Trail    // if it was wanted
	JSON     []byte   `json:"-"` // the whole report, if it was wanted
}

// Outcome is a check's answer in a word.
type Outcome string

// The outcomes.
const (
	Clean        Outcome = "clean"
	Explained    Outcome = "explained"
	Unexplained  Outcome = "unexplained"
	Inconclusive Outcome = "inconclusive"
)

// Verdict is a check's answer, ready to be shown.
type Verdict struct {
	Outcome  Outcome
	Rules    motion.Rules // that the client was compared with
	Sentence string       // such as "Your client differs from retail in two ways."
	Rows     []Row        // the table, states first
	Remark   string       // after the table: what agrees, and what could not be judged
	Reading  []string     // folded away, as "How it was read"
	Figures  []string     // folded away, as "All figures"

	Mismatch      *sim.Tick // of the first difference, if there is one
	Hints         []Advice  // how the log may have been misread
	HasUnusedKeys bool
}

// Reference heads the table's column of our values.
func (v *Verdict) Reference() string {
	if v.Rules == motion.Retail {
		return "Retail"
	}
	return "Ours"
}

// Row is a distinct difference, as a verdict's table shows it.
type Row struct {
	What         string // such as "Sidestep speed"
	Cause        string // the quirk and what it does, or that none is known
	Theirs, Ours string // with their units
	Often        string // such as "12 samples"
	First        sim.Tick
}

// Trail is where the other client had its avatar, laid on our stage.
type Trail struct {
	Places []Place    `json:"-"` // in order, and one to a tick at most
	Path   tape.Path  `json:"-"`
	Plots  viz.Client `json:"-"`
	Legs   []viz.Leg  // in order; neighbours that are alike may be joined
}

// Place is one logged pose.
type Place struct {
	Tick     sim.Tick
	Position mgl32.Vec3
	Heading  float32 // degrees
}

// Follow adds lines to a live feed, and checks all that has come against retail.
// It is the one request that depends on those before it, so all of a feed must go to one runner.
type Follow struct {
	IsFirst bool
	Table   *table.Table `json:"-"` // only the first needs it
	Lines   []byte       `json:"-"`
}

// Op implements [Request].
func (Follow) Op() Op[Followed] { return "follow" }

// Followed is the state of a live feed. Its scenario has no table.
type Followed struct {
	Checked
	Fault   string // why there is no verdict
	Skipped SkippedLines
}

// SkippedLines are those of a feed that could not be read.
type SkippedLines struct {
	Count int
	First []string // what was wrong with the first few
}

// Tolerance says how far the client may be from our run. docs/checking.md says how they add up.
type Tolerance struct {
	Ticks       sim.Tick // early or late
	Position    float64  // metres, in a leg's movement
	Heading     float64  // degrees, in a leg's turn
	Drift       float64  // added to those two, as a share of the leg's way or angle; also how far a gait's pace may be off
	Speed       float64  // for speeds, rates and the other numbers
	Physics     float64  // m/s, for physics_velocity, which one tick more of jump charge changes
	StrictQueue bool     // count queue timing as a difference
}

// DefaultTolerance suits a port with variable steps and the game's true clip lengths.
func DefaultTolerance() Tolerance {
	return Tolerance{Ticks: 1, Position: 0.5, Heading: 5, Drift: 0.02, Speed: 0.01, Physics: 0.35}
}

// Validate refuses a tolerance that would pass anything or nothing. Its error starts with the name of that one.
func (t Tolerance) Validate() error {
	limits := []struct {
		name        string
		value, most float64
	}{
		{"tick", float64(t.Ticks), 300},
		{"position", t.Position, 10_000},
		{"heading", t.Heading, 360},
		{"drift", t.Drift, 1},
		{"speed", t.Speed, 1000},
		{"physics", t.Physics, 1000},
	}
	for _, limit := range limits {
		if math.IsNaN(limit.value) || limit.value < 0 || limit.value > limit.most {
			return fmt.Errorf("%s-tolerance must lie between 0 and %v, not %v", limit.name, limit.most, limit.value)
		}
	}
	return nil
}
