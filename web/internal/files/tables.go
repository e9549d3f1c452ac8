package files

import (
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/tables"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/notice"
	"github.com/acmotion/motionlab/web/internal/runs"
)

// Tables chooses the motion table that the open run plays.
type Tables struct {
	page     Page
	copyText func(what, content string)
}

// NewTables returns a page's choice of tables. It is given a way to the clipboard.
func NewTables(page Page, copyText func(what, content string)) *Tables {
	return &Tables{page: page, copyText: copyText}
}

// Read reads the user's game file, which has some tables. Adopting it puts the one that the open run asks for behind that run.
func (t *Tables) Read(file task.File, ids []table.ID, onProgress progress.Func) (adopt func(), err error) {
	next, err := t.page.GameFile.read(file, ids, onProgress)
	if err != nil {
		return nil, err
	}
	whole, tableErr := next.table(tables.Wanted(t.page.Deck.Scenario()), onProgress)
	return func() {
		*t.page.GameFile = *next
		t.page.Layout.ShowMenu(layout.TableMenu) // it has the file's counts
		t.page.Notices.Dismiss()
		t.page.Notices.Fail(t.page.GameFile.choose(table.HumanID))
		if tableErr != nil {
			t.page.Notices.Fail(fmt.Errorf("the file was read, but the open run stays as it was: %w", tableErr))
			return
		}
		t.page.Notices.Fail(t.page.GameFile.choose(whole.ID()))
		t.page.Deck.Edit(func(s *scenario.Scenario) { t.page.Notices.Fail(tables.Attach(s, whole)) }, nil)
	}, nil
}

// ForgetGameFile drops all that was read. The open run keeps the entries that it has used.
func (t *Tables) ForgetGameFile() {
	if !t.page.Deck.MayEdit() {
		return
	}
	t.page.GameFile.forget()
	playing := t.page.Deck.Scenario().Table
	if playing == nil || playing.Source().IsBuiltIn() {
		return
	}
	isEmpty := t.page.Deck.IsEmpty()
	t.page.Deck.Edit(func(s *scenario.Scenario) {
		if isEmpty {
			s.Table = nil
		}
		t.page.Notices.Fail(tables.Attach(s, nil))
	}, nil)
}

// keepOwnEntries keeps a version of the open run if another table would lose entries that are nowhere else.
func (t *Tables) keepOwnEntries() {
	playing := t.page.Deck.Scenario().Table
	if playing == nil || !playing.IsExcerpt() || !t.page.Deck.IsEditable() {
		return
	}
	if !slices.Equal(playing.Lines(), playing.Source().Excerpt(playing.Keys()).Lines()) {
		t.page.Document.KeepVersion(deck.Run{Tape: t.page.Deck.Tape(), Text: t.page.Deck.Text()}, "before changing its table")
	}
}

// Choose has the open run and new ones play one of the game file's tables.
func (t *Tables) Choose(id table.ID) {
	if !t.page.Deck.MayEdit() {
		return
	}
	t.page.Jobs.Do(jobs.Load, "Reading table "+id.String(), func(onProgress progress.Func) (func(), error) {
		whole, err := t.page.GameFile.table(id, onProgress)
		if err != nil {
			return nil, err
		}
		return func() { t.playTable(whole) }, nil
	})
}

// ChooseBuiltIn has the open run and new ones play the built-in table. The game file stays remembered.
func (t *Tables) ChooseBuiltIn() {
	t.keepOwnEntries()
	t.page.Deck.Edit(func(s *scenario.Scenario) { s.Table = nil }, nil)
	t.page.Notices.Fail(t.page.GameFile.choose(0))
}

// playTable puts a whole table in the place of all that the open run carries.
func (t *Tables) playTable(whole *table.Table) {
	t.keepOwnEntries()
	stance := t.page.Deck.Scenario().Settings.Stance()
	t.page.Notices.Dismiss()
	t.page.Notices.Fail(t.page.GameFile.choose(whole.ID()))
	t.page.Deck.Edit(func(s *scenario.Scenario) { runs.SetTable(s, whole) }, func() {
		if !whole.HasStyle(stance) {
			message := fmt.Sprintf("Table %v has no stance %v, so the run no longer starts in it.", whole.ID(), stance)
			t.page.Notices.Show(notice.Notice{Text: message, Bad: true, Offers: [2]notice.Offer{notice.OfferUndo}})
		}
	})
}

// DescribeTable is a table's id, with whose it is if that is known.
func DescribeTable(id table.ID) string {
	if whose := tables.Whose(id); whose != "" {
		return fmt.Sprintf("table %v (%s)", id, whose)
	}
	return "table " + id.String()
}

// Listed is the open run's table, as far as it is known: the whole of it, or else what the run carries.
func (t *Tables) Listed() *table.Table {
	playing := t.page.Deck.Scenario().Table
	switch {
	case playing == nil:
		return table.Human()
	case playing.Source().IsBuiltIn():
		return playing
	default:
		return playing.Source()
	}
}

// CopyDifferences puts on the clipboard where the built-in table differs from the game file's.
func (t *Tables) CopyDifferences() {
	if human := t.page.GameFile.tables[table.HumanID]; human != nil {
		t.copyText("The list of differences", tables.Differences(tables.Rows(human)))
	}
}
