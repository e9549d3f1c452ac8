package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/acmotion/motionlab/internal/analysis/tables"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/table"
)

const untried = "No real game file has been tried with this reader yet, so please report anything that looks wrong."

func (t *tool) printTableHeading(loaded *task.LoadedTable) {
	id := loaded.Table.ID()
	name := id.String()
	whose := tables.Whose(id)
	if whose != "" {
		name += " (" + whose + ")"
	}

	if loaded.Table.IsBuiltIn() {
		t.say("The built-in stand-in for table %s. --game-file gives the real one.", name)
		t.say("Each clip is FRAMES@RATE/RIGHT,FORWARD, and is quoted (Q), fitted (F) or estimated (E).")
		t.say("An entry has the mark of its least certain figure. After # come the projects that it rests on.")
	} else {
		t.say("Table %s of the game file.", name)
		t.say(untried)
	}
	t.say("")

	if len(loaded.Checks) > 0 {
		t.printChecks(loaded.Checks)
		t.say("")
	}
}

func (t *tool) printChecks(checks []task.TableCheck) {
	lines := [][]string{{"", "published", "this file"}}
	for _, check := range checks {
		found := check.Found
		if !check.Agrees() {
			found += " (differs)"
		}
		lines = append(lines, []string{check.Name, check.Published, found})
	}
	t.printColumns(lines)
}

// printRows ends each line of the built-in table with the projects that its figures come from.
func (t *tool) printRows(rows []tables.Row, isBuiltIn bool) {
	lines := [][]string{{"entry", "seconds", "metres", "degrees", "m/s", "source", "clips"}}
	for _, row := range rows {
		cells := cellsOf(row.Key.String(), row.Key.Part, row.Ours)
		if credit := table.HumanCredit(row.Key); isBuiltIn && len(credit) > 0 {
			cells[len(cells)-1] += "  # " + strings.Join(credit, ", ")
		}
		lines = append(lines, cells)
		if row.Differs {
			lines = append(lines, cellsOf("  but built in", row.Key.Part, row.BuiltIn))
		}
	}
	t.printColumns(lines)
}

// cellsOf leaves blank what does not apply: a link has no steady speed, and a modifier has nothing else.
func cellsOf(label string, part table.Part, f *tables.Figures) []string {
	if f == nil {
		return []string{label, "", "", "", "", "", "none"}
	}
	var seconds, metres, degrees, speed string
	if part != table.ModifierPart {
		seconds = fmt.Sprintf("%7.3f", f.Seconds)
		metres = fmt.Sprintf("%6.3f", f.Metres)
	}
	if f.Degrees != 0 {
		degrees = fmt.Sprintf("%7.1f", f.Degrees)
	}
	if part != table.LinkPart {
		speed = fmt.Sprintf("%.3f", f.MetresPerSecond)
	}
	return []string{label, seconds, metres, degrees, speed, string(f.Basis), f.Clips}
}

func (t *tool) printTotals(rows []tables.Row, isCompared bool) {
	counts := map[table.Part]int{}
	differences := 0
	for _, row := range rows {
		if row.Ours != nil {
			counts[row.Key.Part]++
		}
		if row.Differs {
			differences++
		}
	}
	t.say("")
	t.say("Cycles: %d. Links: %d. Modifiers: %d.",
		counts[table.CyclePart], counts[table.LinkPart], counts[table.ModifierPart])
	if isCompared {
		t.say("Differences from the built-in table: %d.", differences)
	}
}

// printColumns lines up the cells of some lines. Main reports a failed write.
func (t *tool) printColumns(lines [][]string) {
	const gap = 2
	columns := tabwriter.NewWriter(t.out, 0, 0, gap, ' ', 0)
	for _, cells := range lines {
		_, _ = fmt.Fprintln(columns, strings.Join(cells, "\t"))
	}
	_ = columns.Flush()
}
