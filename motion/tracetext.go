package motion

import (
	"fmt"
	"strconv"
	"strings"
)

// This file words the lines that only the interpreter records. As with Notef, the callers of
// noteNode, noteState and noteRawState first check that there is a trace.

func (t *Trace) enterWithNumber(name string, x float32) {
	if t != nil {
		t.enterf(name, "%v", x)
	}
}

// leaveWithMotion closes a call that EnterMotion opened. It names the motion only if the call changed it.
func (t *Trace) leaveWithMotion(cmd Command, speed float32) {
	if t == nil {
		return
	}
	unchanged := strings.HasPrefix(t.innermost().Detail, cmd.String()+",")
	if unchanged {
		t.leave(rounded(speed))
	} else {
		t.leavef("%v, %v", cmd, speed)
	}
}

func (t *Trace) leaveWithVelocity(x, y, z float32) {
	if t != nil {
		t.leavef("(%v, %v, %v)", x, y, z)
	}
}

// noteClamp adds the limit that was applied to the product that Times recorded last.
func (t *Trace) noteClamp(limit float32) {
	if t == nil {
		return
	}
	lines := t.innermost().Calls
	product := lines[len(lines)-1]
	product.Detail += ", clamped to " + rounded(limit)
}

// noteNode records a call that queues or pops a node.
func (t *Trace) noteNode(name string, node Node) {
	call := t.add(KindCall, name, node.Motion.String())
	if node.JumpError == OK {
		call.Result = "jump ok"
	} else {
		call.Result = "jump error " + node.JumpError.String()
	}
}

// noteRawState is noteState for the raw state, whose hold keys are left out.
func (t *Trace) noteRawState(s *RawState, changed Command) {
	withoutKeys := InterpretedState{
		Style:         s.Style,
		Forward:       s.Forward,
		ForwardSpeed:  s.ForwardSpeed,
		Sidestep:      s.Sidestep,
		SidestepSpeed: s.SidestepSpeed,
		Turn:          s.Turn,
		TurnSpeed:     s.TurnSpeed,
		Actions:       s.Actions,
	}
	t.noteState("raw state", &withoutKeys, changed)
}

// noteState records the part of a state that a motion belongs to.
func (t *Trace) noteState(name string, s *InterpretedState, changed Command) {
	switch {
	case changed == TurnRight || changed == TurnLeft:
		t.Notef(name, "turn = %v at %v", s.Turn, s.TurnSpeed)
	case changed == SideStepRight || changed == SideStepLeft:
		t.Notef(name, "sidestep = %v at %v", s.Sidestep, s.SidestepSpeed)
	case changed.IsStyle():
		t.Notef(name, "style = %v, forward = %v", s.Style, s.Forward)
	case changed.IsAction():
		t.Notef(name, "actions = %v", len(s.Actions))
	default:
		t.Notef(name, "forward = %v at %v", s.Forward, s.ForwardSpeed)
	}
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// sprintRounded is fmt.Sprintf with every float rounded for reading.
func sprintRounded(format string, args ...any) string {
	for i, arg := range args {
		switch x := arg.(type) {
		case float32:
			args[i] = rounded(x)
		case float64:
			args[i] = rounded(float32(x))
		}
	}
	return fmt.Sprintf(format, args...)
}

// rounded writes x to three decimals, without trailing zeros.
func rounded(x float32) string {
	text := strconv.FormatFloat(float64(x), 'f', 3, 32)
	text = strings.TrimRight(text, "0")
	text = strings.TrimSuffix(text, ".")
	if text == "-0" {
		return "0"
	}
	return text
}
