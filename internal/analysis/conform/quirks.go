package conform

import (
	"cmp"
	"slices"

	"github.com/acmotion/motionlab/motion"
)

// A change is a set of quirks in which a port differs from the rules that made the vectors. It has those that the
// rules lack, and lacks those that they have, so the port's own rules are base ^ change.

func only(q motion.Quirk) motion.Rules { return motion.Retail.With(q) }

// departure is where some steps first differ from our own code's under the rules. It is nil if they never do.
func (j *Judge) departure(c *Case, steps []observation, rules motion.Rules) *difference {
	comparer := comparer{Judge: j, c: c}
	for i, ours := range c.play(rules, nil) {
		if found := comparer.step(i, steps[i], ours); found != nil {
			return found
		}
	}
	return nil
}

// gives reports whether our own code gives exactly the port's answer under the rules.
func (j *Judge) gives(r *Result, rules motion.Rules) bool {
	return j.departure(r.Case, r.answer.steps, rules) == nil
}

// agreement counts, for each result, the steps before the port departs from our own code under the rules.
func (j *Judge) agreement(results []*Result, rules motion.Rules) (steps []int, total int) {
	for _, r := range results {
		count := len(r.answer.steps)
		if found := j.departure(r.Case, r.answer.steps, rules); found != nil {
			count = found.step
		}
		steps = append(steps, count)
		total += count
	}
	return steps, total
}

// baseRules are those that made the vectors: retail's, unless more cases pass under ACE's.
func (j *Judge) baseRules(results []*Result) motion.Rules {
	failures := func(rules motion.Rules) (count int) {
		for _, r := range results {
			if j.departure(r.Case, r.Case.wants, rules) != nil {
				count++
			}
		}
		return count
	}
	if underRetail := failures(motion.Retail); underRetail > 0 && failures(motion.ACE) < underRetail {
		return motion.ACE
	}
	return motion.Retail
}

// findChange looks for the quirks that bring our own code closest to the port, over all its answers.
// It keeps none that any answer contradicts.
func (j *Judge) findChange(results []*Result, base motion.Rules) motion.Rules {
	rules := base
	steps, total := j.agreement(results, rules)
	for improved := true; improved; {
		improved = false
		for _, q := range j.promising(results, steps, rules) {
			if newSteps, newTotal := j.agreement(results, rules^only(q)); newTotal > total {
				rules ^= only(q)
				steps, total, improved = newSteps, newTotal, true
			}
		}
	}

	change := rules ^ base
	for _, q := range change.Quirks() {
		without, _ := j.agreement(results, rules^only(q))
		for i := range results {
			if without[i] > steps[i] {
				change = change.Without(q)
			}
		}
	}
	return change
}

// promising lists the quirks that help with the answers that the rules do not give yet, the most helpful first.
func (j *Judge) promising(results []*Result, steps []int, rules motion.Rules) []motion.Quirk {
	var open []*Result
	before := 0
	for i, r := range results {
		if steps[i] < len(r.answer.steps) {
			open = append(open, r)
			before += steps[i]
		}
	}

	var quirks []motion.Quirk
	totals := map[motion.Quirk]int{}
	for _, q := range motion.AllQuirks() {
		_, totals[q] = j.agreement(open, rules^only(q))
		if totals[q] > before {
			quirks = append(quirks, q)
		}
	}
	slices.SortStableFunc(quirks, func(a, b motion.Quirk) int { return cmp.Compare(totals[b], totals[a]) })
	return quirks
}

// needed drops from a change the quirks without which our own code still gives the port's answer.
func (j *Judge) needed(r *Result, base, change motion.Rules) motion.Rules {
	for _, q := range change.Quirks() {
		if j.gives(r, base^change.Without(q)) {
			change = change.Without(q)
		}
	}
	return change
}
