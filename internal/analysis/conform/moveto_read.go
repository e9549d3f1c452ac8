package conform

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/moveto"
)

// isMoveToCase tells the two formats apart: only a move-to case lists its quirks.
func isMoveToCase(line []byte) bool {
	var head struct {
		Quirks json.RawMessage `json:"quirks"`
	}
	err := json.Unmarshal(line, &head)
	return err == nil && head.Quirks != nil
}

func readMoveToCase(line []byte) (Case, error) {
	var written struct {
		Name   string            `json:"name"`
		Quirks []motion.Quirk    `json:"quirks"`
		Steps  []json.RawMessage `json:"steps"`
	}
	if err := decodeStrictly(line, &written); err != nil {
		return Case{}, err
	}
	if len(written.Steps) == 0 {
		return Case{}, errors.New("the case has no steps")
	}

	c := Case{Name: written.Name, Quirks: written.Quirks}
	before := moveToStep{Set: defaultScene()}
	for i, source := range written.Steps {
		s := before.next()
		if err := decodeStrictly(source, &s); err != nil {
			return Case{}, fmt.Errorf("step %d: %w", i, err)
		}
		c.moveToSteps = append(c.moveToSteps, s)
		before = s
	}
	return c, nil
}

// next returns what the following step is decoded over. The scene and the
// state that is wanted carry on, and all else starts from its default.
func (s *moveToStep) next() moveToStep {
	defaults := moveto.DefaultParams()
	answers := s.Set
	answers.Heading = nil
	return moveToStep{
		Set:          answers,
		Want:         moveToWant{orderState: s.Want.clone()},
		Flags:        motion.Code(defaults.Flags),
		Distance:     defaults.DistanceToObject,
		FailDistance: defaults.FailDistance,
		Speed:        defaults.Speed,
		Threshold:    defaults.WalkRunThreshold,
	}
}

// UnmarshalJSON reads a heading, or "move".
func (n *orderNode) UnmarshalJSON(data []byte) error {
	*n = orderNode{IsMove: string(data) == `"move"`}
	if n.IsMove {
		return nil
	}
	err := json.Unmarshal(data, &n.Heading)
	if err != nil {
		return errors.New(`a node is a heading or "move"`)
	}
	return nil
}

var errHostCall = errors.New(`a host call is ["Do", motion, speed, hold key], ["Stop", motion, hold key], ` +
	`["set_heading", heading] or ["StopCompletely"]`)

// UnmarshalJSON reads a list of a call's name and its arguments.
func (c *hostCall) UnmarshalJSON(data []byte) error {
	var items []json.RawMessage
	err := json.Unmarshal(data, &items)
	if err != nil || len(items) == 0 {
		return errHostCall
	}
	err = json.Unmarshal(items[0], &c.name)
	if err != nil {
		return errHostCall
	}

	switch {
	case c.name == "Do" && len(items) == 4:
		err = errors.Join(
			json.Unmarshal(items[1], &c.motion),
			json.Unmarshal(items[2], &c.speed),
			json.Unmarshal(items[3], &c.holdKey),
		)
	case c.name == "Stop" && len(items) == 3:
		err = errors.Join(json.Unmarshal(items[1], &c.motion), json.Unmarshal(items[2], &c.holdKey))
	case c.name == "set_heading" && len(items) == 2:
		err = json.Unmarshal(items[1], &c.heading)
	case c.name != "StopCompletely" || len(items) != 1:
		return errHostCall
	}
	if err != nil {
		return errHostCall
	}
	return nil
}
