package report

import (
	"strings"
	"unicode/utf8"

	"github.com/acmotion/motionlab/motion"
)

const (
	resultColumn = 64 // where a tree's results start, in characters
	indentWidth  = 2  // of one level, in characters
)

// Row is one line of a call tree.
type Row struct {
	*motion.Call
	branches string // the box-drawing characters before it
}

// Depth is 0 for a root.
func (r Row) Depth() int {
	return utf8.RuneCountInString(r.branches) / indentWidth
}

// Label is the row's name with its arguments or its text.
func (r Row) Label() string {
	switch {
	case r.Kind == motion.KindBranch:
		return r.Name + "?"
	case r.Detail == "":
		return r.Name
	case r.Kind == motion.KindCall:
		return r.Name + "(" + r.Detail + ")"
	default:
		return r.Name + ": " + r.Detail
	}
}

// Rows flattens a call tree.
func Rows(roots []*motion.Call) []Row {
	var rows []Row
	for _, root := range roots {
		rows = append(rows, Row{Call: root})
		rows = appendRows(rows, root.Calls, "")
	}
	return rows
}

func appendRows(rows []Row, calls []*motion.Call, indent string) []Row {
	for i, call := range calls {
		branch, below := "├ ", "│ "
		if i == len(calls)-1 {
			branch, below = "└ ", "  "
		}
		rows = append(rows, Row{Call: call, branches: indent + branch})
		rows = appendRows(rows, call.Calls, indent+below)
	}
	return rows
}

// Tree draws a call tree, with the results in a column.
func Tree(calls []*motion.Call) string {
	var text strings.Builder
	for _, row := range Rows(calls) {
		line := row.branches + row.Label()
		if row.Result != "" {
			padding := max(resultColumn-utf8.RuneCountInString(line), 2)
			line += strings.Repeat(" ", padding) + row.Result
		}
		if row.Code != motion.OK && !row.NotModelled { // a gap has a line of its own, which says why
			line += " " + row.Code.Meaning()
		}
		text.WriteString(line + "\n")
	}
	return text.String()
}
