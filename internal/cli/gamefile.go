package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/analysis/tables"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/task/run"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
)

const gameFileFlag = "game-file"

// maxLoaderWarnings is how many of a table's warnings are printed by a command that only plays it.
const maxLoaderWarnings = 3

// gameFile is the file that --game-file names.
type gameFile struct {
	file   task.File
	ids    []table.ID // of its tables
	runner run.Runner // its own, so that the file stays open while another is read
	source *os.File
	played map[table.ID]*table.Table // those that have been loaded, and warned of
}

// openGameFileOf opens the file of --game-file, if that was given.
func (t *tool) openGameFileOf(c *cobra.Command) error {
	flag := c.Flags().Lookup(gameFileFlag)
	if flag == nil || !flag.Changed {
		return nil
	}
	game, err := openGameFile(flag.Value.String())
	if err != nil {
		return fmt.Errorf("--%s: %s: %w", gameFileFlag, flag.Value, causeOf(err))
	}
	t.game = game
	return nil
}

func openGameFile(path string) (*gameFile, error) {
	// Opening a pipe would wait for a writer, so ask first what it is.
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file; name client_portal.dat itself")
	}

	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	g := &gameFile{
		file:   task.File{Name: path, Size: info.Size(), Content: source},
		source: source,
		played: map[table.ID]*table.Table{},
	}
	found, err := g.runner.Inspect(task.Inspect{Source: task.Source{File: g.file, Wanted: []task.Kind{task.GameFile}}}, nil)
	if err != nil {
		_ = source.Close() // nothing was written
		return nil, err
	}
	g.ids = found.Tables
	return g, nil
}

func (g *gameFile) load(id table.ID) (*task.LoadedTable, error) {
	loaded, err := g.runner.LoadTable(task.LoadTable{File: g.file, ID: id}, nil)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", g.source.Name(), err)
	}
	return &loaded, nil
}

// wholeTable returns a table of the game file, or nil if there is no game file.
func (t *tool) wholeTable(id table.ID) (*table.Table, error) {
	if t.game == nil {
		return nil, nil
	}
	if t.game.played[id] == nil {
		loaded, err := t.game.load(id)
		if err != nil {
			return nil, err
		}
		t.warnOfLoading(loaded)
		t.game.played[id] = loaded.Table
	}
	return t.game.played[id], nil
}

func (t *tool) warnOfLoading(loaded *task.LoadedTable) {
	shown := min(len(loaded.Warnings), maxLoaderWarnings)
	t.warnAll(loaded.Warnings[:shown])
	more := len(loaded.Warnings) - shown
	if more > 0 {
		t.warn(`warning: and %d more about table %v, which "motionlab table" prints`, more, loaded.Table.ID())
	}

	var disagreements []string
	for _, check := range loaded.Checks {
		if !check.Agrees() {
			disagreement := fmt.Sprintf("%s %s, not %s", check.Name, check.Found, check.Published)
			disagreements = append(disagreements, disagreement)
		}
	}
	if len(disagreements) > 0 {
		t.warn("warning: the game file's human table is not as published: %s", strings.Join(disagreements, "; "))
	}
}

// attachTable makes a scenario play the game file's table, if there is a game file.
func (t *tool) attachTable(s *scenario.Scenario) error {
	whole, err := t.wholeTable(tables.Wanted(s))
	if err != nil {
		return err
	}
	return adviseGameFile(tables.Attach(s, whole))
}

func adviseGameFile(err error) error {
	if errors.Is(err, tables.ErrNeedsGameFile) {
		return fmt.Errorf("%w; name it with --game-file", err)
	}
	return err
}

// warnOfTakeover says where the built-in table takes over from each scenario's own, but nothing twice.
func (t *tool) warnOfTakeover(scenarios ...*scenario.Scenario) {
	var warnings []string
	for _, s := range scenarios {
		usage, _ := scenario.Options{}.TableUsage(s) // only cancelling can fail
		use, takesOver := usage.FirstBuiltIn()
		if takesOver {
			warnings = append(warnings, report.BuiltInTakesOver(use))
		}
	}
	t.warnAll(slices.Compact(warnings))
}

// playedTo is a script as a scenario, for a command that chooses for itself where the run ends.
func playedTo(script sim.Script, end sim.Tick) *scenario.Scenario {
	return &scenario.Scenario{Script: script, End: end, HasEnd: true}
}

// portableText is a scenario's text with the table entries that it uses, so that it needs no game file.
func portableText(s *scenario.Scenario) string {
	carrying, _ := scenario.Options{}.Carry(s) // only cancelling can fail
	return carrying.String()
}
