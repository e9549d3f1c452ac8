package model

import (
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
)

// mostRows is how many lines of a tree are ever drawn.
const mostRows = 150

// CallTree is the calls of one tick, a line to each.
type CallTree struct {
	Rows    []CallRow
	Omitted string // says how many more there are, if there are any
}

// CallRow is a call, a question, a check or a note.
type CallRow struct {
	Kind       motion.CallKind
	Depth      int
	Label      string
	Term       string
	Result     string
	ResultTerm string // set if the result is a refusal
}

func (b *Builder) callTree(calls []*motion.Call) CallTree {
	all := report.Rows(calls)
	// A failed check is what the reader is looking for, so the tree goes on that far.
	failed := slices.IndexFunc(firstOf(all, mostRows), func(row report.Row) bool { return row.Kind == motion.KindFailed })
	shown := firstOf(all, max(b.rowLimit(), failed+1))
	tree := CallTree{Omitted: b.omitted(len(all) - len(shown))}
	for _, row := range shown {
		line := CallRow{Kind: row.Kind, Depth: row.Depth(), Label: row.Label(), Term: row.Name, Result: row.Result}
		if row.Name == "flags" {
			line.Term = row.Detail
		}
		if row.Code != motion.OK {
			line.ResultTerm = row.Code.String()
		}
		if row.Result == motion.NotModelled {
			line.ResultTerm = motion.NotModelled
		}
		tree.Rows = append(tree.Rows, line)
	}
	return tree
}

// rowLimit is how many lines of a tree are drawn. While the clock runs,
// trees change too often to be scrolled through, so that is only what fits in view.
func (b *Builder) rowLimit() int {
	const inTallTab, inShortTab = 50, 20
	switch {
	case !b.work.Deck.Running():
		return mostRows
	case b.work.Layout.TallTab():
		return inTallTab
	default:
		return inShortTab
	}
}

func (b *Builder) omitted(lines int) string {
	if lines == 0 {
		return ""
	}
	more := "and " + report.Count(lines, "more line")
	if b.work.Deck.Running() {
		return more + "; pause to see them"
	}
	return more + "; motionlab explain prints them all"
}
