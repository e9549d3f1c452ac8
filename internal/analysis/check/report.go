package check

import (
	"slices"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// Verdict is the outcome of a check.
type Verdict string

// The verdicts.
const (
	Clean       Verdict = "clean"
	Explained   Verdict = "explained"
	Unexplained Verdict = "unexplained"
)

// Mismatch is a reading that differs from our run.
type Mismatch struct {
	Tick   sim.Tick    `json:"tick"`
	Line   int         `json:"line"` // of the log, from 1
	Field  string      `json:"field"`
	Theirs field.Value `json:"trace"`
	Ours   field.Value `json:"reference"`

	// NotModelled is set if our run has by then had a refusal that is owed to a gap in our motion table.
	NotModelled bool `json:"not_modelled,omitempty"`
}

// Report is what a check found.
type Report struct {
	Verdict      Verdict          `json:"verdict"`
	Rules        motion.Rules     `json:"rules"`
	*Mismatch                     // the first difference, if any
	ExplainedBy  []motion.Quirk   `json:"explained_by"` // every quirk in any explanation
	Explanations [][]motion.Quirk `json:"explanations"` // the smallest sets that fit, all equally good

	Samples     int       `json:"samples"`        // how many lines were compared
	Values      int       `json:"values"`         // how many readings those held
	Fields      []string  `json:"fields"`         // the parts of the frame that they belong to
	Unknown     []string  `json:"unknown_fields"` // paths in the log that no frame has
	Differences int       `json:"differences"`    // readings beyond tolerance
	QueueTiming int       `json:"queue_timing"`   // further ones that clip lengths may have caused
	FirstQueue  *Mismatch `json:"first_queue_timing,omitempty"`

	NotModelledAt *sim.Tick `json:"not_modelled_at,omitempty"` // of our run's first refusal that is not modelled
}

// newReport starts a clean report. Its lists are not nil, so that its JSON has [] and not null.
func newReport(rules motion.Rules, unknown []string) *Report {
	return &Report{
		Verdict:      Clean,
		Rules:        rules,
		ExplainedBy:  []motion.Quirk{},
		Explanations: [][]motion.Quirk{},
		Unknown:      append([]string{}, unknown...),
	}
}

// count notes that a sample is compared.
func (r *Report) count(sample clientlog.Sample) {
	r.Samples++
	r.Values += len(sample.Readings)
	for _, reading := range sample.Readings {
		root := reading.Field.Root()
		if !slices.Contains(r.Fields, root) {
			r.Fields = append(r.Fields, root)
		}
	}
}

// explain records the sets of quirks that fit the log.
func (r *Report) explain(fits []motion.Rules) {
	var union motion.Rules
	for _, fit := range fits {
		r.Explanations = append(r.Explanations, fit.Quirks())
		union |= fit
	}
	r.Verdict = Explained
	r.ExplainedBy = union.Quirks()
}
