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
	InMovement Kind = "movement" // over a leg
	InFlight   Kind = "flight"   // the time that a jump is in the air
	InHeight   Kind = "height"
	InTurn     Kind = "turn"  // over a leg
	InPace     Kind = "pace"  // over all of a gait
	InStart    Kind = "start" // of a run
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

	// For a pose: how far it is off, how far it may be, and over how long a leg. For a queue: how long ours has been empty.
	Off     float64 `json:"off,omitempty"`
	Allowed float64 `json:"allowed,omitempty"`
	Seconds float64 `json:"seconds,omitempty"`

	// NotModelled is set if our run has by then had a refusal that is owed to a gap in our motion table.
	NotModelled bool `json:"not_modelled,omitempty"`
}

// Difference is one way in which a client differs, however often that shows.
type Difference struct {
	Field  string      `json:"field"` // of a frame, or else a name such as "pace.running" or "jump.height"
	Kind   Kind        `json:"kind"`
	Gait   string      `json:"gait,omitempty"` // if it is in one gait
	Theirs field.Value `json:"trace"`
	Ours   field.Value `json:"reference"`
	Unit   string      `json:"unit,omitempty"` // of a pace or a jump

	Count  int            `json:"count"` // of samples, stretches, jumps or legs
	Tick   sim.Tick       `json:"tick"`  // of the first
	Line   int            `json:"line"`
	Quirks []motion.Quirk `json:"quirks"` // that remove it

	key      string     // what mismatches must share to be one difference
	spoils   legs.Moves // that it makes wrong
	legs     []int      // in which it shows
	first    Mismatch
	lastLine int
}

func (d *Difference) isInValues() bool {
	return d.Kind == InValue || d.Kind == NotANumber || d.Kind == InQueue
}

// fault is what the difference does to a leg, in a word or two.
func (d *Difference) fault() string {
	isLess := math.Abs(d.Theirs.Number) < math.Abs(d.Ours.Number)
	switch {
	case d.Theirs.Kind != field.Real:
		return "wrong state"
	case d.Kind == InFlight:
		return "wrong fall"
	case d.Kind == InHeight && isLess:
		return "too low"
	case d.Kind == InHeight:
		return "too high"
	case isLess:
		return "too slow"
	default:
		return "too fast"
	}
}

// Leg is the stretch between two poses of the log, and how our run followed it.
type Leg struct {
	From, To sim.Tick
	Verdict  legs.Verdict
	Fault    string // in a word or two, if a difference shows in it

	moves     legs.Moves
	isInDoubt bool    // it is beyond tolerance, which need not be the client's fault
	isPlain   bool    // it is off by more than timing can account for, if not beyond tolerance
	misfit    float64 // the squares of its misses, each over the default tolerance
	mismatch  Mismatch
}

// Errors sums up how far one quantity was off, over legs of about a second.
type Errors struct {
	Worst   float64 `json:"worst"`
	RMS     float64 `json:"rms"`
	Windows int     `json:"windows"`

	squares float64
}

func (e *Errors) add(off float64) {
	e.Windows++
	if e.Worst == 0 && off == 0 { // most values of most logs
		return
	}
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

	moves legs.Moves
	noise float64 // by how much the ratio of a correct client may be off
}

// Fit says how close a log is to one run of ours.
type Fit struct {
	Position Errors `json:"position,omitzero"` // metres
	Height   Errors `json:"height,omitzero"`   // metres
	Heading  Errors `json:"heading,omitzero"`  // degrees
	Numbers  Errors `json:"numbers,omitzero"`  // speeds, rates and the like, each in its own unit; Windows counts the values
	Paces    []Pace `json:"paces"`
}

// paceError sums by how many percent the paces are off, each rounded down.
func (f *Fit) paceError() (sum int) {
	for _, pace := range f.Paces {
		sum += int(100 * math.Abs(pace.Ratio-1))
	}
	return sum
}

// Closest is the best that the search found.
type Closest struct {
	Quirks      []motion.Quirk `json:"quirks"`
	Fit         Fit            `json:"fit"`
	Differences int            `json:"differences"`
	Remains     *Mismatch      `json:"remains,omitempty"` // the first difference that it leaves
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

// Report is what a check found.
type Report struct {
	Verdict      task.Outcome     `json:"verdict"`
	Rules        motion.Rules     `json:"rules"`
	*Mismatch                     // the first difference, if any
	ExplainedBy  []motion.Quirk   `json:"explained_by"` // every quirk in any explanation
	Explanations [][]motion.Quirk `json:"explanations"` // the smallest sets that fit, all equally good

	Distinct  []Difference   `json:"distinct_differences"` // states first
	LegCounts map[string]int `json:"legs"`                 // of the mover, by verdict

	Fit      Fit           `json:"fit"`               // to the rules as they stand
	Closest  *Closest      `json:"closest,omitempty"` // the first explanation, or else a set that removes some differences
	Findings []Finding     `json:"findings"`
	Doubts   []Doubt       `json:"doubts"`
	Hints    []task.Advice `json:"hints"` // how the log may have been misread, or where it falls silent
	Notes    []string      `json:"notes"` // what was assumed

	LineUnit    string    `json:"line_unit"`      // what a mismatch's line counts: "line" or "packet"
	Samples     int       `json:"samples"`        // how many lines were compared
	Values      int       `json:"values"`         // how many readings those held
	Fields      []string  `json:"fields"`         // the parts of the frame that they belong to
	Unknown     []string  `json:"unknown_fields"` // keys of the log that were not used
	Differences int       `json:"differences"`    // readings and legs beyond tolerance
	QueueTiming int       `json:"queue_timing"`   // further ones that clip lengths may have caused
	FirstQueue  *Mismatch `json:"first_queue_timing,omitempty"`
	IdleSpeeds  int       `json:"idle_speeds"` // further ones in the speed of a channel that is idle, which nothing reads
	FirstIdle   *Mismatch `json:"first_idle_speed,omitempty"`

	NotModelledAt *sim.Tick `json:"not_modelled_at,omitempty"` // of our run's first refusal that is not modelled
	FittedRunRate float32   `json:"fitted_run_rate,omitempty"`

	// These are for drawing.
	Script    sim.Script  `json:"-"` // as it was played, with any fitted run rate
	Path      []sim.Event `json:"-"` // events that keep that run on the log's path; nil if the log is that very run
	Placement Placement   `json:"-"`
	Legs      []Leg       `json:"-"`

	isExact     bool // the log is our run, to the last digit
	judgesJumps bool // the height of some could be judged
}
