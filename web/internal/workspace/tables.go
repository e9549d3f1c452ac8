package workspace

import (
	"fmt"
	"io"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/listing"
	"github.com/acmotion/motionlab/internal/analysis/tables"
	"github.com/acmotion/motionlab/internal/format/gamefile"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/web/internal/deck"
)

// readGameFile takes the user's game file, and puts it behind whatever the open run carries.
func (w *Workspace) readGameFile(name string, size int, file io.ReaderAt, onProgress progress.Func) error {
	if err := w.GameFile.read(name, size, file, onProgress); err != nil {
		return err
	}
	w.Layout.ToggleMenu(TableMenu) // it has the file's counts
	w.Notices.Dismiss()
	w.Notices.Fail(w.GameFile.choose(table.HumanID))
	whole, err := w.GameFile.table(tables.Wanted(w.Deck.Scenario()), onProgress)
	if err != nil {
		w.Notices.Fail(fmt.Errorf("the file was read, but the open run stays as it was: %w", err))
		return nil
	}
	w.Jobs.drop(LoadJob)
	w.Notices.Fail(w.GameFile.choose(whole.ID()))
	w.Deck.Edit(func(s *scenario.Scenario) { w.Notices.Fail(tables.Attach(s, whole)) }, nil)
	return nil
}

// ForgetGameFile drops all that was read. The open run keeps the entries that it has used.
func (w *Workspace) ForgetGameFile() {
	if !w.mayEdit() {
		return
	}
	w.GameFile.forget()
	playing := w.Deck.Scenario().Table
	if playing == nil || playing.Source().IsBuiltIn() {
		return
	}
	isEmpty := w.Deck.IsEmpty()
	w.Deck.Edit(func(s *scenario.Scenario) {
		if isEmpty {
			s.Table = nil
		}
		w.Notices.Fail(tables.Attach(s, nil))
	}, nil)
}

// keepOwnEntries keeps a version of the open run if another table would lose entries that are nowhere else.
func (w *Workspace) keepOwnEntries() {
	playing := w.Deck.Scenario().Table
	if playing == nil || !playing.IsExcerpt() || !(deckOwner{w}).IsEditable() {
		return
	}
	if !slices.Equal(playing.Lines(), playing.Source().Excerpt(playing.Keys()).Lines()) {
		w.Document.keepVersion(deck.Run{Tape: w.Deck.Tape(), Text: w.Deck.Text()}, "before changing its table")
	}
}

// ChooseTable has the open run and new ones play one of the game file's tables.
func (w *Workspace) ChooseTable(id table.ID) {
	if !w.mayEdit() {
		return
	}
	w.Jobs.start(LoadJob, "Reading table "+id.String(), func(onProgress progress.Func) error {
		whole, err := w.GameFile.table(id, onProgress)
		if err != nil {
			return err
		}
		w.Jobs.drop(LoadJob)
		w.playTable(whole)
		return nil
	})
}

// ChooseBuiltInTable has the open run and new ones play the built-in table. The game file stays remembered.
func (w *Workspace) ChooseBuiltInTable() {
	w.keepOwnEntries()
	w.Deck.Edit(func(s *scenario.Scenario) { s.Table = nil }, nil)
	w.Notices.Fail(w.GameFile.choose(0))
}

// playTable puts a whole table in the place of all that the open run carries.
func (w *Workspace) playTable(whole *table.Table) {
	w.keepOwnEntries()
	stance := w.Deck.Scenario().Settings.Stance()
	w.Notices.Dismiss()
	w.Notices.Fail(w.GameFile.choose(whole.ID()))
	w.Deck.Edit(func(s *scenario.Scenario) { setTable(s, whole) }, func() {
		if !whole.HasStyle(stance) {
			message := fmt.Sprintf("Table %v has no stance %v, so the run no longer starts in it.", whole.ID(), stance)
			w.Notices.show(Notice{Text: message, Bad: true, Offers: [2]Offer{OfferUndo}})
		}
	})
}

// setTable gives a scenario a table, which may be nil. A starting stance that the table lacks goes back to the default.
func setTable(s *scenario.Scenario, motions *table.Table) {
	s.Table = motions
	if motions != nil && !motions.HasStyle(s.Settings.Stance()) {
		s.Settings = s.Settings.With(sim.Settings{}.Get(sim.Stance))
	}
}

// DescribeTable is a table's id, with whose it is if that is known.
func DescribeTable(id table.ID) string {
	if whose := gamefile.Whose(id); whose != "" {
		return fmt.Sprintf("table %v (%s)", id, whose)
	}
	return "table " + id.String()
}

// backTyped puts the game file behind the table that a script names, to answer what the script does not carry.
func (g *GameFile) backTyped(s *scenario.Scenario, onProgress progress.Func) error {
	if s.Table == nil || s.Table.IsBuiltIn() {
		return nil
	}
	id := s.Table.ID()
	// Without onProgress this is not in the background, and so cannot wait for the file.
	if g.tables[id] == nil && (onProgress == nil || !g.has(id)) {
		return tables.Attach(s, nil)
	}
	whole, err := g.table(id, onProgress)
	if err != nil {
		return err
	}
	return tables.Attach(s, whole)
}

// backOpened is backTyped for a run that must play as it did before, for its author or in an earlier visit.
// So what the built-in table answered there, it goes on answering.
func (g *GameFile) backOpened(s *scenario.Scenario, onProgress progress.Func) error {
	if s.Table != nil && g.has(s.Table.ID()) && s.Table.IsExcerpt() && len(s.Table.Keys()) > 0 {
		usage, err := scenario.Options{OnProgress: onProgress}.TableUsage(s)
		if err != nil {
			return err
		}
		if _, usedBuiltIn := usage.FirstBuiltIn(); usedBuiltIn && s.Table.Source().IsBuiltIn() {
			s.Table = s.Table.Excerpt(slices.Concat(s.Table.Keys(), usage.Keys()))
		}
	}
	return g.backTyped(s, onProgress)
}

// ListedTable is the open run's table, as far as it is known: the whole of it, or else what the run carries.
func (w *Workspace) ListedTable() *table.Table {
	playing := w.Deck.Scenario().Table
	switch {
	case playing == nil:
		return table.Human()
	case playing.Source().IsBuiltIn():
		return playing
	default:
		return playing.Source()
	}
}

// CopyTableDifferences puts on the clipboard where the built-in table differs from the game file's.
func (w *Workspace) CopyTableDifferences() {
	if human := w.GameFile.tables[table.HumanID]; human != nil {
		w.Sharing.copyText("The list of differences", listing.Differences(listing.Rows(human)), Notice{})
	}
}
