package conform

import (
	"slices"
	"strings"
)

// glueGroups takes out the failures that come from no function: from how the port starts, or how it writes its answers.
func (j *Judge) glueGroups(answered []*Result, failures []*failure) (groups []Group, rest []*failure) {
	take := func(belongs, isExample func(*failure) bool, advice string) {
		members := where(failures, belongs)
		examples := where(members, isExample)
		if len(examples) == 0 {
			return
		}
		g := groupOf(members, shortest(examples))
		g.Advice = advice
		groups = append(groups, g)
		failures = where(failures, func(f *failure) bool { return !belongs(f) })
	}

	hasUnknownID := func(f *failure) bool { return f.at.isUnknownID() }
	take(hasUnknownID, hasUnknownID, "Write an id as a number, as a hex string, or by a name that --reference lists.")

	var names []string
	fields := answered[0].Case.suite.fields
	for i, field := range fields {
		if !field.isEvent && j.isWrongFromTheStart(answered, i) {
			names = append(names, field.name)
		}
	}
	hasOneWrong := func(f *failure) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			i := f.Case.suite.index[name]
			return j.differ(f.Case, i, f.answer.steps[f.at.step], f.Case.wants[f.at.step])
		})
	}
	showsItAtOnce := func(f *failure) bool { return f.at.step == 0 && slices.Contains(names, f.at.field.name) }
	take(hasOneWrong, showsItAtOnce, "Wrong from the first step, even after a call that does not change it: "+
		strings.Join(names, ", ")+". Check the initial value, and that the glue copies the state after each step.")
	return groups, failures
}

// isWrongFromTheStart looks at the first steps that should leave a field at its initial value. A wrong initial value
// shows after most of their calls. A state that is not copied shows after some, and often stays the same all through a case
// in which it should change.
func (j *Judge) isWrongFromTheStart(answered []*Result, field int) bool {
	calls, wrongCalls := map[string]bool{}, map[string]bool{}
	shouldChange, stays := 0, 0 // counts of cases
	for _, r := range answered {
		c, steps := r.Case, r.answer.steps
		changes := func(all []observation) bool {
			return slices.ContainsFunc(all, func(o observation) bool { return j.differ(c, field, o, all[0]) })
		}
		if changes(c.wants) {
			shouldChange++
			if !changes(steps) {
				stays++
			}
		}
		if len(steps) > 0 && !j.differ(c, field, c.wants[0], c.suite.initial) {
			calls[c.calls[0]] = true
			if j.differ(c, field, steps[0], c.wants[0]) {
				wrongCalls[c.calls[0]] = true
			}
		}
	}
	isAfterMostCalls := len(wrongCalls) > max(2, len(calls)/2)
	isNotCopied := len(wrongCalls) > 0 && 3*stays > shouldChange
	return isAfterMostCalls || isNotCopied
}

// differ compares one lasting field of two observations.
func (j *Judge) differ(c *Case, field int, got, want observation) bool {
	shape := &c.suite.fields[field].shape
	if j.ignored[shape.name] || got[field] == (leftOut{}) || want[field] == (leftOut{}) {
		return false
	}
	comparer := comparer{Judge: j, c: c}
	return comparer.compare(located{shape, got[field], want[field]}) != nil
}
