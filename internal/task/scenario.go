package task

import (
	"encoding/json"
	"fmt"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
)

// Shrink cuts a run down to the fewest events that still show a fault.
// If neither a failure nor a difference is given, it keeps the first that the run has.
type Shrink struct {
	Scenario   *scenario.Scenario `json:"-"`
	Against    *motion.Rules      // a difference needs them
	Failure    *scenario.Expect
	Difference *Difference
}

// Difference picks out one of the ways in which two runs differ. Its fields are those of compare.Difference.
type Difference struct {
	Tick   sim.Tick
	Field  string
	Quirks []motion.Quirk
	Rank   compare.Rank
}

// Op implements [Request].
func (Shrink) Op() Op[Shrunk] { return "shrink" }

// Shrunk is the smallest run that was found, even if the search was cancelled.
type Shrunk struct {
	Scenario *scenario.Scenario `json:"-"`

	// What it still shows, if the request left that open.
	Kept     string
	KeptJSON json.RawMessage `json:",omitempty"`
}

// DefaultRuns is enough for exploring to find every quirk that play can reach.
const DefaultRuns = 1000

// Explore looks through random input for what tells two rule sets apart. Its findings come one by one.
type Explore struct {
	Rules   motion.Rules
	Against motion.Rules // the comparison's
	Seed    uint64
	Runs    int
	Table   *table.Table `json:"-"` // nil is the built-in one
}

// Op implements [Request].
func (Explore) Op() Op[Explored] { return "explore" }

// Finding is one kind of divergence, on the least input that shows it.
type Finding struct {
	Quirk    motion.Quirk       `json:"quirk"`
	Tick     sim.Tick           `json:"tick"`
	Field    string             `json:"field"`
	Scenario *scenario.Scenario `json:"-"` // its comparison has that quirk alone switched
}

// Explored ends an exploration.
type Explored struct {
	Unseen []motion.Quirk // those that never showed
}

// Format is a form in which a run is exported.
type Format int

// The formats.
const (
	JSONLines Format = iota // every frame
	CSV                     // likewise
	Animation               // an SVG that plays by itself
)

// Export writes a run as a file, which travels beside the reply.
type Export struct {
	Format   Format
	Scenario *scenario.Scenario `json:"-"`
	InMemory bool               // the file will be held there, which lowers the limit on its size

	// For an animation.
	Ghost    *scenario.Scenario `json:"-"` // the comparison, titled with its name, or nil
	From, To sim.Tick
	Speed    float64
}

// Op implements [Request].
func (Export) Op() Op[Exported] { return "export" }

// Exported ends an export.
type Exported struct{}

// MaxAnimationTicks is the most of a run that an animation shows.
const MaxAnimationTicks = 30 * sim.Second

// ErrLongAnimation is wrapped by the error for a longer stretch. The caller says how to choose a shorter one.
var ErrLongAnimation = fmt.Errorf("an animation shows at most %g s of a run", MaxAnimationTicks.Seconds())

// CheckAnimationLength refuses a stretch that is too long. The page asks before it loads its worker.
func CheckAnimationLength(length sim.Tick) error {
	if length > MaxAnimationTicks {
		return fmt.Errorf("%w, and this is %.2f s", ErrLongAnimation, length.Seconds())
	}
	return nil
}
