// Package conform runs call vectors against the interpreter. docs/vectors.md describes the format.
package conform

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/text"
)

const longestLine = 8 << 20

// Case is one line of a vector file.
type Case struct {
	Name  string          `json:"name"`
	Setup json.RawMessage `json:"setup"`
	Steps []step          `json:"steps"`
}

// Mismatch is the first place where the interpreter left a case.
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

// Read parses a vector file. The warnings name the lines that had bytes that are not UTF-8.
func Read(r io.Reader) (cases []Case, warnings []string, err error) {
	var stray text.StrayBytes
	lines := bufio.NewScanner(text.NewReader(r))
	lines.Buffer(nil, longestLine)
	for n := 1; lines.Scan(); n++ {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		if len(line) == 0 {
			continue
		}
		stray.Check(n, line)
		var c Case
		if err := json.Unmarshal(line, &c); err != nil {
			return nil, nil, fmt.Errorf("line %d: %w", n, err)
		}
		if len(c.Steps) == 0 {
			return nil, nil, fmt.Errorf("line %d: the case has no steps", n)
		}
		cases = append(cases, c)
	}
	if err := lines.Err(); err != nil {
		return nil, nil, err
	}
	if len(cases) == 0 {
		return nil, nil, errors.New("there are no cases in it")
	}
	return cases, stray.Warnings(), nil
}

// Run plays a case. The mismatch is nil if it passes; an error means that the case is malformed.
func (c Case) Run(rules motion.Rules) (*Mismatch, error) {
	host := newStub()
	if err := overlay(c.Setup, &host.setup); err != nil {
		return nil, fmt.Errorf("%s: setup: %w", c.Name, err)
	}
	m := motion.New(host.physics(), host.weenie(), rules)
	want := initialSnapshot()
	for i := range c.Steps {
		s := &c.Steps[i]
		throws, err := want.advance(s.Want)
		if throws {
			break // ACE crashed here, so there is nothing more to agree with
		}
		var ret any
		if host.calls = nil; err == nil {
			ret, err = s.perform(m, host)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: step %d: %w", c.Name, i, err)
		}
		if mismatch := difference("", plain(observe(m, ret, host.calls)), plain(want)); mismatch != nil {
			mismatch.Case, mismatch.Step, mismatch.Call = c.Name, i, s.Call
			return mismatch, nil
		}
	}
	return nil, nil
}

// overlay lays the keys of a JSON object, if there is one, over a struct.
func overlay(object json.RawMessage, onto any) error {
	if len(object) == 0 {
		return nil
	}
	return json.Unmarshal(object, onto)
}
