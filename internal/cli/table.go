package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/tables"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
)

// tableOptions are the flags of the table command.
type tableOptions struct {
	id, stance, name string
	onlyDifferences  bool
	listsTables      bool
}

func (t *tool) table() *cobra.Command {
	var options tableOptions
	c := t.withJSON(&cobra.Command{
		Use:   "table",
		Short: "List a motion table's cycles, links and modifiers",
		Long: "List a motion table's cycles, links and modifiers, with their figures at speed 1.\n" +
			"With --game-file, list that file's table, and show where the built-in one differs.",
		Args: cobra.NoArgs,
		Example: "  motionlab table --stance Magic --name PowerUp\n" +
			"  motionlab table --game-file client_portal.dat --differences\n" +
			"  motionlab table --game-file client_portal.dat --id 0x09000008",
	})
	flags := c.Flags()
	flags.StringVar(&options.id, "id", table.HumanID.String(), "which of the game file's tables")
	flags.StringVar(&options.stance, "stance", "", "only the entries that serve in this stance")
	flags.StringVar(&options.name, "name", "", "only the entries from or to a motion with this in its name")
	flags.BoolVar(&options.onlyDifferences, "differences", false,
		"only where the built-in table differs from the game file's, as corrections to send")
	flags.BoolVar(&options.listsTables, "tables", false, "list the game file's tables instead")
	for _, other := range []string{"id", "stance", "name", "differences"} {
		c.MarkFlagsMutuallyExclusive("tables", other)
	}

	c.RunE = func(*cobra.Command, []string) error {
		if options.listsTables {
			return t.listTables()
		}
		return t.listEntries(options)
	}
	return c
}

func (t *tool) listEntries(options tableOptions) error {
	loaded, err := t.chooseTable(options.id)
	if err != nil {
		return err
	}
	if options.onlyDifferences && !tables.IsCompared(loaded.Table) {
		return errors.New("--differences needs the human table of a game file, which --game-file gives")
	}
	rows, err := options.narrow(tables.Rows(loaded.Table))
	if err != nil {
		return err
	}
	t.warnAll(loaded.Warnings)
	stance, _ := motion.ParseCommand(options.stance) // narrow has checked it, if there is one
	if loaded.Table.Find(table.RestKey(stance)).Gap {
		t.warn("warning: %v is not modelled in the built-in table; opening the game file settles it", stance)
	}

	if t.json {
		return writeJSON(t, newTableReport(loaded, rows))
	}
	t.printTableHeading(loaded)
	switch {
	case options.onlyDifferences && len(rows) == 0:
		t.say("No entry differs from the built-in table.")
	case options.onlyDifferences:
		t.print(tables.Differences(rows))
	case len(rows) == 0:
		t.say("No entry matches.")
	default:
		t.printRows(rows, loaded.Table.IsBuiltIn())
		t.printTotals(rows, tables.IsCompared(loaded.Table))
	}
	return nil
}

func (t *tool) chooseTable(idText string) (*task.LoadedTable, error) {
	id, err := table.ParseID(idText)
	switch {
	case err != nil:
		return nil, fmt.Errorf("--id: %w", err)
	case t.game != nil:
		return t.game.load(id)
	case id != table.HumanID:
		return nil, fmt.Errorf("only the human table is built in; table %v needs --game-file", id)
	default:
		return &task.LoadedTable{Table: table.Human()}, nil
	}
}

// narrow keeps the rows that the flags ask for.
func (o tableOptions) narrow(rows []tables.Row) ([]tables.Row, error) {
	stance, err := o.parseStance()
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(rows, func(row tables.Row) bool {
		key := row.Key
		inStance := stance == table.Anything || key.Style == table.Anything || key.Style == stance
		isNamed := o.names(key.From) || o.names(key.To)
		return !inStance || !isNamed || (o.onlyDifferences && !row.Differs)
	}), nil
}

// parseStance gives table.Anything if no stance was asked for.
func (o tableOptions) parseStance() (motion.Command, error) {
	if o.stance == "" {
		return table.Anything, nil
	}
	stance, err := motion.ParseCommand(o.stance)
	if err != nil {
		return 0, fmt.Errorf("--stance: %w", err)
	}
	if !stance.IsStyle() {
		return 0, fmt.Errorf("--stance: %v is not a stance; --name finds a motion", stance)
	}
	return stance, nil
}

func (o tableOptions) names(command motion.Command) bool {
	return command != table.Anything && strings.Contains(strings.ToLower(command.String()), strings.ToLower(o.name))
}

func (t *tool) listTables() error {
	if t.game == nil {
		return errors.New("--tables needs --game-file; only the human table is built in")
	}
	for _, id := range t.game.ids {
		name := nameOf(id)
		if !t.json {
			t.say("%s", strings.TrimSpace(id.String()+"  "+name.Whose))
			continue
		}
		if err := writeJSON(t, name); err != nil {
			return err
		}
	}
	return nil
}
