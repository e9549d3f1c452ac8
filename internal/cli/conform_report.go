package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/conform"
)

// conformReport is conform's JSON.
type conformReport struct {
	Passed     int                 `json:"passed"`
	Failed     int                 `json:"failed"` // the known failures too
	Mismatches []*conform.Mismatch `json:"mismatches"`

	OK          bool            `json:"ok"`     // whether the exit status is 0
	Groups      []conform.Group `json:"groups"` // of the failures that were not known
	Skipped     int             `json:"skipped"`
	Unsupported map[string]int  `json:"unsupported"` // how many cases were skipped, for each call that the port lacks
	Compared    int             `json:"compared"`    // how many values
	LeftOut     map[string]int  `json:"left_out"`    // in how many steps, for each field
	Known       int             `json:"known_failures"`
	NowPassing  []string        `json:"now_passing"` // although they are listed as known failures

	empty        int // how many cases were skipped with nothing to compare
	hasKnownList bool
}

func newConformReport(judge *conform.Judge, results []conform.Result, known map[string]bool) *conformReport {
	r := &conformReport{
		Mismatches:   []*conform.Mismatch{},
		Groups:       judge.Groups(results, func(c *conform.Case) bool { return !known[c.Name] }),
		Unsupported:  map[string]int{},
		LeftOut:      map[string]int{},
		NowPassing:   []string{},
		hasKnownList: known != nil,
	}
	failed := map[string]bool{}
	for _, result := range results {
		name := result.Case.Name
		switch {
		case result.Unsupported != "":
			r.Skipped++
			r.Unsupported[result.Unsupported]++
		case result.Skipped:
			r.Skipped++
			r.empty++
		case result.Mismatch != nil:
			r.Failed++
			r.Mismatches = append(r.Mismatches, result.Mismatch)
			failed[name] = true
			if known[name] {
				r.Known++
			}
		default:
			r.Passed++
			if known[name] {
				r.NowPassing = append(r.NowPassing, name)
			}
		}
		r.Compared += result.Compared
		for field, steps := range result.LeftOut {
			r.LeftOut[field] += steps
		}
	}
	r.NowPassing = slices.DeleteFunc(r.NowPassing, func(name string) bool { return failed[name] }) // two files may share a name
	r.OK = r.Failed == r.Known && len(r.NowPassing) == 0 && r.Compared > 0
	return r
}

// failureList is a file for --known-failures.
func (r *conformReport) failureList() []byte {
	list := []byte("# The cases that are known to fail. Remove each when it passes.\n")
	for _, mismatch := range r.Mismatches {
		list = append(list, mismatch.Case+"\n"...)
	}
	return list
}

func (t *tool) printConformReport(r *conformReport) {
	for i, group := range r.Groups {
		t.say("Cause %d of %d: %s, %s", i+1, len(r.Groups), counted(len(group.Cases), "case"), heading(group))
		t.printGroup(group)
		t.say("")
	}

	var lacked []string
	for _, call := range commonestFirst(r.Unsupported) {
		lacked = append(lacked, fmt.Sprintf("%s (%d)", call, r.Unsupported[call]))
	}
	if len(lacked) > 0 {
		t.sayWrapped("Cases skipped, since the port lacks ", "  ", strings.Join(lacked, ", "))
	}
	if r.empty > 0 {
		t.say("Cases skipped, since they had nothing to compare: %d", r.empty)
	}
	t.printLeftOut(r.LeftOut)
	if len(r.LeftOut) > 0 && len(r.Groups) > 0 {
		t.say("A fault in what is left out shows later, in code that may be right; report it to locate faults better.")
	}
	for _, name := range r.NowPassing {
		t.say("Now passes, so remove it from the known failures: %s", name)
	}
	if r.hasKnownList {
		t.say("Failures: %d known, %d new", r.Known, r.Failed-r.Known)
	}
	if r.Compared == 0 {
		t.say("Nothing was compared, so the run fails.")
	}
	if r.Skipped > 0 {
		t.say("%d of %d SKIPPED: not tested, and not counted as failed", r.Skipped, r.Skipped+r.Passed+r.Failed)
	}
	t.say("%d passed, %d failed", r.Passed, r.Failed)
}

func heading(g conform.Group) string {
	switch {
	case g.Quirk != nil:
		return "as with " + quirkName(*g.Quirk)
	case g.Shortest.UnknownID:
		return "with an id that cannot be read"
	case g.Advice != "":
		return "likely in an initial value or the glue"
	case g.Function != "":
		return "likely in " + g.Function
	default:
		return "in which no function stands out"
	}
}

func (t *tool) printGroup(g conform.Group) {
	const indent, stepsShown = "           ", 5
	t.say("  FAIL %v", g.Shortest)
	if g.Setup != nil {
		t.say("  setup    %s", g.Setup)
	}
	hidden := max(0, len(g.Steps)-stepsShown)
	if hidden > 0 {
		t.say(`  ...      %s left out; --json has them all, under "groups"`, counted(hidden, "earlier step"))
	}
	for i := hidden; i < len(g.Steps); i++ {
		t.say("  step %-3d %s", i, g.Steps[i])
	}
	if g.Field != g.Shortest.Field {
		t.say("  got      %s %s", g.Field, g.Got)
		t.say("  want     %s %s", g.Field, g.Want)
	}
	if first := g.AfterQuirks; first != nil {
		t.sayWrapped(indent, indent, fmt.Sprintf("The case first differs at step %d, in %s. "+
			"What is wanted here allows for the other quirks that this report names.", first.Step, first.Field))
	}
	if g.Advice != "" {
		t.sayWrapped("  advice   ", indent, g.Advice)
	}
	for _, rule := range g.Rules {
		t.sayWrapped("  retail   ", indent, ruleSentence(rule))
	}
	if g.Quirk != nil {
		t.sayWrapped("  quirk    ", indent, quirkSentence(g))
	}
	others := slices.DeleteFunc(slices.Clone(g.Cases), func(name string) bool { return name == g.Shortest.Case })
	if len(others) > 0 {
		t.sayWrapped("  also     ", indent, firstFew(others, 3))
	}
}

func ruleSentence(rule conform.Rule) string {
	return fmt.Sprintf("%s (%s): %s", rule.Function, cmp.Or(rule.Address, "no address known"), rule.Text)
}

func quirkName(q conform.QuirkFound) string {
	if q.Lacked {
		return "the lack of " + q.Name.String()
	}
	return q.Name.String()
}

func quirkSentence(g conform.Group) string {
	subject := quirkName(*g.Quirk)
	if len(g.OnTopOf) > 0 {
		var others []string
		for _, other := range g.OnTopOf {
			others = append(others, quirkName(other))
		}
		subject += ", on top of " + firstFew(others, 3) + ","
	}
	if g.Quirk.Lacked {
		return subject + " gives exactly these answers. These vectors are ACE's, and need it: " + g.Quirk.Name.Info().Explanation
	}
	return subject + " gives exactly these answers: " + g.Quirk.Name.Info().Explanation
}

// printLeftOut puts the fields that were left out equally often on one line.
func (t *tool) printLeftOut(leftOut map[string]int) {
	fields := commonestFirst(leftOut)
	for len(fields) > 0 {
		steps, end := leftOut[fields[0]], 1
		for end < len(fields) && leftOut[fields[end]] == steps {
			end++
		}
		label := fmt.Sprintf("Left out of %s, so not compared: ", counted(steps, "step"))
		t.sayWrapped(label, "  ", strings.Join(fields[:end], ", "))
		fields = fields[end:]
	}
}

func commonestFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

func firstFew(names []string, limit int) string {
	if len(names) <= limit {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:limit], ", "), len(names)-limit)
}

// sayWrapped prints a label and then words, on as many lines as they need.
func (t *tool) sayWrapped(label, indent, words string) {
	const width = 100
	line := label
	for i, word := range strings.Fields(words) {
		switch {
		case i == 0:
			line += word
		case len(line)+1+len(word) > width:
			t.say("%s", line)
			line = indent + word
		default:
			line += " " + word
		}
	}
	t.say("%s", line)
}
