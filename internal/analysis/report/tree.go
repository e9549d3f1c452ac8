package report

import (
	"strings"
	"unicode/utf8"

	"github.com/acmotion/motionlab/motion"
)

// Row is one line of a call tree.
type Row struct {
	*motion.Call
	Branches string // the lines that lead to it
}

// Depth is 0 for a root.
func (r Row) Depth() int { return utf8.RuneCountInString(r.Branches) / 2 }

// Label is the row's name with its arguments or its text.
func (r Row) Label() string {
	switch {
	case r.Kind == motion.KindBranch:
		return r.Name + "?"
	case r.Detail == "":
		return r.Name
	case r.Kind == motion.KindCall:
		return r.Name + "(" + r.Detail + ")"
	}
	return r.Name + ": " + r.Detail
}

// Rows flattens a call tree.
func Rows(calls []*motion.Call) (rows []Row) {
	var walk func(calls []*motion.Call, indent string)
	walk = func(calls []*motion.Call, indent string) {
		for i, call := range calls {
			branch, below := "├ ", "│ "
			if i == len(calls)-1 {
				branch, below = "└ ", "  "
			}
			rows = append(rows, Row{call, indent + branch})
			walk(call.Calls, indent+below)
		}
	}
	for _, root := range calls {
		rows = append(rows, Row{Call: root})
		walk(root.Calls, "")
	}
	return rows
}

// Tree draws a call tree, with the results in a column.
func Tree(calls []*motion.Call) string {
	const column = 64
	var text strings.Builder
	for _, row := range Rows(calls) {
		line := row.Branches + row.Label()
		if row.Result != "" {
			line += strings.Repeat(" ", max(column-utf8.RuneCountInString(line), 2)) + row.Result
		}
		if row.Code != motion.OK {
			line += " " + row.Code.Meaning()
		}
		text.WriteString(line + "\n")
	}
	return text.String()
}
