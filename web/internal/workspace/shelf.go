package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/web/internal/library"
	"github.com/acmotion/motionlab/web/internal/source"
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
		runs = append(runs, ShelfRun{Summary: run.Summary, Deleted: true})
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

// StorageChanged is called when another tab has changed the storage. The open run takes a title that it was given there.
func (w *Workspace) StorageChanged() {
	w.Shelf.library.Refresh()
	d := w.Document
	if d.id == "" {
		return
	}
	theirs, found := d.library.Peek(d.id)
	if !found && !d.wasDeleted {
		w.Notices.Tell("Another tab has deleted this run. It will be kept again only if you change it.")
	}
	d.wasDeleted = !found

	isRenamed := found && theirs.Text != d.keptText && theirs.Text == source.WithTitle(d.keptText, theirs.Title)
	if isRenamed && theirs.Draft == "" && (deckOwner{w}).IsEditable() {
		d.library.Claim(theirs)
		d.keptText = theirs.Text
		w.Deck.SetTitle(theirs.Title)
	}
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
