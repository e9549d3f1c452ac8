// Package listing lays out a motion table for people to read, and finds where the
// built-in table differs from the game's. The command line and the page share it.
package listing

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion/table"
)

// Row is a cycle, a link or a modifier.
type Row struct {
	Key     table.Key
	Ours    *Figures // nil if only the built-in table has the entry
	BuiltIn *Figures // nil if the built-in table lacks it, or the listed table is not compared
	Differs bool     // only one of the two has it, or they disagree by more than rounding
}

// IsCompared reports whether a table's rows have the built-in figures beside their own.
// That is so for the whole human table of a game file.
func IsCompared(t *table.Table) bool {
	return t.ID() == table.HumanID && !t.IsBuiltIn() && !t.IsExcerpt()
}

// Rows lists a table's cycles, links and modifiers, in order of key. Of an excerpt it lists what that carries.
func Rows(t *table.Table) []Row {
	keys := t.Keys()
	isCompared := IsCompared(t)
	if isCompared {
		keys = append(keys, table.Human().Keys()...)
		slices.SortFunc(keys, table.Key.Compare)
		keys = slices.Compact(keys)
	}

	var rows []Row
	for _, key := range keys {
		ours := t.Find(key)
		row := Row{Key: key, Ours: figuresOf(key, ours)}
		if isCompared {
			builtIn := table.Human().Find(key)
			row.BuiltIn = figuresOf(key, builtIn)
			row.Differs = !sameEntry(ours.Entry, builtIn.Entry)
		}
		if row.Ours != nil || row.BuiltIn != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

// Differences is plain text of the rows that differ, to send to the project as corrections.
// Each line is the game file's entry, with the built-in one as its comment.
func Differences(rows []Row) string {
	var out strings.Builder
	for _, row := range rows {
		if row.Differs {
			fmt.Fprintf(&out, "%v %s # built-in: %s\n", row.Key, clipsOrNone(row.Ours), clipsOrNone(row.BuiltIn))
		}
	}
	return out.String()
}

func clipsOrNone(f *Figures) string {
	if f == nil {
		return "none"
	}
	return f.Clips
}
