package files

import (
	"strings"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/web/internal/worker"
)

// MessageSource is whose messages the Wire tab shows.
type MessageSource int

// The sources of messages.
const (
	RunMessages MessageSource = iota
	PastedMessages
	CapturedMessages
)

// Wire is the Wire tab: the run's own messages, pasted ones, or a capture's.
type Wire struct {
	page Page
	feed *Feed

	showing     MessageSource
	chosen      int
	hex         string
	pasted      pasted
	isDecoding  bool // a worker has the hex
	capture     *Capture
	castLog     *CastLog
	openingFile int // the ID of a /recordcast log whose first recording is being imported, or 0
	topRow      int
}

// pasted is what the hex field holds.
type pasted struct {
	records  []task.Record
	warnings []string
	fault    error
	chosen   int
}

// NewWire returns the tab with the run's own messages. What it imports can be checked by a feed.
func NewWire(page Page, feed *Feed) *Wire {
	w := &Wire{page: page, feed: feed}
	page.Workers.KeepFiles(w.isOpen)
	return w
}

// isOpen reports whether a file is a capture or a /recordcast log that can still be imported or checked.
func (w *Wire) isOpen(file int) bool {
	return file != 0 && file == w.openingFile ||
		w.capture != nil && file == w.capture.source.File.ID ||
		w.castLog != nil && file == w.castLog.source.File.ID ||
		w.feed.imported != nil && file == w.feed.imported.check.File.ID
}

// Showing is whose messages are in view.
func (w *Wire) Showing() MessageSource { return w.showing }

// Has reports whether a source has anything to show.
func (w *Wire) Has(from MessageSource) bool {
	switch from {
	case PastedMessages:
		return strings.TrimSpace(w.hex) != ""
	case CapturedMessages:
		return w.capture != nil
	default:
		return true
	}
}

// Show turns to a source, or to the run's own messages if that one has nothing.
func (w *Wire) Show(from MessageSource) {
	w.showing = RunMessages
	if w.Has(from) {
		w.showing = from
	}
}

// ResetForRun drops all but the files, of which the user may want another stretch.
func (w *Wire) ResetForRun() {
	*w = Wire{page: w.page, feed: w.feed, capture: w.capture, castLog: w.castLog, topRow: w.topRow, isDecoding: w.isDecoding}
}

// Chosen is the index of the run's message that was last clicked.
func (w *Wire) Chosen() int { return w.chosen }

// Hex is the text in the hex field.
func (w *Wire) Hex() string { return w.hex }

// Pasted is the messages in the hex field, or why there are none.
func (w *Wire) Pasted() (records []task.Record, warnings []string, err error) {
	return w.pasted.records, w.pasted.warnings, w.pasted.fault
}

// PasteHex has what is in the hex field decoded. Until then the messages of its last text stay.
func (w *Wire) PasteHex(typed string) {
	w.hex = typed
	w.Show(PastedMessages)
	if !w.Has(PastedMessages) {
		w.pasted = pasted{}
	} else if !w.isDecoding {
		w.isDecoding = true
		w.page.Scheduler.Start(w.decodeHex)
	}
}

// decodeHex asks again if the text changes meanwhile, since to cancel would start a worker for each key that is typed.
func (w *Wire) decodeHex() {
	for w.Has(PastedMessages) {
		request := task.DecodeHex{Text: w.hex}
		found, err := worker.Do(w.page.Workers, request, nil)
		if request.Text == w.hex {
			w.pasted = pasted{records: found.Traffic.Records, warnings: found.WarningTexts(), fault: err}
			break
		}
	}
	w.isDecoding = false
}

// ChosenPasted is the index of the pasted message that is open, when there are too many to show all.
func (w *Wire) ChosenPasted() int { return w.pasted.chosen }

// ChoosePasted opens one of the pasted messages.
func (w *Wire) ChoosePasted(index int) { w.pasted.chosen = min(index, len(w.pasted.records)-1) }

// TopRow is the first row that is in view in the list of messages.
func (w *Wire) TopRow() int { return w.topRow }

// ScrollTo notes where the list has been scrolled to, and reports whether that is a change.
func (w *Wire) ScrollTo(row int) bool {
	before := w.topRow
	w.topRow = max(row, 0)
	return w.topRow != before
}

// ChooseMessage opens one of the run's own messages, and goes to its tick.
func (w *Wire) ChooseMessage(index int) {
	messages := w.page.Deck.Tape().Messages
	if index < len(messages) {
		w.chosen = index
		w.page.Deck.Seek(messages[index].Tick)
	}
}
