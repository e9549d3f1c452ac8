package model

import (
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
)

// CallTree is the calls of one tick, a line to each.
type CallTree struct {
	Rows    []CallRow
	Omitted int // how many more there are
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
	shown := firstOf(all, b.rowLimit())
	tree := CallTree{Omitted: len(all) - len(shown)}
	for _, row := range shown {
		line := CallRow{Kind: row.Kind, Depth: row.Depth(), Label: row.Label(), Term: row.Name, Result: row.Result}
		if row.Name == "flags" {
			line.Term = row.Detail
		}
		if row.Code != motion.OK {
			line.ResultTerm = row.Code.String()
		}
		tree.Rows = append(tree.Rows, line)
	}
	return tree
}

// rowLimit is how many lines of a long list are drawn.
func (b *Builder) rowLimit() int {
	return 400
}
