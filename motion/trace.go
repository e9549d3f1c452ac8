package motion

import "slices"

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
