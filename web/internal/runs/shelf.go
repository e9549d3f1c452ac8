package runs

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/library"
)

// Shelf is the list of kept runs in the Open menu.
type Shelf struct {
	page     Page
	history  *History
	library  *library.Library
	query    string
	limit    int
	unfolded library.ID // the run that shows all its versions

	scheduler    jobs.Scheduler
	lateSketches map[library.ID]library.Sketch // of the runs that were stored with none
	isSketching  bool

	renaming library.ID
	newTitle string        // as typed, which may have spaces that a title drops
	deleted  []library.Run // each can be brought back until the page is left
}

// NewShelf returns the list of a library's runs.
func NewShelf(page Page, history *History, kept *library.Library, scheduler jobs.Scheduler) *Shelf {
	return &Shelf{
		page: page, history: history, library: kept, scheduler: scheduler,
		limit: shelfPage, lateSketches: map[library.ID]library.Sketch{},
	}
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
func (s *Shelf) StorageChanged() {
	s.library.Refresh()
	s.page.Document.mayBeOutdated = true
	s.Sync()
}

// Sync brings the open run and the list up to date.
func (s *Shelf) Sync() {
	s.followOtherTabs()
	s.sketchOldRuns()
}

// followOtherTabs shows what another tab has made of the open run.
// If the user has changed it here too, it stays, and the next save keeps both versions.
func (s *Shelf) followOtherTabs() {
	d := s.page.Document
	if !d.mayBeOutdated || d.id == "" || s.page.Jobs.IsRunning(jobs.Load) {
		return
	}
	d.mayBeOutdated = false
	theirs, found := d.library.Peek(d.id)
	d.setDeleted(!found)
	switch {
	case !found || d.library.IsClaimed(theirs):
		// There is no later version.
	case d.isKeptAs(theirs):
		d.library.Claim(theirs) // it was deleted and put back, or changed and changed back
	case !d.hasUnsavedChanges():
		s.reopen(theirs)
	}
}

// reopen puts a later version of the open run in its place, and leaves the playhead and the menu as they are.
func (s *Shelf) reopen(later library.Run) {
	s.page.Jobs.Start(jobs.Load, "Opening", func(onProgress progress.Func) error {
		o, err := s.page.Opener.LoadKept(later, onProgress)
		if err != nil {
			return fmt.Errorf("another tab has changed this run, and its version could not be opened: %w", err)
		}
		if s.page.Document.hasUnsavedChanges() {
			return nil // the user has typed meanwhile
		}
		o.Arrived = true
		o.Tick = s.page.Deck.Tick()
		o.Lesson.Step = s.history.viewer.View().Step
		menu := s.page.Layout.Menu()
		s.page.Opener.ShowKeepingRole(o)
		s.page.Layout.ToggleMenu(menu)
		s.page.Notices.Tell(changedElsewhere)
		return nil
	})
}

// Download saves all the kept runs as one file, which AddFile reads back.
func (s *Shelf) Download() {
	s.history.Save()
	name := "motionlab-runs-" + s.page.Browser.Now().Format(time.DateOnly) + ".jsonl"
	s.page.Browser.Download(name, "application/jsonl", s.library.Backup())
}

// AddFile takes in a file that Download wrote, and shows the list.
func (s *Shelf) AddFile(file string) error {
	s.history.Save()
	added, present, err := s.library.AddBackup(file)
	if err != nil {
		return err
	}
	message := "Added " + report.Count(added, "run") + " to the list."
	if present > 0 {
		message += fmt.Sprintf(" It had the other %d already.", present)
	}
	s.page.Layout.ShowMenu(layout.OpenMenu)
	s.page.Notices.Tell(message)
	return nil
}

// Open opens a run from the library.
func (s *Shelf) Open(id library.ID) {
	s.history.Save()
	s.page.Layout.CloseMenu()
	kept, found := s.library.Peek(id)
	if !found {
		s.page.Notices.Fail(errors.New("that run has been deleted"))
		return
	}
	if open := s.page.Document; id == open.id && open.isKeptAs(kept) {
		return // opening it again would only lose its undo steps
	}
	s.page.Jobs.Start(jobs.Load, "Opening", func(onProgress progress.Func) error {
		o, err := s.page.Opener.LoadKept(kept, onProgress)
		if err != nil {
			return fmt.Errorf("the saved run could not be opened: %w", err)
		}
		s.page.Opener.Show(o)
		return nil
	})
}

// TypeTitle takes the text of the field that StartRenaming opened. Nothing is stored until FinishRenaming.
func (s *Shelf) TypeTitle(title string) { s.newTitle = title }

// FinishRenaming gives the run the title that was typed, and closes the field.
func (s *Shelf) FinishRenaming() {
	id, title := s.renaming, s.newTitle
	s.StopRenaming()
	if id == "" {
		return
	}
	if id == s.page.Document.ID() {
		s.page.Deck.SetTitle(title)
		s.history.Save()
	} else {
		s.library.Rename(id, title)
	}
}

// Duplicate makes a copy of a kept run.
func (s *Shelf) Duplicate(id library.ID) {
	s.history.Save()
	s.library.Duplicate(id)
}

// Delete removes a kept run. If it is the open one, an empty run takes its place.
func (s *Shelf) Delete(id library.ID) {
	s.history.Save()
	if id != "" && id == s.page.Document.ID() {
		menu := s.page.Layout.Menu()
		s.page.Opener.NewRun()
		s.page.Layout.ToggleMenu(menu)
	}
	if run, found := s.library.Delete(id); found {
		s.deleted = append(s.deleted, run)
	}
}
