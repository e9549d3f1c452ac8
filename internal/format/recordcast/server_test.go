package recordcast_test

// This file writes the log that an ACE server would keep of a simulated run.

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

var morning = time.Date(2026, time.March, 14, 9, 26, 53, 0, time.UTC)

// logOf is the log of a run that starts at a time of day. Unlike ACE's, it has the jumps outside casts too.
func logOf(tb testing.TB, s *scenario.Scenario, start time.Time) string {
	tb.Helper()
	const tickWait = 0.012 // seconds until the server takes a position
	var log strings.Builder
	write := func(seconds float64, body string) {
		at := start.Add(time.Duration(seconds * float64(time.Second)))
		fmt.Fprintf(&log, "[%s] %s\n", at.Format("2006-01-02 03:04:05,000"), body)
	}

	for frame := range s.Frames {
		position := ""
		for _, sent := range frame.Sent {
			var m wire.Message
			check(tb, m.Decode(sent.Bytes))
			if m.Kind == wire.Jump {
				v := m.Velocity
				write(frame.Time, fmt.Sprintf("HandleActionJump: Velocity=<%v, %v, %v>, Extent=%v", v[0], v[1], v[2], m.Extent))
				continue
			}
			if m.Kind == wire.MoveToState {
				write(frame.Time, stateText(m.Raw.Motion()))
			}
			position = locationText(m.Position)
		}
		if position != "" {
			write(frame.Time+tickWait, "CurPos: "+position)
		}
		for _, e := range s.Events {
			if body := castText(e); e.Tick == frame.Tick && body != "" {
				write(frame.Time+tickWait, body)
			}
		}
	}
	return log.String()
}

func locationText(p wire.Position) string {
	q := p.Quaternion
	return fmt.Sprintf("0x%08X [%f %f %f] %f %f %f %f", p.Cell, p.X, p.Y, p.Z, q[0], q[1], q[2], q[3])
}

func stateText(raw motion.RawState) string {
	var fields []string
	add := func(isSent bool, name string, value fmt.Stringer) {
		if isSent {
			fields = append(fields, name+": "+value.String())
		}
	}
	add(raw.HoldKey != motion.KeyNone, "CurrentHoldKey", raw.HoldKey)
	add(raw.Style != motion.NonCombat, "CurrentStyle", raw.Style)
	add(raw.Forward != motion.Ready, "ForwardCommand", raw.Forward)
	add(raw.ForwardHoldKey != 0, "ForwardHoldKey", raw.ForwardHoldKey)
	add(raw.Sidestep != motion.NoCommand, "SidestepCommand", raw.Sidestep)
	add(raw.Turn != motion.NoCommand, "TurnCommand", raw.Turn)
	if len(raw.Actions) > 0 {
		fields = append(fields, fmt.Sprint("CommandListLength: ", len(raw.Actions)))
	}
	for _, action := range raw.Actions {
		fields = append(fields, "MotionCommand: "+action.Motion.String(), "IsAutonomous: True", "Speed: 1")
	}
	return strings.Join(fields, " | ") + " "
}

func castText(e sim.Event) string {
	switch {
	case e.Verb == sim.Request:
		return "HandleActionCastUntargetedSpell(2 - Strength Self I)"
	case e.Verb != sim.Server:
		return ""
	case e.Command == motion.Ready:
		return "MagicState.OnCastDone()"
	case e.Command.Kind() == motion.WindUp:
		return fmt.Sprintf("Windup Gesture: %v, Windup Time: 0.54", e.Command)
	default:
		return fmt.Sprintf("Cast Gesture: %v, Cast Time: 0.75", e.Command)
	}
}
