package course

import (
	"errors"
	"fmt"
	"sort"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// Check lists the mistakes in a scenario's lesson: lines that cannot be read, and steps that do not fit the run.
func Check(s *scenario.Scenario, lastTick sim.Tick) []Fault {
	lesson, faults := Read(s.Lesson)
	for _, step := range lesson.Steps {
		if err := checkStep(step, s, lastTick); err != nil {
			faults = append(faults, Fault{Index: step.Index, Cause: err})
		}
	}
	sort.SliceStable(faults, func(i, j int) bool { return faults[i].Index < faults[j].Index })
	return faults
}

func checkStep(step Step, s *scenario.Scenario, lastTick sim.Tick) error {
	switch {
	case step.Tick > lastTick:
		return fmt.Errorf("this step comes after the run's end at %.3f s, so it shows that moment", lastTick.Seconds())
	case step.Role == sim.Remote && !s.Settings.HasObserver():
		return errors.New(`this step is about the observer, and the run has none; add "set observer on"`)
	case step.Role == sim.ServerCopy && !s.Settings.HasServerCopy():
		return errors.New(`this step is about the server's copy, and the run has none; see the setting server-copy`)
	default:
		return nil
	}
}

// warningsOf words the first few lines of a lesson that cannot be read.
func warningsOf(s *scenario.Scenario) []string {
	const most = 5
	_, faults := Read(s.Lesson)
	lines := splitLines(s.Lesson)
	var warnings []string
	for _, fault := range faults[:min(len(faults), most)] {
		warnings = append(warnings, fmt.Sprintf("in the lesson's line %s: %v", text.Quote(lines[fault.Index]), fault))
	}
	return warnings
}
