package files

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"sort"

	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/runs"
)

// Capture is an open packet capture. Its messages never leave the page.
type Capture struct {
	Name  string
	Ports capture.Ports

	// One of these is nil. A capture with nothing on its ports stays open, so that others can be tried.
	Found *capture.Capture
	Empty *capture.EmptyError

	Client   int           // the index of the one that is shown and imported
	Records  []task.Record // that client's
	From, To float64       // the stretch to import, in seconds
	Chosen   int           // the record that is open

	file *io.SectionReader
}

// chooseClient offers the half minute from a client's first message for import.
func (c *Capture) chooseClient(index int) {
	const usualStretch = 30 // seconds
	c.Client = index
	c.Records = c.Found.RecordsOf(index)
	c.Chosen = 0
	first := slices.IndexFunc(c.Records, func(r task.Record) bool { return r.Kind.FromClient() })
	c.From = math.Floor(c.Records[max(first, 0)].Time)
	c.To = c.From + usualStretch
}

// Capture is the open capture, if there is one.
func (w *Wire) Capture() (Capture, bool) {
	if w.capture == nil {
		return Capture{}, false
	}
	return *w.capture, true
}

func (w *Wire) hasRecords() bool { return w.capture != nil && w.capture.Found != nil }

// CloseCapture forgets the capture.
func (w *Wire) CloseCapture() {
	w.capture = nil
	w.Show(RunMessages)
}

// ChooseClient turns to another of the capture's clients.
func (w *Wire) ChooseClient(index int) {
	if w.hasRecords() && index < len(w.capture.Found.Clients) {
		w.capture.chooseClient(index)
	}
}

// ChooseRecord opens one of the capture's messages.
func (w *Wire) ChooseRecord(index int) {
	if w.hasRecords() {
		w.capture.Chosen = min(index, len(w.capture.Records)-1)
	}
}

// SetImportFrom chooses the second of the capture at which to start importing, and opens the message there.
func (w *Wire) SetImportFrom(seconds float64) {
	if !w.hasRecords() {
		return
	}
	w.capture.From = seconds
	records := w.capture.Records
	w.ChooseRecord(sort.Search(len(records), func(i int) bool { return records[i].Time >= seconds }))
}

// SetImportTo chooses the second at which to stop importing.
func (w *Wire) SetImportTo(seconds float64) {
	if w.hasRecords() {
		w.capture.To = seconds
	}
}

// SetCapturePorts reads the capture again, for a server on other ports.
func (w *Wire) SetCapturePorts(typed string) {
	open, ok := w.Capture()
	if !ok {
		return
	}
	ports, err := capture.ParsePorts(typed)
	if err != nil {
		w.page.Notices.Fail(err)
		return
	}
	w.page.Jobs.StartLater(jobs.Load, "Reading "+open.Name, func(onProgress progress.Func) error {
		if err := w.readCapture(Capture{Name: open.Name, Ports: ports, file: open.file}, onProgress); err != nil {
			return fmt.Errorf("could not read %s again: %w", open.Name, err)
		}
		return nil
	})
}

// ReadCapture opens a capture, for a server on the usual ports.
func (w *Wire) ReadCapture(name string, file *io.SectionReader, onProgress progress.Func) error {
	return w.readCapture(Capture{Name: name, file: file}, onProgress)
}

// readCapture fills in a capture that has its name, ports and file, and shows it.
func (w *Wire) readCapture(c Capture, onProgress progress.Func) error {
	found, err := capture.Read(WholeFile(c.file, int(c.file.Size()), onProgress), c.Ports)

	empty, isEmpty := errors.AsType[*capture.EmptyError](err)
	switch {
	case isEmpty && empty.HasOtherUDP:
		c.Empty = empty
	case err != nil:
		return err
	default:
		c.Found = found
		client := 0
		if senders := found.Senders(); len(senders) > 0 {
			client = senders[0]
		}
		c.chooseClient(client)
	}

	w.capture = &c
	w.castLog = nil
	w.Show(CapturedMessages)
	w.page.Layout.ShowTab(layout.WireTab)
	w.page.Layout.SetTallTab(true) // the pipeline has nothing to do with a capture until it is imported
	w.page.Notices.Dismiss()
	return nil
}

// ImportCapture turns the chosen stretch of the capture into a run, and plays it.
func (w *Wire) ImportCapture() {
	if !w.hasRecords() {
		return
	}
	open := *w.capture
	w.page.Jobs.Start(jobs.Load, "Importing", func(onProgress progress.Func) error {
		run, err := open.Found.Import(w.page.GameFile.ForHumans(), open.Client, open.From, open.To)
		if err != nil {
			return err
		}
		return w.playImported(run, onProgress)
	})
}

// playImported shows a run, and says how far it is from the reported path.
func (w *Wire) playImported(run *imported.Run, onProgress progress.Func) error {
	o, err := w.page.Opener.Load(run.Scenario, runs.FromElsewhere, onProgress)
	if err != nil {
		return err
	}
	w.page.Opener.Show(o)
	w.feed.imported = run
	w.page.Layout.SetTallTab(false)
	w.page.Deck.TogglePlay()
	w.page.Notices.Tell(run.Distance())
	return nil
}
