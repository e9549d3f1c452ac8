package report

import (
	"fmt"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/tape"
)

// Order says what one of a run's orders was for, and how it ended.
func Order(run *tape.Tape, order tape.Order) string {
	goal := "the " + describeGoal(run.Scenario().Events[order.First])
	switch {
	case order.To == tape.Open:
		return goal + " is still running at the end"
	case order.Code == motion.OK:
		return fmt.Sprintf("%s succeeds at %s", goal, Moment(order.To))
	default:
		return fmt.Sprintf("%s ends at %s with %v: %s", goal, Moment(order.To), order.Code, order.Code.Meaning())
	}
}
