package course

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// equalWithin is how near a value must be to count as equal. Lessons give figures to three decimals.
const equalWithin = 1e-3

// relation is how a condition compares a field with a value.
type relation string

const (
	equal   relation = "="
	unequal relation = "!="
	less    relation = "<"
	greater relation = ">"
)

// Goal is conditions that must all hold in one frame.
type Goal []condition

type condition struct {
	field    *field.Field
	relation relation
	value    field.Value
}

// Met reports whether a frame meets the goal.
func (g Goal) Met(frame *sim.Frame) bool {
	for _, c := range g {
		if !c.holds(frame) {
			return false
		}
	}
	return true
}

func (c condition) holds(frame *sim.Frame) bool {
	got := c.field.Of(frame)
	switch c.relation {
	case less:
		return got.Numeric() && got.Number < c.value.Number
	case greater:
		return got.Numeric() && got.Number > c.value.Number
	case unequal:
		return c.field.Gap(got, c.value) >= equalWithin
	default:
		return c.field.Gap(got, c.value) < equalWithin
	}
}

func parseGoal(source string) (Goal, error) {
	var goal Goal
	for part := range strings.SplitSeq(source, " and ") {
		c, err := parseCondition(part)
		if err != nil {
			return nil, err
		}
		goal = append(goal, c)
	}
	return goal, nil
}

func parseCondition(source string) (condition, error) {
	words := strings.Fields(source)
	if len(words) != 3 || !slices.Contains([]relation{equal, unequal, less, greater}, relation(words[1])) {
		return condition{}, fmt.Errorf("%s is not a condition; write it like \"run_rate > 2\", with =, !=, < or >",
			text.Quote(source))
	}
	f, err := field.Parse(words[0])
	if err != nil {
		return condition{}, err
	}
	value, err := f.Read(words[2])
	if err != nil {
		return condition{}, err
	}
	return condition{field: f, relation: relation(words[1]), value: value}, nil
}
