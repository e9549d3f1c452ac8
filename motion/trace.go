package motion

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// CallKind says what a line of a trace records.
type CallKind string

// The kinds of line.
const (
	KindCall   CallKind = "call"   // a function, with the lines it caused beneath it
	KindBranch CallKind = "branch" // a question that chose the way on
	KindPassed CallKind = "passed" // a check that could have refused
	KindFailed CallKind = "failed" // the check that refused
	KindNote   CallKind = "note"   // arithmetic, or a change of state
	KindQuirk  CallKind = "quirk"  // a quirk that decided something
	KindGap    CallKind = "gap"    // something that the game may do, and that is not modelled
)

// NotModelled is the name of a gap's line, and the result of each call that failed because of it.
const NotModelled = "not modelled"

// Call is one line of a trace. Its texts are for people and may be reworded.
type Call struct {
	Kind   CallKind `json:"kind"`
	Name   string   `json:"name"`
	Detail string   `json:"detail,omitempty"` // a call's arguments, or the text of a note
	Result string   `json:"result,omitempty"`
	Code   Code     `json:"code,omitempty"` // set when a call did not succeed
	Calls  []*Call  `json:"calls,omitempty"`

	NotModelled bool `json:"not_modelled,omitempty"` // the Code is owed to a gap in our model
}

// Trace records the calls that really ran, as a tree. A host may add its own.
//
// A nil *Trace records nothing. Every method is safe on it and allocates
// nothing, so a trace point is one line in the code that it describes.
type Trace struct {
	root Call
	open []*Call // the calls that have been entered and not left, outermost first
}

// Take returns the calls recorded so far and starts afresh.
func (t *Trace) Take() []*Call {
	if t == nil {
		return nil
	}
	calls := t.root.Calls
	*t = Trace{}
	return calls
}

// Enter opens a call. Leave or Return closes it.
func (t *Trace) Enter(name string) {
	t.EnterWith(name, "")
}

// EnterWith opens a call that has arguments.
func (t *Trace) EnterWith(name, arguments string) {
	if t != nil {
		t.open = append(t.open, t.add(KindCall, name, arguments))
	}
}

// EnterMotion opens a call whose arguments are a motion and a speed.
func (t *Trace) EnterMotion(name string, cmd Command, speed float32) {
	if t != nil {
		t.enterf(name, "%v, %v", cmd, speed)
	}
}

// Leave closes the open call.
func (t *Trace) Leave() {
	if t != nil {
		t.leave("")
	}
}

// Retract takes back the open call and all that is beneath it, for a step in which nothing turned out to happen.
func (t *Trace) Retract() {
	if t == nil || len(t.open) == 0 {
		return
	}
	t.leave("")
	parent := t.innermost()
	parent.Calls = parent.Calls[:len(parent.Calls)-1]
	if len(parent.Calls) == 0 {
		parent.Calls = nil
	}
}

// Return closes the open call with a result, and passes that on.
func (t *Trace) Return(code Code) Code {
	if t == nil {
		return code
	}
	call := t.innermost()
	call.Code = code
	call.NotModelled = call.NotModelled || call.passesOnGap()
	switch {
	case code == OK:
		t.leave("ok")
	case call.NotModelled:
		t.leave(NotModelled)
	default:
		t.leave(code.String())
	}
	return code
}

// ReturnNotModelled is Return for a failure that is ours, and may not be the game's.
func (t *Trace) ReturnNotModelled(code Code) Code {
	if t != nil {
		t.innermost().NotModelled = true
	}
	return t.Return(code)
}

// passesOnGap reports whether the call's code came from a gap beneath it.
func (c *Call) passesOnGap() bool {
	for _, inner := range slices.Backward(c.Calls) {
		if inner.Kind == KindCall && inner.Code == c.Code {
			return inner.NotModelled
		}
	}
	return false
}

// Gap records that the game may do something here which is not modelled.
func (t *Trace) Gap(text string) {
	if t != nil {
		t.add(KindGap, NotModelled, text)
	}
}

// Note records a fact.
func (t *Trace) Note(name, text string) {
	if t != nil {
		t.add(KindNote, name, text)
	}
}

// Notef records a formatted fact, with floats rounded for reading. Building its
// arguments may allocate, so callers first check that the trace is not nil.
func (t *Trace) Notef(name, format string, args ...any) {
	t.Note(name, sprintRounded(format, args...))
}

// Branch records the answer to a question, and passes it on.
func (t *Trace) Branch(question string, yes bool) bool {
	if t != nil {
		t.add(KindBranch, question, "").Result = yesOrNo(yes)
	}
	return yes
}

// Fails records whether a requirement failed, and passes that on.
func (t *Trace) Fails(requirement string, failed bool) bool {
	t.require(requirement, !failed)
	return failed
}

// require records whether a requirement is met, and passes that on.
func (t *Trace) require(requirement string, met bool) bool {
	if t == nil {
		return met
	}
	if met {
		t.add(KindPassed, requirement, "").Result = "✓"
	} else {
		t.add(KindFailed, requirement, "").Result = "✗ failed"
	}
	return met
}

// Times returns a × b and records the multiplication. The product is rounded,
// so that no processor fuses it with a later addition.
func (t *Trace) Times(name string, a, b float32) float32 {
	if t != nil {
		t.Notef(name, "%v × %v = %v", a, b, a*b)
	}
	return float32(a * b)
}

// Quirk reports whether q is among the rules, and if so records that it decided.
func (t *Trace) Quirk(rules Rules, q Quirk) bool {
	return rules.Has(q) && t.decidedBy(q)
}

// decidedBy records that a quirk decided something. It returns true, so that it can end a condition.
func (t *Trace) decidedBy(q Quirk) bool {
	if t != nil {
		t.add(KindQuirk, q.String(), "").Result = "quirk decides"
	}
	return true
}

// innermost is the call that new lines go under.
func (t *Trace) innermost() *Call {
	if len(t.open) == 0 {
		return &t.root
	}
	return t.open[len(t.open)-1]
}

func (t *Trace) add(kind CallKind, name, detail string) *Call {
	call := &Call{Kind: kind, Name: name, Detail: detail}
	parent := t.innermost()
	parent.Calls = append(parent.Calls, call)
	return call
}

func (t *Trace) enterf(name, format string, args ...any) {
	t.EnterWith(name, sprintRounded(format, args...))
}

func (t *Trace) leavef(format string, args ...any) {
	t.leave(sprintRounded(format, args...))
}

func (t *Trace) leave(result string) {
	t.innermost().Result = result
	if len(t.open) > 0 {
		t.open = t.open[:len(t.open)-1]
	}
}

// The methods below word the lines that only the interpreter records. As with Notef, the callers of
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
