package motion

import "strings"

// This file words the trace points. Each is split in two, a nil test that the
// compiler inlines and a body that it must not, so that an unused one costs a branch.

func (t *Trace) enterKey(name string, key HoldKey) {
	if t != nil {
		t.enterHoldKey(name, key)
	}
}

func (t *Trace) enterNumber(name string, x float32) {
	if t != nil {
		t.enter(name, number(x))
	}
}

func (t *Trace) returnMotion(motion Command, speed float32) (Command, float32) {
	if t != nil {
		t.leaveMotion(motion, speed)
	}
	return motion, speed
}

func (t *Trace) returnVelocity(x, y, z float32) {
	if t != nil {
		t.leaveVelocity(x, y, z)
	}
}

func (t *Trace) node(name string, motion Command, jumpError Code) {
	if t != nil {
		t.writeNode(name, motion, jumpError)
	}
}

func (t *Trace) rawState(s *RawState, changed Command) {
	if t != nil {
		t.writeRaw(s, changed)
	}
}

func (t *Trace) interpretedState(s *InterpretedState, changed Command) {
	if t != nil {
		t.writeState("interpreted state", s, changed)
	}
}

// clamped adds the limit that was applied to the product recorded last.
func (t *Trace) clamped(x float32) float32 {
	if t != nil {
		calls := t.innermost().Calls
		calls[len(calls)-1].Detail += ", clamped to " + number(x)
	}
	return x
}

//go:noinline
func (t *Trace) enter(name, arguments string) {
	t.open = append(t.open, t.add(KindCall, name, arguments))
}

//go:noinline
func (t *Trace) leave(result string) {
	t.innermost().Result = result
	t.open = t.open[:max(len(t.open)-1, 0)]
}

func (t *Trace) enterMotion(name string, motion Command, speed float32) {
	t.enter(name, motion.String()+", "+number(speed))
}

//go:noinline
func (t *Trace) enterHoldKey(name string, key HoldKey) { t.enter(name, key.String()) }

func (t *Trace) leaveMotion(motion Command, speed float32) {
	if strings.HasPrefix(t.innermost().Detail, motion.String()+",") {
		t.leave(number(speed)) // the motion came back as it went in
	} else {
		t.leave(motion.String() + ", " + number(speed))
	}
}

func (t *Trace) leaveVelocity(x, y, z float32) {
	t.leave("(" + number(x) + ", " + number(y) + ", " + number(z) + ")")
}

func (t *Trace) leaveCode(code Code) {
	t.innermost().Code = code
	if code == OK {
		t.leave("ok")
	} else {
		t.leave(code.String())
	}
}

//go:noinline
func (t *Trace) branch(question string, yes bool) {
	answer := "no"
	if yes {
		answer = "yes"
	}
	t.add(KindBranch, question, "").Result = answer
}

func (t *Trace) check(requirement string, failed bool) {
	if failed {
		t.add(KindFailed, requirement, "").Result = "✗ failed"
	} else {
		t.add(KindPassed, requirement, "").Result = "✓"
	}
}

func (t *Trace) times(name string, a, b float32) {
	t.add(KindNote, name, number(a)+" × "+number(b)+" = "+number(a*b))
}

//go:noinline
func (t *Trace) quirk(q Quirk) {
	if t != nil {
		t.add(KindQuirk, q.String(), "").Result = "quirk decides"
	}
}

func (t *Trace) writeNode(name string, motion Command, jumpError Code) {
	call := t.add(KindCall, name, motion.String())
	if call.Result = "jump ok"; jumpError != OK {
		call.Result = "jump error " + jumpError.String()
	}
}

func (t *Trace) writeRaw(s *RawState, changed Command) {
	channels := InterpretedState{s.Style, s.Forward, s.ForwardSpeed, s.Sidestep, s.SidestepSpeed, s.Turn, s.TurnSpeed, s.Actions}
	t.writeState("raw state", &channels, changed)
}

// writeState records the part of a state that a motion belongs to.
func (t *Trace) writeState(name string, s *InterpretedState, changed Command) {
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
