package files

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/runs"
	"github.com/acmotion/motionlab/web/internal/worker"
)

// Capture is an open packet capture. Its messages never leave the browser.
type Capture struct {
	Name  string
	Found task.Inspected
	Empty error // why it has no message; it stays open, so that other ports can be tried

	task.Stretch               // the client that is shown, and what is to be imported
	Records      []task.Record // that client's
	Chosen       int           // the record that is open

	source task.Source
	job    *jobs.Job // the last that read it
}

// chooseClient offers the half minute from a client's first message for import.
func (c *Capture) chooseClient(index int) {
	const usualStretch = 30 // seconds
	c.Client = index
	c.Records = c.Found.Traffic.RecordsOf(index)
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

func (w *Wire) hasRecords() bool { return w.capture != nil && w.capture.Empty == nil }

// CloseCapture forgets the capture.
func (w *Wire) CloseCapture() {
	if w.capture != nil {
		w.page.Jobs.Stop(w.capture.job)
	}
	w.capture = nil
	w.Show(RunMessages)
}

// ChooseClient turns to another of the capture's clients.
func (w *Wire) ChooseClient(index int) {
	if w.hasRecords() && index < len(w.capture.Found.Traffic.Clients) {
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
	if w.capture == nil {
		return
	}
	source := w.capture.source
	source.Ports = typed
	w.capture.job = w.page.Jobs.Do(jobs.Load, "Reading "+source.File.Name, func(onProgress progress.Func) (func(), error) {
		found, err := worker.Do(w.page.Workers, task.Inspect{Source: source}, onProgress)
		show, err := w.ReadCapture(source, found, err)
		if err != nil {
			return nil, fmt.Errorf("could not read %s again: %w", source.File.Name, err)
		}
		return show, nil
	})
}

// ReadCapture takes the reply and the error from inspecting a capture. It returns the error, unless other ports may help.
func (w *Wire) ReadCapture(source task.Source, found task.Inspected, err error) (show func(), _ error) {
	c := Capture{Name: source.File.Name, Found: found, source: source}
	switch {
	case found.HasOtherUDP:
		c.Empty = err
	case err != nil:
		return nil, err
	default:
		client := 0
		if senders := found.Traffic.Senders(); len(senders) > 0 {
			client = senders[0]
		}
		c.chooseClient(client)
	}
	return func() { w.showCapture(&c) }, nil
}

func (w *Wire) showCapture(c *Capture) {
	w.capture = c
	w.castLog = nil
	w.Show(CapturedMessages)
	w.page.Layout.ShowTab(layout.WireTab)
	w.page.Layout.SetTallTab(true) // the pipeline has nothing to do with a capture until it is imported
	w.page.Notices.Dismiss()
}

// ImportCapture turns the chosen stretch of the capture into a run, and plays it.
func (w *Wire) ImportCapture() {
	if !w.hasRecords() {
		return
	}
	open := *w.capture
	w.capture.job = w.page.Jobs.Do(jobs.Load, "Importing", func(onProgress progress.Func) (func(), error) {
		return w.importStretch(open.source, open.Stretch, onProgress)
	})
}

// importStretch makes a run that stays on the reported path. Its note says how many legs were followed.
func (w *Wire) importStretch(source task.Source, stretch task.Stretch, onProgress progress.Func) (play func(), err error) {
	request := task.Import{Source: source, Stretch: stretch, Table: w.page.GameFile.ForHumans(), Follow: true}
	imported, err := worker.Do(w.page.Workers, request, onProgress)
	if err != nil {
		return nil, err
	}
	o, err := w.page.Opener.Load(imported.Scenario, runs.FromElsewhere, onProgress)
	if err != nil {
		return nil, err
	}
	return func() {
		w.page.Opener.Show(o)
		w.feed.imported = &realPlay{title: imported.Scenario.Title, check: task.Check{Source: source, Stretch: stretch, Table: request.Table}}
		w.page.Layout.SetTallTab(false)
		w.page.Layout.ShowTab(layout.NoTab) // the note and the panels need the room
		w.page.Deck.TogglePlay()
	}, nil
}
