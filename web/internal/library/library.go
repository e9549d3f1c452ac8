// Package library keeps the user's runs in the browser's storage, each under a key of its own.
// There is no index for two tabs to fight over.
package library

import (
	"cmp"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"
)

// Storage keeps values between visits.
type Storage interface {
	// Load returns "" for a key that holds nothing.
	Load(key string) string
	// Store leaves the old value in place if it fails. Storing "" removes the key.
	Store(key, value string) error
	// Keys fails if storage is switched off.
	Keys() ([]string, error)
	// Persist asks the browser not to clear the storage by itself. It may say no.
	Persist()
}

// StorePreference keeps a small choice of the user's. The page works without, so a failure is not reported.
func StorePreference(storage Storage, key, value string) {
	_ = storage.Store(key, value)
}

// The reasons why a run cannot be stored.
var (
	ErrOff  = errors.New("the browser's storage is switched off")
	ErrFull = errors.New("the browser's storage is full")
)

// ID names a run for good. The zero value is a run that is not in the library.
type ID string

// NewID returns an id that no run has.
func NewID() ID { return ID(randomName()) }

// Library is one tab's view of the kept runs.
type Library struct {
	storage Storage
	now     func() time.Time

	revisions map[ID]string // of the runs that this tab has opened or written, as they were then
	unsaved   map[ID]Run    // those that storage refused; they last only as long as the page
	list      []Summary     // nil when it must be read again

	askedToPersist bool
}

// New opens the library, and takes in any work that was kept in format 1.
func New(storage Storage, now func() time.Time) *Library {
	l := &Library{storage: storage, now: now, revisions: map[ID]string{}, unsaved: map[ID]Run{}}
	l.migrate()
	return l
}

// List has every run, the one that was changed last first. Callers must not change it.
func (l *Library) List() []Summary {
	if l.list != nil {
		return l.list
	}
	l.list = []Summary{}
	for _, run := range l.all() {
		l.list = append(l.list, run.Summary)
	}
	sort.SliceStable(l.list, func(i, j int) bool {
		a, b := l.list[i], l.list[j]
		return cmp.Or(b.Changed.Compare(a.Changed), cmp.Compare(a.ID, b.ID)) < 0
	})
	return l.list
}

// Refresh is called when another tab has changed the storage.
func (l *Library) Refresh() { l.list = nil }

func (l *Library) all() map[ID]Run {
	runs := map[ID]Run{}
	keys, _ := l.storage.Keys() // storage that is off holds nothing
	for _, key := range keys {
		id, isRun := strings.CutPrefix(key, runPrefix)
		if !isRun {
			continue
		}
		if run, ok := l.stored(ID(id)); ok {
			runs[run.ID] = run
		}
	}
	maps.Copy(runs, l.unsaved)
	return runs
}

func (l *Library) stored(id ID) (Run, bool) {
	return decode(id, l.storage.Load(runPrefix+string(id)))
}

// Peek returns a run as it is now.
func (l *Library) Peek(id ID) (Run, bool) {
	if run, ok := l.unsaved[id]; ok {
		return run, true
	}
	return l.stored(id)
}

// Claim says that this tab's changes start from a version of a run that Peek gave.
func (l *Library) Claim(run Run) {
	if !run.Unsaved {
		l.revisions[run.ID] = run.revision
	}
}

// IsClaimed reports whether a version that Peek gave is the one that this tab's changes start from.
func (l *Library) IsClaimed(run Run) bool { return run.Unsaved || l.revisions[run.ID] == run.revision }

// Save keeps a new run, or a change to one that has been claimed. If another tab has changed
// that run meanwhile, both versions are kept, and this one gets a new id.
func (l *Library) Save(run Run) ID {
	run.Changed = l.now()
	return l.put(run)
}

func (l *Library) put(run Run) ID {
	l.list = nil
	delete(l.unsaved, run.ID)
	theirs, exists := l.stored(run.ID)
	if run.ID == "" || exists && theirs.revision != l.revisions[run.ID] {
		run.ID = NewID()
	}

	run.Unsaved = false
	run.revision = randomName()
	if err := l.storage.Store(runPrefix+string(run.ID), encode(run)); err != nil {
		run.Unsaved = true
		l.unsaved[run.ID] = run
		return run.ID
	}
	l.revisions[run.ID] = run.revision
	if !l.askedToPersist {
		l.askedToPersist = true
		l.storage.Persist()
	}
	return run.ID
}

// Add keeps a run under a new id, unless one with the same text is there already. It returns the one that holds it.
func (l *Library) Add(run Run) ID {
	return l.AddBeside(run, "")
}

// AddBeside is Add for a version of a run that is about to change, and so does not count as holding it.
func (l *Library) AddBeside(run Run, changing ID) ID {
	for _, summary := range l.List() {
		if summary.ID == changing || summary.Title != strings.TrimSpace(run.Title) {
			continue
		}
		if other, _ := l.Peek(summary.ID); other.content() == run.content() {
			return other.ID
		}
	}
	run.ID = ""
	return l.Save(run)
}

// Rename changes the title of a run that is not open. That does not move it up the list.
func (l *Library) Rename(id ID, title string) {
	run, ok := l.Peek(id)
	if ok {
		l.Claim(run)
		l.put(run.withTitle(title))
	}
}

// Duplicate makes a second run with the same text, and "copy" in its title.
func (l *Library) Duplicate(id ID) {
	run, ok := l.Peek(id)
	if ok {
		run.ID, run.VersionOf = "", ""
		l.Save(run.withTitle(cmp.Or(run.Title, Untitled) + " (copy)"))
	}
}

// Delete removes a run, and returns it for Restore.
func (l *Library) Delete(id ID) (Run, bool) {
	run, ok := l.Peek(id)
	l.list = nil
	delete(l.unsaved, id)
	// Storage that is off holds nothing to remove.
	_ = l.storage.Store(runPrefix+string(id), "")
	_ = l.storage.Store(oldWorkPrefix+string(id), "")

	// There may be room now.
	for _, waiting := range slices.Collect(maps.Values(l.unsaved)) {
		l.put(waiting)
	}
	return run, ok
}

// Holds reports whether a run is in the library just as it is given.
func (l *Library) Holds(run Run) bool {
	kept, found := l.Peek(run.ID)
	return found && kept.content() == run.content()
}

// Restore puts back a run that was deleted.
func (l *Library) Restore(run Run) {
	if l.Holds(run) {
		return
	}
	delete(l.revisions, run.ID) // if another tab has kept a changed version since, both stay
	l.put(run)
}

// IsUnsaved reports whether a run's latest version is only in this page's memory.
func (l *Library) IsUnsaved(id ID) bool {
	_, unsaved := l.unsaved[id]
	return unsaved
}

// Unsaved counts the runs that storage has refused.
func (l *Library) Unsaved() int { return len(l.unsaved) }

// Fault is why storage cannot be relied on, or nil.
func (l *Library) Fault() error {
	if _, err := l.storage.Keys(); err != nil {
		return ErrOff
	}
	if len(l.unsaved) > 0 {
		return ErrFull
	}
	return nil
}

func randomName() string { return strconv.FormatUint(rand.Uint64(), 36) }
