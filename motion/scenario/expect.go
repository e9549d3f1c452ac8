package scenario

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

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
		return Result{e, err.Error(), false}
	}
	want, err := f.Read(e.Value)
	if err != nil {
		return Result{e, err.Error(), false}
	}
	got := f.Of(frame)
	if got.Kind == field.Real { // judge the number as a frame prints it
		got.Number, _ = text.Number(got.String())
	}
	const slack = 1 + 1e-9 // decimal fractions are not exact in binary
	return Result{e, got.String(), f.Gap(got, want) <= e.tolerance()*slack}
}

// tolerance defaults to half a unit of the last decimal written.
func (e Expect) tolerance() float64 {
	if within, err := text.Number(e.Within); err == nil {
		return within
	}
	if _, decimals, _ := strings.Cut(e.Value, "."); decimals != "" {
		return math.Pow10(-len(decimals)) / 2
	}
	return 1e-5
}

// Check plays the run as far as its last expectation, and returns a result for each.
func (s *Scenario) Check() []Result {
	player, frame := sim.NewPlayer(s.Script, nil), new(sim.Frame)
	results := make([]Result, len(s.Expects))
	for i, e := range s.Expects {
		player.Seek(e.Tick).View(frame)
		results[i] = e.Check(frame)
	}
	return results
}

// decimal writes a float32 in as few digits as tell it apart, with no exponent.
func decimal(x float32) string {
	return strconv.FormatFloat(float64(x), 'f', -1, 32)
}
