package course

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// Goal is conditions that must all hold in one frame.
type Goal []condition

type condition struct {
	field    *field.Field
	relation string
	value    field.Value
}

func parseGoal(text string) (goal Goal, err error) {
	for part := range strings.SplitSeq(text, " and ") {
		words := strings.Fields(part)
		if len(words) != 3 || !slices.Contains([]string{"=", "<", ">"}, words[1]) {
			return nil, fmt.Errorf("%q is not FIELD, then =, < or >, then VALUE", part)
		}
		c := condition{relation: words[1]}
		if c.field, err = field.Parse(words[0]); err == nil {
			c.value, err = c.field.Read(words[2])
		}
		if err != nil {
			return nil, err
		}
		goal = append(goal, c)
	}
	return goal, nil
}

// Met reports whether a frame meets the goal.
func (g Goal) Met(f *sim.Frame) bool {
	return !slices.ContainsFunc(g, func(c condition) bool { return !c.holds(f) })
}

func (c condition) holds(f *sim.Frame) bool {
	switch got := c.field.Of(f); c.relation {
	case "<":
		return got.Numeric() && got.Number < c.value.Number
	case ">":
		return got.Numeric() && got.Number > c.value.Number
	default:
		return c.field.Gap(got, c.value) < 1e-3
	}
}
