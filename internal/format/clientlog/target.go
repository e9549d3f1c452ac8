package clientlog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// declaresTarget tells "target guard 3 4" from "target guard leaves", and from the other events.
func declaresTarget(words []string) bool {
	if len(words) < 3 || words[0] != "target" {
		return false
	}
	_, err := text.Number(words[2])
	return err == nil
}

// addTarget reads a declaration. Whatever its line's time, the target is there from the start.
func (l *Log) addTarget(source string) error {
	oneLine := strings.Join(strings.Fields(source), " ")
	declared, err := scenario.Parse(oneLine)
	if fault, ok := errors.AsType[*scenario.Error](err); ok {
		return errors.New(fault.Cause) // its place means nothing outside a scenario
	}
	if err != nil {
		return err
	}

	for _, target := range declared.Targets {
		if l.indexOfTarget(target.Name) >= 0 {
			return fmt.Errorf("there is already a target called %s", text.Quote(target.Name))
		}
		if len(l.start.Targets) == sim.MaxTargets {
			return fmt.Errorf("the trace has more than the limit of %d targets", sim.MaxTargets)
		}
		l.start.Targets = append(l.start.Targets, target)
	}
	return nil
}

func (l *Log) indexOfTarget(name string) int {
	return slices.IndexFunc(l.start.Targets, func(t sim.Target) bool { return strings.EqualFold(t.Name, name) })
}

// resolveTarget checks that an event's target, if it has one, is declared, and spells it as the declaration does.
func (l *Log) resolveTarget(event *sim.Event) error {
	if event.Target == "" {
		return nil
	}
	index := l.indexOfTarget(event.Target)
	if index < 0 {
		const format = `there is no target called %s; declare it on an earlier line, like {"event": "target guard 3 4"}`
		return fmt.Errorf(format, text.Quote(event.Target))
	}
	event.Target = l.start.Targets[index].Name
	return nil
}
