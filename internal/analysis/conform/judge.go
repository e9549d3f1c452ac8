package conform

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/text"
)

// Judge compares answers with what cases want. The zero value compares all that a port gives.
type Judge struct {
	ignored map[string]bool
}

// Ignore stops comparing a field, such as "ret" or "raw", or a part of one, such as "host.flags" or "host.CanJump".
func (j *Judge) Ignore(name string) error {
	known := []string{"raw", "interp"}
	for _, s := range suites {
		for _, f := range s.fields {
			known = append(known, f.names()...)
		}
	}
	if !slices.Contains(known, name) {
		for _, longer := range known {
			if strings.HasSuffix(longer, "."+name) {
				return text.Unknown("field", name, []string{longer})
			}
		}
		return Unknown("field", name, known, "docs/vectors.md lists the fields")
	}

	if j.ignored == nil {
		j.ignored = map[string]bool{}
	}
	for _, other := range known {
		if other == name || strings.HasPrefix(other, name+".") {
			j.ignored[other] = true
		}
	}
	return nil
}

// Result is the verdict on one answer.
type Result struct {
	Case        *Case
	Mismatch    *Mismatch // nil if the case passed or was skipped
	Skipped     bool      // the port lacks a call, or gave nothing to compare
	Unsupported string    // the call that it lacks

	Compared int            // how many values were
	LeftOut  map[string]int // for each field that the port left out, in how many steps

	answer Answer
	first  *difference
}

// Mismatch is the first place where a port left a case.
type Mismatch struct {
	Case  string `json:"case"`
	Step  int    `json:"step"` // from 0
	Call  string `json:"call"`
	Field string `json:"field"`
	Got   string `json:"got"`
	Want  string `json:"want"`

	UnknownID bool `json:"unknown_id,omitempty"` // the port's value could not be read, so it may not be wrong
}

func (m *Mismatch) String() string {
	got := m.Got
	if m.UnknownID {
		got += " (no id or name that we know)"
	}
	return fmt.Sprintf("%s: step %d (%s): %s is %s, want %s", m.Case, m.Step, m.Call, m.Field, got, m.Want)
}

// Judge compares one answer.
func (j *Judge) Judge(c *Case, answer Answer) Result {
	result := Result{Case: c, answer: answer}
	if answer.unsupported != "" {
		result.Skipped, result.Unsupported = true, answer.unsupported
		return result
	}

	comparer := comparer{Judge: j, c: c, leftOut: map[string]int{}}
	for i, got := range answer.steps {
		// The steps after a difference are compared too, to count what they leave out.
		found := comparer.step(i, got, c.wants[i])
		if found != nil && result.first == nil {
			result.first = found
			result.Mismatch = found.mismatch(c, false)
		}
	}
	result.Compared = comparer.compared
	result.LeftOut = comparer.leftOut
	result.Skipped = result.Compared == 0 && len(c.wants) > 0
	return result
}

// difference is the first value of a step that does not match.
type difference struct {
	step  int
	field located // the whole field
	item  located // the smallest part of it that differs
	path  string  // from the field to that part, such as ".0.3"
}

// located is a pair of values, and their shape.
type located struct {
	*shape
	got, want value
}

// mismatch puts a difference into words. The wanted value is as a vector writes it, unless byName is set.
func (d *difference) mismatch(c *Case, byName bool) *Mismatch {
	name, at := d.field.name, d.field
	if c.suite.namesItems {
		name, at = name+d.path, d.item
	}
	return &Mismatch{
		Case:  c.Name,
		Step:  d.step,
		Call:  c.calls[d.step],
		Field: name,
		Got:   at.show(at.got, true),
		Want:  at.show(at.want, byName),

		UnknownID: d.isUnknownID(),
	}
}

func (d *difference) isUnknownID() bool {
	_, isUnreadable := d.item.got.(unreadable)
	return isUnreadable && (d.item.kind == kindCommand || d.item.kind == kindHoldKey)
}

// comparer compares the steps of one case.
type comparer struct {
	*Judge
	c        *Case
	compared int
	leftOut  map[string]int // nil if they need not be counted
	missing  []string       // what the present step leaves out
}

// step returns the first difference, or nil.
func (c *comparer) step(step int, got, want observation) *difference {
	var first *difference
	c.missing = c.missing[:0]
	for i := range c.c.suite.fields {
		f := &c.c.suite.fields[i]
		if c.ignored[f.name] {
			continue
		}
		if got[i] == (leftOut{}) {
			if !f.isEvent || !isNothing(want[i]) {
				c.missing = append(c.missing, f.name)
			}
			continue
		}

		c.compared++
		field := located{c.c.suite.shapeOf(i, c.c.calls[step]), got[i], want[i]}
		if f.name == "host" && len(c.ignored) > 0 {
			field.got = c.withoutIgnoredCalls(field.got)
			field.want = c.withoutIgnoredCalls(field.want)
		}
		if found := c.compare(field); found != nil && first == nil {
			first = found
			first.step = step
			first.field = field
		}
	}
	if c.leftOut != nil {
		for _, name := range c.missing {
			c.leftOut[name]++
		}
	}
	return first
}

func isNothing(v value) bool {
	items, isList := v.([]value)
	return v == nil || (isList && len(items) == 0)
}

func (c *comparer) withoutIgnoredCalls(v value) value {
	calls, isList := v.([]value)
	if !isList {
		return v
	}
	return slices.DeleteFunc(slices.Clone(calls), func(call value) bool { return c.ignored["host."+callName(call)] })
}

// callName is the name of a host call, and is empty for any other value.
func callName(v value) string {
	items, _ := v.([]value)
	if len(items) == 0 {
		return ""
	}
	name, _ := items[0].(string)
	return name
}

func (c *comparer) compare(at located) *difference {
	got, gotIsList := at.got.([]value)
	want, wantIsList := at.want.([]value)
	if !gotIsList || !wantIsList {
		if c.matches(at) {
			return nil
		}
		return &difference{item: at}
	}

	// A host call may stop short of its last arguments, which are then left out.
	if len(got) != len(want) && at.kind != kindCall {
		return &difference{item: at}
	}
	for i := range want {
		part := at.part(want, i)
		switch {
		case c.ignored[part.name]:
		case i >= len(got):
			if !slices.Contains(c.missing, part.name) {
				c.missing = append(c.missing, part.name)
			}
		default:
			if found := c.compare(located{part, got[i], want[i]}); found != nil {
				found.path = "." + strconv.Itoa(i) + found.path
				return found
			}
		}
	}
	return nil
}

// matches compares two values of which at most one is a list.
func (c *comparer) matches(at located) bool {
	got, gotIsNumber := at.got.(float64)
	want, wantIsNumber := at.want.(float64)
	switch {
	case !gotIsNumber || !wantIsNumber || at.kind >= kindInteger:
		return at.got == at.want
	case at.kind == kindFloat:
		return math.Abs(got-want) <= c.c.suite.slack(want)
	default:
		return math.Abs(math.Remainder(got-want, 360)) <= c.c.suite.slack(want)
	}
}
