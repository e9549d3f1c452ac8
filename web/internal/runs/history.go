package runs

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/library"
)

// entryFormat is the format of the history entries that are written. Those of format 1 do not say so.
const entryFormat = 2

// entry is what one entry of the tab's history holds, as a line of JSON. The run's text
// follows that line, unless the library has it safe. docs/storage.md has the format.
type entry struct {
	Format int
	Entry  string     // tells it from the tab's other entries
	Run    library.ID `json:",omitempty"` // if it is the user's own
	Draft  string     `json:",omitempty"`
	Tick   sim.Tick
	Feed   bool `json:",omitempty"`
	View

	// Only format 1 has these.
	Text   string `json:",omitempty"`
	Serial int    `json:",omitempty"`
}

// View is the part of an entry that says how its run was shown.
type View struct {
	SavedPlace
	Present bool       `json:",omitempty"`
	Tab     layout.Tab `json:",omitempty"`
	SavedLog
}

// SavedLog is the part of a history entry that says what checking another client's log found. The log itself is not kept.
type SavedLog struct {
	Log       bool          `json:",omitempty"` // there was one
	LogName   string        `json:",omitempty"`
	PlayedRun string        `json:",omitempty"` // the title of the run that gave the input, if the log shows none
	Outcome   string        `json:",omitempty"`
	Verdict   []string      `json:",omitempty"` // the sentence, and then the figures
	Mismatch  *sim.Tick     `json:",omitempty"`
	Rows      []task.Row    `json:",omitempty"`
	Remark    string        `json:",omitempty"`
	Hints     []task.Advice `json:",omitempty"`
	Reading   []string      `json:",omitempty"`
}

// SavedPlace is the part of a history entry that says where in a lesson the reader is.
type SavedPlace struct {
	Lesson     string     `json:",omitempty"` // the name of one of the course
	LessonText string     `json:",omitempty"` // or a user's scenario, if the entry's own run is another
	LessonRun  library.ID `json:",omitempty"` // and its id, if it is this user's
	NoLesson   bool       `json:",omitempty"` // the run has one of its own, and the user has closed it
	Step       int        `json:",omitempty"`
	Solved     bool       `json:",omitempty"` // that step is the exercise, and the reader has done it
}

// Viewer is the rest of the page, as the history sees it.
type Viewer interface {
	View() View
	// Resume shows a run as it was left.
	Resume(Opening, View)
	// OpenAddress opens the link in an entry that the page has never written.
	OpenAddress(address string, onProgress progress.Func) error
}

// History writes the open run into the tab's history, and opens the entries that Back and Forward come to.
type History struct {
	page        Page
	viewer      Viewer
	entry       entryStatus
	leftEntries map[string]string // by name: what those that were left before they could be written should hold
}

// NewHistory returns the history of a page that has just been loaded.
func NewHistory(page Page, viewer Viewer) *History {
	return &History{page: page, viewer: viewer, leftEntries: map[string]string{}}
}

// entryStatus is how the open run stands to the tab's present history entry.
type entryStatus struct {
	arriving  *Arrival // the entry is about a run that is still being opened, and must be left alone
	holdsView bool     // it holds the run as it was looked at, which is worth going Back to
	name      string   // empty until it is first written
	state     string   // as last written
	copyTried change   // what Sync last saved
}

// change is equal for two moments only if the run and its draft are.
type change struct {
	run   deck.Version
	draft string
}

// IsArriving reports whether the present entry's run is still being opened.
func (h *History) IsArriving() bool { return h.entry.arriving != nil }

// Turn saves the open run, calls swap to put another in its place, and gives that one an entry.
func (h *History) Turn(o Opening, swap func()) {
	needsEntry := !o.Arrived && (h.IsArriving() || !h.page.Document.IsBlank())
	if o.Arrived {
		h.page.Document.keep()
	} else {
		h.Save()
	}
	swap()
	if needsEntry && !h.page.Layout.Embedded() {
		h.pushEntry()
	} else {
		h.entry = entryStatus{holdsView: h.isViewing()}
		h.Save()
	}
}

// Save keeps the user's changes, and writes the tab's history entry.
// The page calls it soon after each change, and when it is about to be left.
func (h *History) Save() {
	h.page.Document.keep()
	if h.page.Layout.Embedded() || h.entry.arriving != nil {
		return
	}
	if h.entry.holdsView && h.page.Document.ID() != "" {
		h.pushEntry() // the user has made a copy, and Back leads to the original
		return
	}
	state := h.entryState()
	if state != h.entry.state {
		h.entry.state = state
		h.page.Browser.ReplaceEntry(state, h.page.Document.origin == FromAddress && h.page.Document.IsUntouched())
	}
}

// Sync saves the first change to someone else's run without delay, so that Back leads to the original.
func (h *History) Sync() {
	if !h.entry.holdsView || h.page.Document.IsUntouched() {
		return
	}
	key := change{run: h.page.Deck.Version(), draft: h.page.Document.editor.Draft()}
	if key != h.entry.copyTried {
		h.entry.copyTried = key
		h.Save()
	}
}

func (h *History) pushEntry() {
	h.entry = entryStatus{holdsView: h.isViewing()}
	h.entry.state = h.entryState()
	h.page.Browser.PushEntry(h.entry.state)
}

// isViewing reports whether the open run is someone else's.
func (h *History) isViewing() bool {
	return h.page.Document.ID() == "" && h.page.Document.origin != FromNothing
}

func (h *History) entryState() string {
	if h.entry.name == "" {
		h.entry.name = strconv.FormatUint(rand.Uint64(), 36)
	}
	d := h.page.Document
	e := entry{Format: entryFormat, Entry: h.entry.name, Run: d.id, Tick: h.page.Deck.Tick()}
	e.Feed = d.origin == FromFeed && d.id == ""
	e.View = h.viewer.View()
	body := ""
	if d.id == "" || d.library.IsUnsaved(d.id) {
		body = h.page.Deck.Text().String()
		e.Draft = h.page.Document.editor.Draft()
	}
	line, _ := json.Marshal(e) // plain data always encodes
	return string(line) + "\n" + body
}

// Arrival is a history entry that the tab has come to: by loading, by Back or Forward, or by a new address.
type Arrival struct {
	Address string
	State   string // empty for an entry that the page has never written
}

// Arrive shows what a history entry holds, or else what its address says.
func (h *History) Arrive(arrival Arrival) {
	h.page.Document.keep()
	h.rememberLeftEntry()
	h.entry = entryStatus{arriving: &arrival}
	h.page.Jobs.Start(jobs.Load, "Opening", func(onProgress progress.Func) error {
		err := h.openArrival(arrival, onProgress)
		if h.entry.arriving == &arrival {
			// Nothing was opened, so the entry is now about the run that stays.
			h.entry = entryStatus{holdsView: h.isViewing()}
			h.Save()
		}
		return err
	})
}

// rememberLeftEntry notes what the entry that has just been left should hold, since it can no longer be written.
func (h *History) rememberLeftEntry() {
	isCopyOfView := h.entry.holdsView && h.page.Document.ID() != ""
	if h.entry.name == "" || isCopyOfView {
		return
	}
	if state := h.entryState(); state != h.entry.state {
		h.leftEntries[h.entry.name] = state
	}
}

func parseEntry(state string) (e entry, body string, err error) {
	line, body, _ := strings.Cut(state, "\n")
	err = json.Unmarshal([]byte(line), &e)
	return e, body, err
}

func (h *History) openArrival(arrival Arrival, onProgress progress.Func) error {
	e, body, err := parseEntry(arrival.State)
	if later, ok := h.leftEntries[e.Entry]; ok {
		delete(h.leftEntries, e.Entry)
		e, body, err = parseEntry(later)
	}
	if err != nil || h.page.Layout.Embedded() {
		return h.viewer.OpenAddress(arrival.Address, onProgress)
	}

	var run library.Run
	if e.Format < entryFormat {
		e = h.latestOldEntry(e)
		run = h.runOfOldEntry(e)
	} else {
		run, err = h.runOfEntry(e, body)
	}
	if err != nil {
		empty := Empty(&scenario.Scenario{}, sim.Settings{}, 0, h.page.Opener.tables.ForNewRuns())
		empty.Arrived = true
		h.page.Opener.Show(empty)
		return err
	}

	o, err := h.page.Opener.LoadKept(run, onProgress)
	if err != nil {
		return fmt.Errorf("the saved run could not be opened: %w", err)
	}
	o.Arrived = true
	o.Tick = e.Tick
	switch {
	case run.ID != "":
		// It is the user's own.
	case e.Feed:
		o.Origin = FromFeed
	case len(o.Tape.Scenario().Events) == 0 && o.Tape.End == 0:
		o.Origin = FromNothing
	case strings.Contains(arrival.Address, "#"):
		o.Origin = FromAddress
	default:
		o.Origin = FromElsewhere
	}
	h.viewer.Resume(o, e.View)
	return nil
}

// runOfEntry finds the run that an entry is about.
func (h *History) runOfEntry(e entry, body string) (library.Run, error) {
	shelf := h.page.Document.library
	own := library.Run{Text: body, Draft: e.Draft}
	if e.Run == "" {
		return own, nil
	}
	id := e.Run
	if body != "" && !shelf.IsUnsaved(id) {
		// Storage refused this version, so the entry may have the only copy.
		id = shelf.Recover(body, e.Draft)
	}
	run, found := shelf.Peek(id)
	if !found {
		return library.Run{}, errors.New("the run that was open here has been deleted")
	}
	return run, nil
}

// latestOldEntry is a format 1 entry, or its second copy if that was written later.
func (h *History) latestOldEntry(e entry) entry {
	var second entry
	if json.Unmarshal([]byte(h.page.Browser.LoadSession(e.Entry)), &second) == nil && second.Serial > e.Serial {
		return second
	}
	return e
}

// runOfOldEntry moves a format 1 entry's work into the library. That format did not
// tell the user's work from what they looked at, so all is kept that is not empty.
func (h *History) runOfOldEntry(e entry) library.Run {
	shelf := h.page.Document.library
	const emptyRun = "motionlab 1\n\n0.000 end\n"
	if e.Text == emptyRun && e.Draft == "" {
		return library.Run{Text: "motionlab 1\n"}
	}
	run, _ := shelf.Peek(shelf.AddOld(e.Entry, e.Text, e.Draft, e.Tick))
	return run
}
