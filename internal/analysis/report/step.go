package report

import (
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
)

// describeEvent says an event in plain words.
func describeEvent(e sim.Event) string {
	switch e.Verb {
	case sim.Down:
		return "press and hold " + e.Control.String()
	case sim.Up:
		return "release " + e.Control.String()
	case sim.Server:
		return describeServerMotion(e)
	case sim.Set:
		return fmt.Sprintf("set %v to %s", e.Change.Setting(), e.Change.Value())
	case sim.Teleport:
		return "teleport to " + point(e.X, e.Y)
	case sim.Place:
		return fmt.Sprintf("be placed at %s, with a heading of %s°", point(e.X, e.Y), number(e.Heading))
	case sim.Blur:
		return "switch to another window"
	case sim.Halt:
		return "stop completely"
	case sim.CancelJump:
		return "cancel the jump's charge"
	case sim.ExitWorld:
		return "leave the world"
	case sim.EnterWorld:
		return "enter the world"
	case sim.Request:
		return "press the key that casts or attacks"
	case sim.MoveTo, sim.TurnTo:
		return "the server orders a " + describeGoal(e) + describeOptions(e.Options)
	case sim.TargetMoves, sim.TargetTeleports, sim.TargetLeaves:
		return describeTargetEvent(e)
	default:
		return e.String()
	}
}

func describeServerMotion(e sim.Event) string {
	plain := sim.ServerEvent(e.Tick, e.Command).WithSpeed(e.Speed)
	words := "the server orders " + strings.TrimPrefix(plain.String(), "server ")
	if e.AsForward {
		words += " as the forward command"
	}
	if e.Target != "" {
		words += ", sticking to " + e.Target
	}
	return words
}

// describeGoal says what a move-to or a turn-to is for, as in "move to guard".
func describeGoal(e sim.Event) string {
	switch {
	case e.Verb == sim.MoveTo && e.Target != "":
		return "move to " + e.Target
	case e.Verb == sim.MoveTo:
		return "move to " + point(e.X, e.Y)
	case e.Target != "":
		return "turn to face " + e.Target
	default:
		return fmt.Sprintf("turn to a heading of %s°", number(e.Heading))
	}
}

func describeOptions(options sim.Options) string {
	var words string
	switch options.Preset {
	case sim.UsePreset:
		words = ", as for using something"
	case sim.ChargePreset:
		words = ", as for a charge"
	default: // there is no preset to name
	}

	options.Preset = sim.NoPreset
	if options != (sim.Options{}) {
		words += ", with " + options.String()
	}
	return words
}

func describeTargetEvent(e sim.Event) string {
	switch {
	case e.Verb == sim.TargetLeaves:
		return e.Target + " leaves the world"
	case e.Verb == sim.TargetTeleports:
		return e.Target + " teleports to " + point(e.X, e.Y)
	case e.X == 0 && e.Y == 0:
		return e.Target + " stops"
	default:
		return fmt.Sprintf("%s starts to move at %s m/s east and %s m/s north", e.Target, number(e.X), number(e.Y))
	}
}
