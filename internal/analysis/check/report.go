package check

import (
	"math"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// Kind says in what way a client differs.
type Kind string

// The kinds.
const (
	InValue    Kind = "value"
	NotANumber Kind = "not-a-number"
	InMovement Kind = "movement" // over a window
	InHeight   Kind = "height"
	InTurn     Kind = "turn" // over a window
	InPace     Kind = "pace" // over all of a gait
	InQueue    Kind = "queue"
)

// Mismatch is a place where the log differs from our run.
type Mismatch struct {
	Tick   sim.Tick    `json:"tick"`
	Line   int         `json:"line"` // of the log, from 1
	Field  string      `json:"field"`
	Theirs field.Value `json:"trace"`
	Ours   field.Value `json:"reference"` // for a pose: where our movement would have taken the client
	Kind   Kind        `json:"kind"`

	// For a pose: how far it is off, how far it may be, and over how long a window. For a queue: how long ours has been empty.
	Off     float64 `json:"off,omitempty"`
	Allowed float64 `json:"allowed,omitempty"`
	Seconds float64 `json:"seconds,omitempty"`

	// NotModelled is set if our run has by then had a refusal that is owed to a gap in our motion table.
	NotModelled bool `json:"not_modelled,omitempty"`
}

// Errors sums up how far one quantity was off, over windows of a second.
type Errors struct {
	Worst   float64 `json:"worst"`
	RMS     float64 `json:"rms"`
	Windows int     `json:"windows"`

	squares float64
}

func (e *Errors) add(off float64) {
	e.Windows++
	e.Worst = max(e.Worst, off)
	e.squares += off * off
	e.RMS = math.Sqrt(e.squares / float64(e.Windows))
}

// Pace compares the client's speed or turn rate with ours, in one gait.
type Pace struct {
	Gait    string  `json:"gait"`
	IsTurn  bool    `json:"turn"`
	Ratio   float64 `json:"ratio"`   // the client's over ours
	Seconds float64 `json:"seconds"` // of steady movement that it was measured over
	IsRough bool    `json:"rough"`   // there are too few samples to judge it by, or our own figure is an estimate
	IsOff   bool    `json:"beyond_tolerance"`

	gait legs.Gait
}

// Fit says how close a log is to one run of ours.
type Fit struct {
	Position Errors `json:"position,omitzero"` // metres
	Height   Errors `json:"height,omitzero"`   // metres
	Heading  Errors `json:"heading,omitzero"`  // degrees
	Numbers  Errors `json:"numbers,omitzero"`  // speeds, rates and the like, each in its own unit; Windows counts the values
	Paces    []Pace `json:"paces"`
}

// Closest is the best that the search found.
type Closest struct {
	Quirks      []motion.Quirk `json:"quirks"`
	Fit         Fit            `json:"fit"`
	Differences int            `json:"differences"`
	Remains     *Mismatch      `json:"remains,omitempty"` // the first difference that it leaves
}

// Starts compares the client's first third of a second after each standstill, in metres.
type Starts struct {
	Usual   Errors `json:"usual"`   // with the rules as they stand
	Instant Errors `json:"instant"` // with velocity-from-state
}

// Finding is a difference that can be put in a few plain words.
type Finding string

// The findings.
const (
	NeverMoved        Finding = "never-moved"
	NeverTurned       Finding = "never-turned"
	NeverLeftGround   Finding = "never-left-the-ground"
	NeverQueued       Finding = "never-queued"
	StartsAtFullSpeed Finding = "starts-at-full-speed"
)

// Doubt is something that the log depends on, and that we cannot check.
type Doubt struct {
	Tick   sim.Tick `json:"tick"` // at which it first mattered
	Reason string   `json:"reason"`
}

// Deviation is how far the mover was off over the second before a sample.
type Deviation struct {
	Tick    sim.Tick
	HasPose bool
	Metres  float32 // along the ground or in height, whichever is more
	Degrees float32
	Differs bool // something in the sample is beyond tolerance
}

// Report is what a check found.
type Report struct {
	Verdict      task.Outcome     `json:"verdict"`
	Rules        motion.Rules     `json:"rules"`
	*Mismatch                     // the first difference, if any
	ExplainedBy  []motion.Quirk   `json:"explained_by"` // every quirk in any explanation
	Explanations [][]motion.Quirk `json:"explanations"` // the smallest sets that fit, all equally good

	Fit      Fit           `json:"fit"`               // to the rules as they stand
	Closest  *Closest      `json:"closest,omitempty"` // the first explanation, or else a set that explains a part
	Findings []Finding     `json:"findings"`
	Starts   *Starts       `json:"starts,omitempty"` // the evidence for starts-at-full-speed
	Doubts   []Doubt       `json:"doubts"`
	Hints    []task.Advice `json:"hints"` // how the log may have been misread, or where it falls silent
	Notes    []string      `json:"notes"` // what was assumed

	LineUnit    string    `json:"line_unit"`      // what a mismatch's line counts: "line" or "packet"
	Samples     int       `json:"samples"`        // how many lines were compared
	Values      int       `json:"values"`         // how many readings those held
	Fields      []string  `json:"fields"`         // the parts of the frame that they belong to
	Unknown     []string  `json:"unknown_fields"` // keys of the log that were not used
	Differences int       `json:"differences"`    // readings and windows beyond tolerance
	QueueTiming int       `json:"queue_timing"`   // further ones that clip lengths may have caused
	FirstQueue  *Mismatch `json:"first_queue_timing,omitempty"`
	IdleSpeeds  int       `json:"idle_speeds"` // further ones in the speed of a channel that is idle, which nothing reads
	FirstIdle   *Mismatch `json:"first_idle_speed,omitempty"`

	NotModelledAt *sim.Tick `json:"not_modelled_at,omitempty"` // of our run's first refusal that is not modelled
	FittedRunRate float32   `json:"fitted_run_rate,omitempty"`

	// These are for drawing.
	Script     sim.Script  `json:"-"` // as it was played, with any fitted run rate
	Placement  Placement   `json:"-"`
	Deviations []Deviation `json:"-"`
}

// explain records the sets of quirks that fit the log.
func (r *Report) explain(fits []*outcome) {
	var union motion.Rules
	for _, fit := range fits {
		r.Explanations = append(r.Explanations, fit.switched.Quirks())
		union |= fit.switched
	}
	r.Verdict = task.Explained
	r.ExplainedBy = union.Quirks()
}
