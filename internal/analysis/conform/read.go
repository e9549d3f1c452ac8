package conform

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/acmotion/motionlab/internal/format/jsonl"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/text"
)

const maxLineBytes = 8 << 20

// Read parses a vector file. The warnings name the lines that had stray bytes, and come with an error too.
// A key that the format does not have is an error: a misspelt expectation would otherwise pass unchecked.
func Read(r io.Reader) (cases []Case, warnings []string, err error) {
	var cleaner jsonl.Cleaner
	lines := bufio.NewScanner(text.NewReader(r))
	lines.Buffer(nil, maxLineBytes)
	for number := 1; lines.Scan(); number++ {
		line := cleaner.Clean(number, lines.Bytes())
		if len(line) == 0 {
			continue
		}

		c, err := readCase(line)
		if err != nil {
			return nil, cleaner.Warnings(), fmt.Errorf("line %d: %w", number, jsonl.Explain(line, err))
		}
		cases = append(cases, c)
	}

	if err := lines.Err(); err != nil {
		return nil, cleaner.Warnings(), err
	}
	if len(cases) == 0 {
		return nil, cleaner.Warnings(), errors.New("there are no cases in it")
	}
	return cases, cleaner.Warnings(), nil
}

func readCase(line []byte) (Case, error) {
	if isMoveToCase(line) {
		return readMoveToCase(line)
	}

	var written struct {
		Name  string            `json:"name"`
		Setup setup             `json:"setup"`
		Steps []json.RawMessage `json:"steps"`
	}
	written.Setup = defaultSetup()
	if err := decodeStrictly(line, &written); err != nil {
		return Case{}, err
	}
	if len(written.Steps) == 0 {
		return Case{}, errors.New("the case has no steps")
	}

	c := Case{Name: written.Name, setup: written.Setup}
	current := written.Setup
	for i, source := range written.Steps {
		s, err := readStep(source, current)
		if err != nil {
			return Case{}, fmt.Errorf("step %d: %w", i, err)
		}
		c.steps = append(c.steps, s)
		current = s.setup
	}
	return c, nil
}

// readStep reads a step that starts with the given setup.
func readStep(source []byte, before setup) (step, error) {
	s := step{setup: before.clone()}
	s.Flags = motion.Code(motion.DefaultFlags)
	s.Speed = 1
	s.State = motion.DefaultInterpretedState()

	// The call says which keys the step may have, so it is read first.
	var head struct {
		Call string `json:"call"`
	}
	if err := json.Unmarshal(source, &head); err != nil {
		return step{}, err
	}

	var err error
	switch head.Call {
	case "set", "SetWeenieObject", "SetPhysicsObject":
		err = decodeStrictly(source, &struct {
			*callAndWant
			*setup
		}{&s.callAndWant, &s.setup})
	default:
		err = decodeStrictly(source, &struct {
			*callAndWant
			*arguments
		}{&s.callAndWant, &s.arguments})
	}
	if err != nil {
		return step{}, err
	}
	return s, s.Want.checkKeys()
}

// decodeStrictly is json.Unmarshal that refuses a key for which there is no field.
func decodeStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return err
	}
	if decoder.InputOffset() < int64(len(data)) {
		return errors.New("there is more text after the case")
	}
	return nil
}
