package view

import (
	"fmt"
	"strconv"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/web/internal/app"
	"github.com/acmotion/motionlab/web/internal/ui"
)

type diffKey struct {
	first *compare.Difference
	name  string
}

func (v *View) diff() *ui.Node {
	against := func(rules motion.Rules) *ui.Node {
		return button("against-"+rules.String(), "Compare with "+rules.String(), func() { v.CompareWith(&rules) })
	}
	return ui.El("div.stack",
		when(v.Log.Trace != nil, v.diagnosis),
		when(v.Rival.Ghost != nil, v.differences),
		when(v.Log.Trace == nil && v.Rival.Ghost == nil, func() *ui.Node {
			return ui.El("div.stack",
				ui.Say("p.muted", "Run other rules on the same input, as a ghost. Or drop your own client's trace on the page, to learn which rule it breaks."),
				ui.El("div.row", against(motion.ACE), against(motion.Acdream)))
		}),
		when(len(v.Rival.Findings) > 0, v.findings))
}

func (v *View) diagnosis() *ui.Node {
	l := &v.Log
	box := ui.El("div.stack", ui.El("div.row", ui.Say("h3.grow.cut", "Your client: "+l.Name+either(l.Live, " (receiving)", "")),
		iconButton("close-trace", "×", "Close the trace", func() { v.Log = app.Log{} }))).With("id", "diagnosis")
	if l.Report == nil {
		if l.Fault != nil && !l.Live {
			return box.Add(ui.Say("p.bad", l.Fault.Error()))
		}
		return box.Add(ui.Say("p.muted", "Waiting for lines to compare…"))
	}
	for i, line := range report.Diagnosis(l.Report) {
		box.Add(ui.Say(either(i == 0, "p.verdict", "p"), line))
	}
	return box.Add(
		when(!l.HasGhost(), func() *ui.Node { return ui.Say("p.muted", "The trace has no positions, so there is no ghost.") }),
		when(l.Report.Mismatch != nil, func() *ui.Node {
			return ui.El("div.row", button("to-mismatch", "Go to the first difference", func() { v.Deck.Seek(l.Report.Tick) }))
		}))
}

func (v *View) differences() *ui.Node {
	r, ours := &v.Rival, v.Scenario().Rules.String()
	tools := ui.El("div.row",
		when(len(r.Differences) > 0 && r.Link == nil, func() *ui.Node {
			return button("shrink", "Shrink", v.Shrink).With("title", "Cut the run down to the fewest events that still diverge")
		}),
		button("explore", "Explore", v.Explore).With("title", "Search random input for every kind of divergence"),
		button("stop-comparing", "Stop comparing", func() { v.CompareWith(nil) }))
	if len(r.Differences) == 0 {
		return ui.El("div.stack", ui.Say("p", either(r.Behind, "Comparing…", "No difference so far between "+ours+" and "+r.Name+".")), tools)
	}
	first := r.Differences[0]
	summary := ui.El("div.stack",
		ui.El("p.verdict", ui.Text("First difference: "), linkButton("to-difference", report.Moment(first.Tick), func() { v.goToDifference(first) })),
		ui.El("p", ui.Say("code", first.Field), ui.Text(fmt.Sprintf(" is %v in %s, and ", first.A, ours)), ui.Say("span.ghost", fmt.Sprintf("%v in %s", first.B, r.Name)), ui.Text(".")),
		ui.El("p", ui.Text("Cause: "), ui.Say("b", report.Cause(first)), ui.Text("."))).With("id", "first-difference")
	for _, q := range first.Quirks {
		summary.Add(ui.Say("p.muted", q.Info().Explanation))
	}
	trees := v.diffTrees.Get(diffKey{first, r.Name}, func() *ui.Node {
		return ui.El("div.stack", ui.Say("h3", "Calls in "+ours), callTree(r.Calls[0]), ui.Say("h3.ghost", "Calls in "+r.Name), callTree(r.Calls[1]))
	})
	later := whole(ui.El("div.results", when(len(r.Differences) > 1, func() *ui.Node { return ui.Say("h3", "Later differences") })))
	for i, d := range r.Differences[1:] {
		text := fmt.Sprintf("tick %d: %s is %s against %s · %s", d.Tick, d.Field, shown(d.A, 3), shown(d.B, 3), report.Cause(d))
		if !v.Deck.Running() { // the count would change in every frame
			text += " · " + report.Count(d.Ticks, "tick")
		}
		later.Add(button("later-"+strconv.Itoa(i), text+either(d.Harmless, " · no visible effect", ""), func() { v.goToDifference(d) }).Class(true, "entry"))
	}
	return ui.El("div.stack", summary, tools, later, trees)
}

func (v *View) goToDifference(d *compare.Difference) {
	v.Deck.Seek(d.Tick)
	v.Role = d.Role()
}

func (v *View) findings() *ui.Node {
	list := whole(ui.El("div.results.findings", ui.Say("h3", "Found by exploring")))
	for _, f := range v.Rival.Findings {
		text := fmt.Sprintf("%v: %s, after %s", f.Quirk, f.Field, report.Count(len(f.Scenario.Events), "event"))
		list.Add(term(button("finding-"+f.Quirk.String(), text, func() { v.OpenFinding(f) }).Class(true, "entry"), f.Quirk.String()))
	}
	return list
}
