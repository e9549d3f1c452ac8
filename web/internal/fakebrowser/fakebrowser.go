// Package fakebrowser is a workspace.Browser for tests. Background work waits
// in a queue, and runs a turn at a time when the test says so.
package fakebrowser

import (
	"iter"
	"time"
)

// Browser keeps all that a workspace hands it.
type Browser struct {
	Stored      map[string]string
	Downloads   map[string]string // by file name
	Clipboard   string
	NoClipboard bool

	queue []task
	yield func(struct{}) bool // pauses the task that is running; nil outside one
}

// task is background work that can be resumed.
type task struct {
	resume func() (struct{}, bool)
}

// New returns a browser with nothing stored.
func New() *Browser {
	return &Browser{Stored: map[string]string{}, Downloads: map[string]string{}}
}

// Background queues work. Its delay is ignored.
func (b *Browser) Background(_ time.Duration, work func()) {
	resume, _ := iter.Pull(func(yield func(struct{}) bool) {
		b.yield = yield
		work()
	})
	b.queue = append(b.queue, task{resume: resume})
}

// Yield ends the turn of the work that is running.
func (b *Browser) Yield() {
	yield := b.yield
	if yield == nil {
		panic("Yield was called outside background work, where a real page would hang")
	}
	yield(struct{}{})
	b.yield = yield
}

// Turn runs the work that has waited longest, until it yields or ends. It reports whether there was any.
func (b *Browser) Turn() bool {
	if len(b.queue) == 0 {
		return false
	}
	next := b.queue[0]
	b.queue = b.queue[1:]
	_, unfinished := next.resume()
	b.yield = nil
	if unfinished {
		b.queue = append(b.queue, next)
	}
	return true
}

// Finish runs all background work to its end.
func (b *Browser) Finish() {
	for len(b.queue) > 0 {
		b.Turn()
	}
}

// Load implements workspace.Storage.
func (b *Browser) Load(key string) string { return b.Stored[key] }

// Store implements workspace.Storage.
func (b *Browser) Store(key, value string) { b.Stored[key] = value }

// Address implements workspace.Desktop.
func (b *Browser) Address() string { return "https://example.org/" }

// Copy implements workspace.Desktop.
func (b *Browser) Copy(content string, done func(ok bool)) {
	if !b.NoClipboard {
		b.Clipboard = content
	}
	done(!b.NoClipboard)
}

// Download implements workspace.Desktop.
func (b *Browser) Download(name, _ string, data []byte) { b.Downloads[name] = string(data) }

// ChooseFile does nothing, as if the user had cancelled.
func (b *Browser) ChooseFile() {}

// Visit does nothing.
func (b *Browser) Visit(string) {}
