package scenario

import (
	"fmt"
	"math"
	"strings"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// wholeNumberTolerance is the tolerance of an expected value that is written without decimals.
const wholeNumberTolerance = 1e-5

// Expect says what one field of a frame should hold.
type Expect struct {
	Tick   sim.Tick `json:"tick"`
	Field  string   `json:"field"`            // a dotted path
	Value  string   `json:"expected"`         // as written, since its decimals set the tolerance
	Within string   `json:"within,omitempty"` // a tolerance of its own, if any
}

// String is the expectation as a scenario writes it, without its time.
func (e Expect) String() string {
	if e.Within != "" {
		return fmt.Sprintf("expect %s %s within %s", e.Field, e.Value, e.Within)
	}
	return fmt.Sprintf("expect %s %s", e.Field, e.Value)
}

// Result is an expectation with what the run gave.
type Result struct {
	Expect
	Actual string `json:"actual"`
	Passed bool   `json:"passed"`
}

// Check holds the expectation against a frame. One that makes no sense fails, and Actual says why.
func (e Expect) Check(frame *sim.Frame) Result {
	f, err := field.Parse(e.Field)
	if err != nil {
		return Result{Expect: e, Actual: err.Error()}
	}
	want, err := f.Read(e.Value)
	if err != nil {
		return Result{Expect: e, Actual: err.Error()}
	}

	got := f.Of(frame)
	if got.Kind == field.Real { // judge the number as a frame prints it
		got.Number, _ = text.Number(got.String())
	}
	const slack = 1 + 1e-9 // decimal fractions are not exact in binary
	passed := f.Gap(got, want) <= e.tolerance()*slack
	return Result{Expect: e, Actual: got.String(), Passed: passed}
}

// tolerance defaults to half a unit of the last decimal written.
func (e Expect) tolerance() float64 {
	if within, err := text.Number(e.Within); err == nil {
		return within
	}
	_, decimals, _ := strings.Cut(e.Value, ".")
	if decimals == "" {
		return wholeNumberTolerance
	}
	return math.Pow10(-len(decimals)) / 2
}

// Check plays the run as far as its last expectation, and returns a result for each.
func (s *Scenario) Check() []Result {
	player := sim.NewPlayer(s.Script, nil)
	frame := new(sim.Frame)
	results := make([]Result, len(s.Expects))
	for i, e := range s.Expects {
		player.Seek(e.Tick).View(frame)
		results[i] = e.Check(frame)
	}
	return results
}
