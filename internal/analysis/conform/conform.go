// Package conform runs call vectors against the interpreter and move-to. docs/vectors.md describes the formats.
package conform

import (
	"fmt"

	"github.com/acmotion/motionlab/motion"
)

// Case is one line of a vector file.
type Case struct {
	Name   string
	Quirks []motion.Quirk // those without which it fails; only a move-to case lists them

	setup       setup
	steps       []step
	moveToSteps []moveToStep // in place of the two above
}

// Mismatch is the first place where the code left a case.
type Mismatch struct {
	Case  string `json:"case"`
	Step  int    `json:"step"` // from 0
	Call  string `json:"call"`
	Field string `json:"field"`
	Got   string `json:"got"`
	Want  string `json:"want"`
}

func (m *Mismatch) String() string {
	return fmt.Sprintf("%s: step %d (%s): %s is %s, want %s", m.Case, m.Step, m.Call, m.Field, m.Got, m.Want)
}

// Run plays a case. The mismatch is nil if it passes; an error means that the case is malformed.
func (c Case) Run(rules motion.Rules) (*Mismatch, error) {
	if c.moveToSteps != nil {
		return c.runMoveTo(rules)
	}
	host := &stub{setup: c.setup}
	m := motion.New(host.physics(), host.weenie(), rules)
	want := initialSnapshot()

	for i := range c.steps {
		s := &c.steps[i]
		if err := want.advance(&s.Want); err != nil {
			return nil, fmt.Errorf("%s: step %d: %w", c.Name, i, err)
		}
		if s.Want.Throws {
			break // ACE crashed here, so there is nothing more to agree with
		}

		host.calls = nil
		result, err := s.perform(m, host)
		if err != nil {
			return nil, fmt.Errorf("%s: step %d: %w", c.Name, i, err)
		}

		mismatch := want.compare(m, result, host.calls)
		if mismatch != nil {
			mismatch.Case = c.Name
			mismatch.Step = i
			mismatch.Call = s.Call
			return mismatch, nil
		}
	}
	return nil, nil
}
