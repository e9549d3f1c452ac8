package workspace

import (
	"time"

	"github.com/acmotion/motionlab/web/internal/library"
)

// Browser is all that a workspace needs from outside. Each part is given only its share.
type Browser interface {
	Scheduler
	library.Storage
	History
	Desktop
	Now() time.Time
}

// Scheduler runs long work beside the page. There is one thread, so the two take turns.
type Scheduler interface {
	// Start runs work at once. Short work is done when it returns; the rest goes on in the background.
	Start(work func())
	// Background runs work later, after a delay.
	Background(delay time.Duration, work func())
	// Yield lets the page run if the work has had its turn. Work calls it often, and is interrupted nowhere else.
	Yield()
}

// History is the tab's list of entries, which Back and Forward move through. Each holds some text.
type History interface {
	// PushEntry adds an entry after the present one. Its address has no fragment.
	PushEntry(state string)
	ReplaceEntry(state string, keepFragment bool)
	// LoadSession reads the tab's own storage, in which format 1 kept a second copy of each entry.
	LoadSession(key string) string
}

// Desktop is the way to the user's clipboard, files and other tabs.
type Desktop interface {
	// Address is the page's own, without its fragment.
	Address() string
	Copy(text string, done func(ok bool))
	Download(name, mediaType string, data []byte)
	// ChooseFile asks for a file, which then arrives at Workspace.OpenFile.
	ChooseFile()
	// Visit opens an address in a new tab.
	Visit(address string)
}

// storePreference keeps a small choice of the user's. The page works without, so a failure is not reported.
func storePreference(storage library.Storage, key, value string) {
	_ = storage.Store(key, value)
}
