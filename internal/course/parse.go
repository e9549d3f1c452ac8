package course

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// parse reads a scenario and the lesson in its comments.
func parse(source string) (*Entry, error) {
	s, err := scenario.Parse(source)
	if err != nil {
		return nil, err
	}
	entry := &Entry{Scenario: s}
	for i, line := range strings.Split(source, "\n") {
		directive, ok := strings.CutPrefix(line, "#:")
		if !ok {
			continue
		}
		if err := entry.addDirective(strings.Fields(directive)); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return entry, nil
}

func (e *Entry) addDirective(words []string) error {
	switch {
	case len(words) > 3 && words[0] == "step":
		step, err := parseStep(words[1], words[2], strings.Join(words[3:], " "))
		if err != nil {
			return err
		}
		e.Steps = append(e.Steps, step)
	case len(words) > 1 && words[0] == "try":
		e.Try = strings.Join(words[1:], " ")
	case len(words) > 1 && words[0] == "goal":
		goal, err := parseGoal(strings.Join(words[1:], " "))
		if err != nil {
			return err
		}
		e.Goals = append(e.Goals, goal)
	default:
		return errors.New("want step TIME PANEL TEXT, try TEXT, or goal CONDITIONS")
	}
	return nil
}

func parseStep(when, where, sentences string) (Step, error) {
	seconds, err := text.Number(when)
	if err != nil {
		return Step{}, err
	}
	panel, ofObserver := strings.CutPrefix(where, "observer.")
	panel, ofServer := strings.CutPrefix(panel, "server_copy.")
	if !slices.Contains(Panels, Panel(panel)) {
		return Step{}, fmt.Errorf("no panel is called %q", panel)
	}

	step := Step{Tick: sim.TickAt(seconds), Panel: Panel(panel), Text: sentences}
	if ofObserver {
		step.Role = sim.Remote
	} else if ofServer {
		step.Role = sim.ServerCopy
	}
	return step, nil
}
