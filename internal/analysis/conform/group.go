package conform

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/acmotion/motionlab/motion"
)

// Group is the failures that seem to have one cause.
type Group struct {
	Cases []string `json:"cases"`

	// Shortest is where the shortest of them goes wrong, and the rest of this block is about that case.
	Shortest    *Mismatch         `json:"shortest"`
	Setup       json.RawMessage   `json:"setup,omitempty"`
	Steps       []json.RawMessage `json:"steps"` // up to the one that goes wrong
	Field       string            `json:"field"` // the whole field, where Shortest may name one item of it
	Got         string            `json:"got"`
	Want        string            `json:"want"`
	AfterQuirks *Mismatch         `json:"after_quirks,omitempty"` // an earlier one, from quirks for which Want allows

	Function string `json:"function,omitempty"` // to suspect, if one stands out. The shortest case reaches it
	Advice   string `json:"advice,omitempty"`   // if the fault seems to be in no function
	Rules    []Rule `json:"rules"`              // that of Function, and then that of the step's call if it is another

	Quirk   *QuirkFound  `json:"quirk,omitempty"` // with OnTopOf, it gives exactly the port's answers to all the Cases
	OnTopOf []QuirkFound `json:"on_top_of,omitempty"`
}

// QuirkFound is a quirk that a port has, or else one that it lacks while the vectors have it.
type QuirkFound struct {
	Name   motion.Quirk `json:"name"`
	Lacked bool         `json:"lacked,omitempty"`
}

// failure is a failed case on its way into a group.
type failure struct {
	*Result
	at     *difference  // the one that its group is about
	quirks motion.Rules // the change that gives exactly the port's answer, if one does
	clues  []clue       // the kind of error, and then those of its step
}

// Groups sorts failures by cause, the commonest first. All the results are evidence,
// but only the failures that include accepts are listed.
func (j *Judge) Groups(results []Result, include func(*Case) bool) []Group {
	groups := []Group{}
	for _, s := range suites {
		var answered, failed []*Result
		for i := range results {
			r := &results[i]
			if r.Case.suite != s || r.Skipped {
				continue
			}
			answered = append(answered, r)
			if r.Mismatch != nil && include(r.Case) {
				failed = append(failed, r)
			}
		}
		if len(failed) > 0 {
			groups = append(groups, j.groupsOfSuite(answered, failed)...)
		}
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Compare(len(b.Cases), len(a.Cases)) })
	return groups
}

func (j *Judge) groupsOfSuite(answered, failed []*Result) []Group {
	base := j.baseRules(answered)
	change := j.findChange(answered, base)

	var explained, unexplained []*failure
	var named motion.Rules
	for _, r := range failed {
		f := &failure{Result: r, at: r.first}
		if j.gives(r, base^change) {
			f.quirks = j.needed(r, base, change)
			named |= f.quirks
		}
		if f.quirks != 0 {
			explained = append(explained, f)
		} else {
			unexplained = append(unexplained, f)
		}
	}

	groups, unexplained := j.glueGroups(answered, unexplained)

	// Allow only for the quirks that the report names. Any other explains no whole case, and may be chance.
	for _, f := range unexplained {
		if beyondQuirks := j.departure(f.Case, f.answer.steps, base^named); named != 0 && beyondQuirks != nil {
			f.at = beyondQuirks
		}
	}
	if len(explained) > 0 {
		groups = append(groups, j.quirkGroups(explained, j.gatherEvidence(answered, base), base)...)
	}
	if len(unexplained) > 0 {
		evidence := j.gatherEvidence(answered, base^named)
		for _, c := range evidence.causes(unexplained) {
			g := describe(c)
			j.nameQuirkOf(&g, c.failures, base, named)
			groups = append(groups, g)
		}
	}
	return groups
}

// quirkGroups has a group for each quirk. A case that needs several goes with the rarest,
// so that a quirk which shows in every case does not hide the others.
func (j *Judge) quirkGroups(failures []*failure, e *evidence, base motion.Rules) []Group {
	counts := map[motion.Quirk]int{}
	for _, f := range failures {
		for _, q := range f.quirks.Quirks() {
			counts[q]++
		}
	}
	members := map[motion.Quirk][]*failure{}
	others := map[motion.Quirk]motion.Rules{}
	for _, f := range failures {
		q := slices.MinFunc(f.quirks.Quirks(), func(a, b motion.Quirk) int { return cmp.Compare(counts[a], counts[b]) })
		rest := f.quirks.Without(q)
		if found := j.departure(f.Case, f.answer.steps, base^rest); found != nil && rest != 0 {
			f.at = found
		}
		members[q] = append(members[q], f)
		others[q] |= rest
	}

	var groups []Group
	for _, q := range motion.AllQuirks() {
		if len(members[q]) > 0 {
			e.findClues(members[q])
			function := cmp.Or(shortest(members[q]).whereItActs(q, base), e.suspect(members[q]))
			g := describe(cause{function: function, failures: members[q]})
			g.setQuirk(q, others[q], base)
			groups = append(groups, g)
		}
	}
	return groups
}

// nameQuirkOf names a quirk that gives the answers to one group's cases, although not to all the others.
func (j *Judge) nameQuirkOf(g *Group, failures []*failure, base, change motion.Rules) {
	for _, q := range motion.AllQuirks() {
		misses := func(f *failure) bool {
			return !j.gives(f.Result, base^change.With(q)) || j.gives(f.Result, base^change)
		}
		if !slices.ContainsFunc(failures, misses) {
			g.setQuirk(q, change, base)
			return
		}
	}
}

func (g *Group) setQuirk(q motion.Quirk, others, base motion.Rules) {
	g.Quirk = &QuirkFound{Name: q, Lacked: base.Has(q)}
	for _, other := range others.Quirks() {
		g.OnTopOf = append(g.OnTopOf, QuirkFound{Name: other, Lacked: base.Has(other)})
	}
}

// isAfterQuirks reports whether another difference, which quirks explain, comes before the one at issue.
func (f *failure) isAfterQuirks() bool {
	return f.at.step != f.first.step || f.at.field.name != f.first.field.name || f.at.path != f.first.path
}

// shortest prefers a case that shows this cause alone.
func shortest(failures []*failure) *failure {
	alone := where(failures, func(f *failure) bool { return !f.isAfterQuirks() })
	if len(alone) > 0 {
		failures = alone
	}
	return slices.MinFunc(failures, func(a, b *failure) int {
		return cmp.Or(cmp.Compare(len(a.Case.wants), len(b.Case.wants)), cmp.Compare(a.at.step, b.at.step))
	})
}

// describe shows a cause by a case that reaches its function. If there is none, it names no function.
func describe(c cause) Group {
	examples := reaching(c.failures, c.function)
	if len(examples) == 0 {
		c.function, examples = "", c.failures
	}
	example := shortest(examples)
	g := groupOf(c.failures, example)
	g.Function = c.function
	for _, name := range slices.Compact([]string{cmp.Or(c.function, example.entry()), example.entry()}) {
		g.Rules = append(g.Rules, example.Case.suite.rule(name))
	}
	return g
}

func groupOf(failures []*failure, example *failure) Group {
	g := Group{Rules: []Rule{}}
	at := example.first
	if example.isAfterQuirks() {
		g.AfterQuirks = at.mismatch(example.Case, true)
		at = example.at
	}
	g.Shortest = at.mismatch(example.Case, true)
	g.Setup, g.Steps = example.Case.story(at.step)
	g.Field = at.field.name
	g.Got = at.field.show(at.field.got, true)
	g.Want = at.field.show(at.field.want, true)

	for _, f := range failures {
		g.Cases = append(g.Cases, f.Case.Name)
	}
	return g
}
