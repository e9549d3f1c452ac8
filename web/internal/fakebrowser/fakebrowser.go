// Package fakebrowser is a workspace.Browser for tests. Background work waits
// in a queue, and runs a turn at a time when the test says so.
package fakebrowser

import (
	"github.com/acmotion/motionlab/internal/weburl"
	"github.com/acmotion/motionlab/web/internal/runs"
)

const address = "https://example.org/"

// Browser is one tab. It keeps all that a workspace hands it.
type Browser struct {
	*Storage
	Scheduler
	Workers

	Session     map[string]string
	Downloads   map[string]string // by file name
	Clipboard   string
	NoClipboard bool

	entries []runs.Arrival
	present int
}

// New returns a tab in a browser that has nothing stored.
func New() *Browser { return NewTab(NewStorage()) }

// NewTab returns a tab that shares its storage with others.
func NewTab(storage *Storage) *Browser {
	return &Browser{
		Storage:   storage,
		Scheduler: Scheduler{FirstTurn: 1000},
		Session:   map[string]string{},
		Downloads: map[string]string{},
		entries:   []runs.Arrival{{Address: address}},
	}
}

// Entry is the present entry of the tab's history.
func (b *Browser) Entry() runs.Arrival { return b.entries[b.present] }

// Go moves back (-1) or forward (1) in the history. It reports false if that would leave the site.
func (b *Browser) Go(step int) bool {
	next := b.present + step
	if next < 0 || next >= len(b.entries) {
		return false
	}
	b.present = next
	return true
}

// Navigate adds an entry, as typing in the address bar does.
func (b *Browser) Navigate(entry runs.Arrival) {
	b.entries = append(b.entries[:b.present+1], entry)
	b.present++
}

// PushEntry implements runs.Browser.
func (b *Browser) PushEntry(state string) {
	b.Navigate(runs.Arrival{Address: address, State: state})
}

// ReplaceEntry implements runs.Browser.
func (b *Browser) ReplaceEntry(state string, keepFragment bool) {
	b.entries[b.present].State = state
	if !keepFragment {
		b.entries[b.present].Address = address
	}
}

// LoadSession implements runs.Browser.
func (b *Browser) LoadSession(key string) string { return b.Session[key] }

// Address implements sharing.Desktop.
func (b *Browser) Address() string { return address }

// Host implements sharing.Desktop.
func (b *Browser) Host(address string) string { return weburl.Host(address) }

// Copy implements sharing.Desktop.
func (b *Browser) Copy(content string, done func(ok bool)) {
	if !b.NoClipboard {
		b.Clipboard = content
	}
	done(!b.NoClipboard)
}

// Download implements sharing.Desktop.
func (b *Browser) Download(name, _ string, data []byte) { b.Downloads[name] = string(data) }

// ChooseFile does nothing, as if the user had cancelled.
func (b *Browser) ChooseFile() {}

// Visit does nothing.
func (b *Browser) Visit(string) {}
