package workspace

import "time"

// Browser is all that a workspace needs from outside. Each part is given only its share.
type Browser interface {
	Scheduler
	Storage
	Desktop
}

// Scheduler runs long work beside the page. There is one thread, so the two take turns.
type Scheduler interface {
	// Background runs work after a delay, and repaints afterwards.
	Background(delay time.Duration, work func())
	// Yield lets the page run for a moment. Work calls it often, and is interrupted nowhere else.
	Yield()
}

// Storage keeps values between visits, where the browser allows.
type Storage interface {
	// Load returns "" for a key that holds nothing.
	Load(key string) string
	Store(key, value string)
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
