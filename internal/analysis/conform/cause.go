package conform

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion"
)

// One mistake in a port shows in many calls and fields. To find it, this file looks for what the failed steps have in
// common and the passed ones do not: the same kind of error, or the same line in the call tree of our own code.

// clue is one thing that is true of a step.
type clue struct {
	function string // in which it happened. It is empty for a kind of error
	text     string
}

// cause is the failures that point to one function.
type cause struct {
	function string // empty if none stands out
	failures []*failure
}

// evidence is what our own code did in each step that a port answered.
type evidence struct {
	steps  map[*Case][][]clue
	passed map[clue]int // in how many steps with this clue the port was right
}

func (j *Judge) gatherEvidence(results []*Result, rules motion.Rules) *evidence {
	e := &evidence{steps: map[*Case][][]clue{}, passed: map[clue]int{}}
	for _, r := range results {
		c := r.Case
		comparer := comparer{Judge: j, c: c}
		isRight := true
		trace := new(motion.Trace)
		for i, ours := range c.play(rules, trace) {
			clues := c.suite.addClues([]clue{{function: c.calls[i]}}, c.calls[i], trace.Take())
			e.steps[c] = append(e.steps[c], clues)
			isRight = isRight && comparer.step(i, r.answer.steps[i], ours) == nil
			if isRight {
				for _, k := range clues {
					e.passed[k]++
				}
			}
		}
	}
	return e
}

// addClues adds a clue for each function, branch and note of a call tree. Numbers are left out, since they vary.
func (s *suite) addClues(clues []clue, function string, lines []*motion.Call) []clue {
	add := func(function, text string) {
		if k := (clue{function, text}); !slices.Contains(clues, k) {
			clues = append(clues, k)
		}
	}
	for _, line := range lines {
		inside := function
		_, hasRule := s.functions[line.Name]
		switch {
		case hasRule && (line.Kind == motion.KindCall || line.Kind == motion.KindNote):
			inside = line.Name
			firstArgument, _, _ := strings.Cut(line.Detail, ",")
			add(inside, "")
			add(inside, firstArgument)
			add(inside, line.Code.String())
		case line.Kind == motion.KindNote || line.Kind == motion.KindCall || line.Kind == motion.KindQuirk:
			add(function, line.Name)
		default:
			add(function, line.Name+string(line.Kind)+line.Result)
		}
		clues = s.addClues(clues, inside, line.Calls)
	}
	return clues
}

// entry is the function whose work a failure shows: the step's call, unless only one function gives the field.
func (f *failure) entry() string {
	switch f.at.field.name {
	case "state_velocity": // it is compared last, so the state that it comes from was right
		return "get_state_velocity"
	case "my_run_rate":
		return "apply_interpreted_movement"
	default:
		return f.Case.calls[f.at.step]
	}
}

// whereItActs is the function in which a quirk decides the failed step. It is empty if the call tree does not say.
func (f *failure) whereItActs(q motion.Quirk, base motion.Rules) string {
	trace := new(motion.Trace)
	for i := range f.Case.play((base ^ f.quirks).With(q), trace) {
		lines := trace.Take()
		if i != f.at.step {
			continue
		}
		for _, k := range f.Case.suite.addClues(nil, f.Case.calls[i], lines) {
			if k.text == q.String() {
				return k.function
			}
		}
	}
	return ""
}

func (e *evidence) findClues(failures []*failure) {
	for _, f := range failures {
		f.clues = []clue{{text: f.at.kindOfError()}}
		if f.entry() == f.Case.calls[f.at.step] {
			f.clues = append(f.clues, e.steps[f.Case][f.at.step]...)
		}
	}
}

// kindOfError describes a difference in words that stay the same wherever one mistake shows.
func (d *difference) kindOfError() string {
	got, gotIsList := d.item.got.([]value)
	want, wantIsList := d.item.want.([]value)
	if gotIsList && wantIsList {
		same := 0
		for same < min(len(got), len(want)) && callName(got[same]) == callName(want[same]) {
			same++
		}
		if len(got) > len(want) {
			return d.field.name + " has an extra " + callName(got[same])
		}
		return d.field.name + " lacks " + callName(want[same])
	}

	gotNumber, gotIsNumber := d.item.got.(float64)
	wantNumber, wantIsNumber := d.item.want.(float64)
	name := cmp.Or(d.item.name, d.field.name)
	switch {
	case d.item.kind == kindName:
		return fmt.Sprint(d.item.got, " in place of ", d.item.want)
	case !gotIsNumber || !wantIsNumber:
		return name + " has another form"
	case d.item.kind == kindFlags:
		return fmt.Sprint("flags differ by ", uint32(gotNumber)^uint32(wantNumber))
	case d.item.kind == kindCode:
		return fmt.Sprint("code ", gotNumber, " in place of ", wantNumber)
	case d.item.kind == kindFloat && gotNumber == -wantNumber:
		return "the wrong sign"
	case d.item.kind == kindFloat && gotNumber != 0 && wantNumber != 0 && gotNumber != 1 && wantNumber != 1:
		return fmt.Sprintf("%.3g times too large", gotNumber/wantNumber)
	default:
		return name + " differs"
	}
}

// best returns the clue that best tells the failures from the passed steps, and the failures that have it.
// The score is the number that have it, times its share.
func (e *evidence) best(failures []*failure, accept func(k clue, count int) bool) (clue, []*failure) {
	having := map[clue][]*failure{}
	for _, f := range failures {
		for _, k := range f.clues {
			having[k] = append(having[k], f)
		}
	}
	var best clue
	bestScore := 0.0
	for _, f := range failures {
		for _, k := range f.clues {
			count := len(having[k])
			score := float64(count) * e.share(k, count)
			if score > bestScore && accept(k, count) {
				best, bestScore = k, score
			}
		}
	}
	return best, having[best]
}

// share is the part of the steps with a clue that failed, given how many did.
func (e *evidence) share(k clue, failed int) float64 {
	return float64(failed) / float64(failed+e.passed[k])
}

// suspect is the function that failures with one cause point to. It is empty if none stands out.
func (e *evidence) suspect(failures []*failure) string {
	simplest := slices.MinFunc(failures, func(a, b *failure) int { return cmp.Compare(a.work(), b.work()) })
	isOneCall := !slices.ContainsFunc(failures, func(f *failure) bool { return f.entry() != simplest.entry() })

	// Different calls point to a function that they all reach. One call points to itself,
	// unless its failures all have a line that seldom passes.
	const seldom = 0.25
	k, _ := e.best(failures, func(k clue, count int) bool {
		return k.function != "" && count > 1 && count == len(failures) && (!isOneCall || e.share(k, count) >= seldom)
	})
	if k.function == "" && 2*len(reaching(failures, simplest.entry())) > len(failures) {
		return simplest.entry()
	}
	return k.function
}

// reaching returns the failures whose failed step runs a function.
func reaching(failures []*failure, function string) []*failure {
	return where(failures, func(f *failure) bool {
		return f.entry() == function || slices.Contains(f.clues, clue{function: function})
	})
}

func where(failures []*failure, accept func(*failure) bool) []*failure {
	return slices.DeleteFunc(slices.Clone(failures), func(f *failure) bool { return !accept(f) })
}

// work is how much our own code did in the failed step.
func (f *failure) work() (lines int) {
	for _, k := range f.clues {
		if k.function != "" {
			lines++
		}
	}
	return lines
}

// hasErrorsOf reports whether most of some failures are wrong in a way that one of the cause's own is.
func (c cause) hasErrorsOf(others []*failure) bool {
	count := 0
	for _, other := range others {
		if slices.ContainsFunc(c.failures, func(f *failure) bool { return f.clues[0] == other.clues[0] }) {
			count++
		}
	}
	return 2*count > len(others)
}

// causes takes the failures with the best clue, then does the same with the rest.
// Those that point to the same function, or are wrong in the same ways, are joined.
func (e *evidence) causes(failures []*failure) []cause {
	e.findClues(failures)
	var causes []cause
	for len(failures) > 0 {
		k, taken := e.best(failures, func(clue, int) bool { return true })
		failures = where(failures, func(f *failure) bool { return !slices.Contains(f.clues, k) })

		// A cause that grows may point to another function, and so join a third.
		next := cause{e.suspect(taken), taken}
		for {
			at := slices.IndexFunc(causes, func(c cause) bool {
				return (c.function != "" && c.function == next.function) || c.hasErrorsOf(next.failures)
			})
			if at < 0 {
				break
			}
			joined := slices.Concat(causes[at].failures, next.failures)
			next = cause{e.suspect(joined), joined}
			causes = slices.Delete(causes, at, at+1)
		}
		causes = append(causes, next)
	}
	return causes
}
