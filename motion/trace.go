package motion

import (
	"fmt"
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
)

// Call is one line of a trace. Its texts are for people and may be reworded.
type Call struct {
	Kind   CallKind `json:"kind"`
	Name   string   `json:"name"`
	Detail string   `json:"detail,omitempty"` // a call's arguments, or the text of a note
	Result string   `json:"result,omitempty"`
	Code   Code     `json:"code,omitempty"` // set when a call did not succeed
	Calls  []*Call  `json:"calls,omitempty"`
}

// Trace records the calls that really ran, as a tree. A host may add its own.
//
// A nil *Trace records nothing. Every method is safe on it and allocates
// nothing, so a trace point is one line in the code that it describes.
type Trace struct {
	root Call
	open []*Call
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
	if t != nil {
		t.enter(name, "")
	}
}

// EnterWith opens a call that has arguments.
func (t *Trace) EnterWith(name, arguments string) {
	if t != nil {
		t.enter(name, arguments)
	}
}

// EnterMotion opens a call whose arguments are a motion and a speed.
func (t *Trace) EnterMotion(name string, motion Command, speed float32) {
	if t != nil {
		t.enterMotion(name, motion, speed)
	}
}

// Leave closes the open call.
func (t *Trace) Leave() {
	if t != nil {
		t.leave("")
	}
}

// Return closes the open call with a result, and passes that on.
func (t *Trace) Return(code Code) Code {
	if t != nil {
		t.leaveCode(code)
	}
	return code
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
	for i, arg := range args {
		switch x := arg.(type) {
		case float32:
			args[i] = number(x)
		case float64:
			args[i] = number(float32(x))
		}
	}
	t.Note(name, fmt.Sprintf(format, args...))
}

// Branch records the answer to a question, and passes it on.
func (t *Trace) Branch(question string, yes bool) bool {
	if t != nil {
		t.branch(question, yes)
	}
	return yes
}

// Fails records whether a requirement failed, and passes that on.
func (t *Trace) Fails(requirement string, failed bool) bool {
	if t != nil {
		t.check(requirement, failed)
	}
	return failed
}

// Times returns a × b, rounded so that it cannot be fused, and records the sum.
func (t *Trace) Times(name string, a, b float32) float32 {
	if t != nil {
		t.times(name, a, b)
	}
	return float32(a * b)
}

// Quirk reports whether q is among the rules, and if so records that it decided.
func (t *Trace) Quirk(rules Rules, q Quirk) bool {
	if rules&(1<<q) == 0 {
		return false
	}
	t.quirk(q)
	return true
}

func (t *Trace) innermost() *Call {
	if len(t.open) == 0 {
		return &t.root
	}
	return t.open[len(t.open)-1]
}

func (t *Trace) add(kind CallKind, name, detail string) *Call {
	call, parent := &Call{Kind: kind, Name: name, Detail: detail}, t.innermost()
	parent.Calls = append(parent.Calls, call)
	return call
}

// number rounds to three decimals and drops trailing zeros.
func number(x float32) string {
	text := strconv.FormatFloat(float64(x), 'f', 3, 32)
	if text = strings.TrimSuffix(strings.TrimRight(text, "0"), "."); text == "-0" {
		return "0"
	}
	return text
}
