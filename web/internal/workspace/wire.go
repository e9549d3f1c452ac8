package workspace

import (
	"errors"
	"io"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/acmotion/motionlab/internal/format/capture"
)

// Capture is the motion messages of a file. They never leave the page.
type Capture struct {
	Name     string
	Records  []capture.Record
	Warnings []string
	From, To float64 // the stretch to import, in seconds
	Chosen   int     // the record that is open
}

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
	showing  MessageSource
	chosen   int
	hex      string
	hexFault error
	pasted   []capture.Record
	capture  *Capture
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

// resetForRun drops all but the capture, of which the user may want another stretch.
func (w *Wire) resetForRun() { *w = Wire{capture: w.capture} }

// Chosen is the index of the run's message that was last clicked.
func (w *Wire) Chosen() int { return w.chosen }

// Hex is the text in the hex field.
func (w *Wire) Hex() string { return w.hex }

// Pasted is the messages in the hex field, or why there are none.
func (w *Wire) Pasted() ([]capture.Record, error) { return w.pasted, w.hexFault }

// PasteHex decodes what is in the hex field.
func (w *Wire) PasteHex(typed string) {
	w.hex = typed
	w.pasted, w.hexFault = decodeHex(typed)
	w.Show(PastedMessages)
}

func decodeHex(typed string) ([]capture.Record, error) {
	if strings.TrimSpace(typed) == "" {
		return nil, nil
	}
	data, err := capture.ParseHex(typed)
	if err != nil {
		return nil, err
	}
	return capture.Pasted(data)
}

// Capture is the open capture, if there is one.
func (w *Wire) Capture() (Capture, bool) {
	if w.capture == nil {
		return Capture{}, false
	}
	return *w.capture, true
}

// CloseCapture forgets the capture.
func (w *Wire) CloseCapture() {
	w.capture = nil
	w.Show(RunMessages)
}

// ChooseRecord opens one of the capture's messages.
func (w *Wire) ChooseRecord(index int) {
	if w.capture != nil {
		w.capture.Chosen = min(index, len(w.capture.Records)-1)
	}
}

// SetImportFrom chooses the second of the capture at which to start importing, and opens the message there.
func (w *Wire) SetImportFrom(seconds float64) {
	if w.capture == nil {
		return
	}
	w.capture.From = seconds
	records := w.capture.Records
	w.ChooseRecord(sort.Search(len(records), func(i int) bool { return records[i].Time >= seconds }))
}

// SetImportTo chooses the second at which to stop importing.
func (w *Wire) SetImportTo(seconds float64) {
	if w.capture != nil {
		w.capture.To = seconds
	}
}

// readCapture opens a capture, and offers the half minute from the player's first message for import.
func (w *Wire) readCapture(name string, file io.Reader) error {
	const usualStretch = 30 // seconds
	records, warnings, err := capture.Read(file)
	if err != nil {
		return err
	}
	if len(records) == 0 {
		causes := append([]string{"it holds no motion message"}, warnings...)
		return errors.New(strings.Join(causes, "; "))
	}
	first := slices.IndexFunc(records, func(r capture.Record) bool { return r.Kind.FromClient() })
	from := math.Floor(records[max(first, 0)].Time)
	w.capture = &Capture{Name: name, Records: records, Warnings: warnings, From: from, To: from + usualStretch}
	w.Show(CapturedMessages)
	return nil
}

// ChooseMessage opens one of the run's own messages, and goes to its tick.
func (w *Workspace) ChooseMessage(index int) {
	messages := w.Deck.Tape().Messages
	if index < len(messages) {
		w.Wire.chosen = index
		w.Deck.Seek(messages[index].Tick)
	}
}
