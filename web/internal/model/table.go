package model

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/analysis/tables"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/notice"
)

// TableMenu says which motion table is in use, chooses another, and lists its entries.
type TableMenu struct {
	Status    string
	IsBuiltIn bool

	FileName string // empty if there is no game file
	IDs      []table.ID
	Playing  table.ID // 0 unless the run plays one of the file's tables
	Checks   []task.TableCheck
	Warnings []string

	Browser TableBrowser
}

// TableBrowser lists a table's entries. They are many, so they are made only when drawn.
type TableBrowser struct {
	Table  *table.Table
	Filter layout.TableFilter
}

func (b *Builder) tableMenu() TableMenu {
	file := b.work.GameFile
	listed := b.work.Tables.Listed()
	menu := TableMenu{
		IsBuiltIn: listed.IsBuiltIn(),
		FileName:  file.Name,
		IDs:       file.IDs,
		Checks:    file.Checks,
		Browser:   TableBrowser{Table: listed, Filter: b.work.Layout.TableFilter()},
	}
	name := files.DescribeTable(listed.ID())
	switch {
	case listed.IsBuiltIn():
		menu.Status = "This run plays the built-in table, a stand-in for the game's. Most of its lengths are estimates."
	case listed.IsExcerpt():
		menu.Status = "This run carries the entries that it used from " + name + ". The built-in table answers the rest."
	default:
		menu.Status = "This run plays " + name + " from your game file. A link carries the entries that it uses."
		menu.Playing = listed.ID()
		menu.Warnings = file.Warnings(listed.ID())
	}
	return menu
}

// tableSummary names the open run's table. It is empty for the built-in one.
func (b *Builder) tableSummary() string {
	listed := b.work.Tables.Listed()
	switch {
	case listed.IsBuiltIn():
		return ""
	case listed.ID() != table.HumanID:
		return "table " + listed.ID().String()
	case listed.IsExcerpt():
		return "carried table"
	default:
		return "game file's table"
	}
}

// takeOverWarning says where the built-in table has taken over from the one that the run carries, if it has.
func (b *Builder) takeOverWarning() string {
	use, ok := b.work.Deck.Tape().Usage.FirstBuiltIn()
	if !ok || use.Tick > b.work.Deck.Tick() {
		return ""
	}
	return notice.Sentence(report.BuiltInTakesOver(use))
}

// TableRow is one entry.
type TableRow struct {
	Stance, Name    string
	Seconds, Metres string
	Clips           string
	Basis           table.Basis
	Credit          string // the projects that a built-in entry rests on
	BuiltIn         string // the built-in figures, where they differ
}

// IsComparable reports whether the table is one for which the built-in table stands in.
func (t TableBrowser) IsComparable() bool { return tables.IsCompared(t.Table) }

// Rows lists the first entries that pass the filter, stance by stance, with how many pass it in all.
func (t TableBrowser) Rows() (rows []TableRow, count int) {
	all := tables.Rows(t.Table)
	stances := t.Table.Styles()
	placeOf := func(row tables.Row) int { return slices.Index(stances, row.Key.Style) }
	sort.SliceStable(all, func(i, j int) bool { return placeOf(all[i]) < placeOf(all[j]) })
	for _, row := range all {
		if !t.passes(row) {
			continue
		}
		count++
		if count <= t.Filter.Limit() {
			rows = append(rows, t.row(row))
		}
	}
	return rows, count
}

func (t TableBrowser) passes(row tables.Row) bool {
	stance := t.Filter.Stance
	if t.Table.HasStyle(stance) && row.Key.Style != stance {
		return false
	}
	if t.Filter.OnlyDiffering && t.IsComparable() && !row.Differs {
		return false
	}
	return matches(row.Key.String(), t.Filter.Query)
}

func (t TableBrowser) row(row tables.Row) TableRow {
	shown := TableRow{Stance: "any", Name: entryName(row.Key), Clips: "not in the file"}
	if row.Key.Style != table.Anything {
		shown.Stance = row.Key.Style.String()
	}
	if ours := row.Ours; ours != nil {
		shown.Seconds = fmt.Sprintf("%.3f", ours.Seconds)
		shown.Metres = fmt.Sprintf("%.3f", ours.Metres)
		shown.Clips = ours.Clips
		shown.Basis = ours.Basis
	}
	if t.Table.IsBuiltIn() {
		shown.Credit = strings.Join(table.HumanCredit(row.Key), ", ")
	}
	if row.Differs {
		shown.BuiltIn = "built-in: none"
	}
	if theirs := row.BuiltIn; theirs != nil && row.Differs {
		shown.BuiltIn = fmt.Sprintf("built-in: %.3f s, %.3f m, %s", theirs.Seconds, theirs.Metres, theirs.Clips)
	}
	return shown
}

func entryName(key table.Key) string {
	switch {
	case key.Part != table.LinkPart:
		return key.To.String() + " " + key.Part.String()
	case key.From == motion.NoCommand:
		return "any → " + key.To.String()
	default:
		return key.From.String() + " → " + key.To.String()
	}
}
