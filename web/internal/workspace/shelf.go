package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/web/internal/library"
)

// shelfPage is how many more runs the list shows at a time.
const shelfPage = 20

// Shelf is the list of kept runs in the Open menu.
type Shelf struct {
	library *library.Library
	query   string
	limit   int

	renaming library.ID
	newTitle string        // as typed, which may have spaces that a title drops
	deleted  []library.Run // each can be brought back until the page is left
}

// ShelfRun is one line of the list.
type ShelfRun struct {
	library.Summary
	Deleted bool
}

func newShelf(kept *library.Library) *Shelf { return &Shelf{library: kept, limit: shelfPage} }

// Runs lists the runs that match the query, latest first, and says how many more there are.
func (s *Shelf) Runs() (runs []ShelfRun, more int) {
	for _, summary := range s.library.List() {
		runs = append(runs, ShelfRun{Summary: summary})
	}
	for _, run := range s.deleted {
		if !s.library.Holds(run) { // another tab, or a backup, may have put it back
			runs = append(runs, ShelfRun{Summary: run.Summary, Deleted: true})
		}
	}
	sort.SliceStable(runs, func(i, j int) bool { return runs[i].Changed.After(runs[j].Changed) })

	query := strings.ToLower(strings.TrimSpace(s.query))
	runs = slices.DeleteFunc(runs, func(run ShelfRun) bool {
		words := strings.ToLower(cmp.Or(run.Title, library.Untitled) + " " + run.Remark)
		return !strings.Contains(words, query) && run.ID != s.renaming
	})
	shown := min(len(runs), s.limit)
	return runs[:shown], len(runs) - shown
}

// Count is how many runs are kept.
func (s *Shelf) Count() int { return len(s.library.List()) }

// Unsaved counts the runs that the browser's storage has refused.
func (s *Shelf) Unsaved() int { return s.library.Unsaved() }

// Fault is why the browser's storage cannot be relied on, or nil.
func (s *Shelf) Fault() error { return s.library.Fault() }

// Query is the text that titles are searched for.
func (s *Shelf) Query() string { return s.query }

// Search narrows the list.
func (s *Shelf) Search(query string) {
	s.query = query
	s.limit = shelfPage
}

// ShowMore lengthens the list.
func (s *Shelf) ShowMore() { s.limit += shelfPage }

// Renaming is the run whose title is being typed, with what has been typed.
func (s *Shelf) Renaming() (library.ID, string) { return s.renaming, s.newTitle }

// StartRenaming turns a run's line into a field.
func (s *Shelf) StartRenaming(id library.ID) {
	run, _ := s.library.Peek(id)
	s.renaming = id
	s.newTitle = run.Title
}

// StopRenaming turns it back.
func (s *Shelf) StopRenaming() { s.renaming = "" }

// Restore brings back a run that was deleted.
func (s *Shelf) Restore(id library.ID) {
	i := slices.IndexFunc(s.deleted, func(run library.Run) bool { return run.ID == id })
	if i >= 0 {
		s.library.Restore(s.deleted[i])
		s.deleted = slices.Delete(s.deleted, i, i+1)
	}
}

// The notices about what another tab has done to the open run.
const (
	deletedElsewhere = "Another tab has deleted this run. It will be kept again only if you change it."
	changedElsewhere = "Another tab has changed this run, and this is its latest version."
)

// StorageChanged is called when another tab has changed the storage.
func (w *Workspace) StorageChanged() {
	w.Shelf.library.Refresh()
	w.Document.mayBeOutdated = true
	w.followOtherTab()
}

// followOtherTab shows what another tab has made of the open run.
// If the user has changed it here too, it stays, and the next save keeps both versions.
func (w *Workspace) followOtherTab() {
	d := w.Document
	if !d.mayBeOutdated || d.id == "" || w.Jobs.IsRunning(LoadJob) {
		return
	}
	d.mayBeOutdated = false
	theirs, found := d.library.Peek(d.id)
	d.setDeleted(!found)
	switch {
	case !found || d.library.IsClaimed(theirs):
		// There is no later version.
	case theirs.Text == d.keptText && theirs.Draft == d.keptDraft:
		d.library.Claim(theirs) // it was deleted and put back, or changed and changed back
	case !d.hasUnsavedChanges():
		w.reopen(theirs)
	}
}

// reopen puts a later version of the open run in its place, and leaves the playhead and the menu as they are.
func (w *Workspace) reopen(later library.Run) {
	w.Jobs.start(LoadJob, "Opening", func(onProgress progress.Func) error {
		o, err := w.loadKept(later, onProgress)
		if err != nil {
			return fmt.Errorf("another tab has changed this run, and its version could not be opened: %w", err)
		}
		if w.Document.hasUnsavedChanges() {
			return nil // the user has typed meanwhile
		}
		o.arrived = true
		o.tick = w.Deck.Tick()
		o.lesson.step = w.Lesson.step
		menu := w.Layout.Menu()
		w.showKeepingRole(o)
		w.Layout.ToggleMenu(menu)
		w.Notices.Tell(changedElsewhere)
		return nil
	})
}

// DownloadRuns saves all the kept runs as one file, which OpenFile reads back.
func (w *Workspace) DownloadRuns() {
	w.Save()
	name := "motionlab-runs-" + w.browser.Now().Format(time.DateOnly) + ".jsonl"
	w.browser.Download(name, "application/jsonl", w.Shelf.library.Backup())
}

// addRuns takes in a file that DownloadRuns wrote, and shows the list.
func (w *Workspace) addRuns(file string) error {
	w.Save()
	added, present, err := w.Shelf.library.AddBackup(file)
	if err != nil {
		return err
	}
	message := "Added " + report.Count(added, "run") + " to the list."
	if present > 0 {
		message += fmt.Sprintf(" It had the other %d already.", present)
	}
	w.Layout.CloseMenu()
	w.Layout.ToggleMenu(OpenMenu)
	w.Notices.Tell(message)
	return nil
}

// OpenKept opens a run from the library.
func (w *Workspace) OpenKept(id library.ID) {
	w.Save()
	w.Layout.CloseMenu()
	kept, found := w.Shelf.library.Peek(id)
	if !found {
		w.Notices.Fail(errors.New("that run has been deleted"))
		return
	}
	if id == w.Document.id && kept.Text == w.Document.keptText && kept.Draft == w.Document.keptDraft {
		return // opening it again would only lose its undo steps
	}
	w.Jobs.start(LoadJob, "Opening", func(onProgress progress.Func) error {
		o, err := w.loadKept(kept, onProgress)
		if err != nil {
			return fmt.Errorf("the saved run could not be opened: %w", err)
		}
		w.show(o)
		w.showStepsPanel()
		return nil
	})
}

// Rename takes the title after each keystroke in the field that Shelf.StartRenaming opened.
func (w *Workspace) Rename(title string) {
	id := w.Shelf.renaming
	w.Shelf.newTitle = title
	if id == "" {
		return
	}
	if id == w.Document.id {
		w.Deck.SetTitle(title)
		w.Save()
	} else {
		w.Shelf.library.Rename(id, title)
	}
}

// Duplicate makes a copy of a kept run.
func (w *Workspace) Duplicate(id library.ID) {
	w.Save()
	w.Shelf.library.Duplicate(id)
}

// Delete removes a kept run. If it is the open one, an empty run takes its place.
func (w *Workspace) Delete(id library.ID) {
	w.Save()
	if id != "" && id == w.Document.id {
		menu := w.Layout.Menu()
		w.NewRun()
		w.Layout.ToggleMenu(menu)
	}
	if run, found := w.Shelf.library.Delete(id); found {
		w.Shelf.deleted = append(w.Shelf.deleted, run)
	}
}
