package cli

import (
	"github.com/acmotion/motionlab/internal/analysis/tables"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
)

// tableName is a line of the JSON of "table --tables".
type tableName struct {
	ID    table.ID `json:"id"`
	Whose string   `json:"whose,omitempty"`
}

func nameOf(id table.ID) tableName {
	return tableName{ID: id, Whose: tables.Whose(id)}
}

// tableReport is table's JSON.
type tableReport struct {
	tableName
	FromGameFile bool         `json:"game_file"`
	Note         string       `json:"note,omitempty"`
	Checks       []tableCheck `json:"checks,omitempty"`
	Entries      []tableEntry `json:"entries"`
}

type tableCheck struct {
	Name      string `json:"name"`
	Published string `json:"published"`
	Found     string `json:"found"`
	Agrees    bool   `json:"agrees"`
}

// tableEntry leaves out a style or a source that stands for any.
type tableEntry struct {
	Part  string         `json:"part"`
	Style motion.Command `json:"style,omitzero"`
	From  motion.Command `json:"from,omitzero"`
	To    motion.Command `json:"to"`

	*tables.Figures                 // nil if only the built-in table has the entry
	Credit          []string        `json:"credit,omitempty"` // only in the built-in table
	Differs         bool            `json:"differs,omitempty"`
	BuiltIn         *tables.Figures `json:"built_in,omitempty"`
}

func newTableReport(loaded *task.LoadedTable, rows []tables.Row) tableReport {
	r := tableReport{tableName: nameOf(loaded.Table.ID()), Entries: []tableEntry{}}
	if !loaded.Table.IsBuiltIn() {
		r.FromGameFile = true
		r.Note = untried
	}
	for _, c := range loaded.Checks {
		check := tableCheck{Name: c.Name, Published: c.Published, Found: c.Found, Agrees: c.Agrees()}
		r.Checks = append(r.Checks, check)
	}
	for _, row := range rows {
		entry := tableEntry{
			Part:    row.Key.Part.String(),
			Style:   row.Key.Style,
			From:    row.Key.From,
			To:      row.Key.To,
			Figures: row.Ours,
			Differs: row.Differs,
			BuiltIn: row.BuiltIn,
		}
		if loaded.Table.IsBuiltIn() {
			entry.Credit = table.HumanCredit(row.Key)
		}
		r.Entries = append(r.Entries, entry)
	}
	return r
}
