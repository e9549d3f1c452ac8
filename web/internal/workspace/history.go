package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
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
	savedPlace
	Present bool `json:",omitempty"`
	Feed    bool `json:",omitempty"`
	Log     bool `json:",omitempty"` // another client's log was checked against it

	// Only format 1 has these.
	Text   string `json:",omitempty"`
	Serial int    `json:",omitempty"`
}

// entryStatus is how the open run stands to the tab's present history entry.
type entryStatus struct {
	arriving  *Arrival // the entry is about a run that is still being opened, and must be left alone
	holdsView bool     // it holds the run as it was looked at, which is worth going Back to
	name      string   // empty until it is first written
	state     string   // as last written
	copyTried SaveKey  // when copyAtOnce last saved
}

// SaveKey is equal for two moments only if Save would do the same at both. It is cheap to make.
type SaveKey struct {
	run        deck.Version
	tick       sim.Tick
	draft      string
	lesson     *course.Entry
	step       int
	presenting bool
}

// SaveKey lets the page tell whether there is anything to save.
func (w *Workspace) SaveKey() SaveKey {
	return SaveKey{w.Deck.Version(), w.Deck.Tick(), w.Editor.Draft(), w.Lesson.Entry(), w.Lesson.Step(), w.Layout.Presenting()}
}

// Save keeps the user's changes, and writes the tab's history entry.
// The page calls it soon after each change, and when it is about to be left.
func (w *Workspace) Save() {
	w.Document.keep()
	if w.Layout.Embedded() || w.entry.arriving != nil {
		return
	}
	if w.entry.holdsView && w.Document.id != "" {
		w.pushEntry() // the user has made a copy, and Back leads to the original
		return
	}
	state := w.entryState()
	if state != w.entry.state {
		w.entry.state = state
		w.browser.ReplaceEntry(state, w.Document.origin == fromAddress && w.Document.isUntouched())
	}
}

// copyAtOnce saves the first change to someone else's run without delay, so that Back leads to the original.
func (w *Workspace) copyAtOnce() {
	if !w.entry.holdsView || w.Document.isUntouched() {
		return
	}
	key := w.SaveKey()
	key.tick = 0
	if key != w.entry.copyTried {
		w.entry.copyTried = key
		w.Save()
	}
}

func (w *Workspace) pushEntry() {
	w.entry = entryStatus{holdsView: w.isViewing()}
	w.entry.state = w.entryState()
	w.browser.PushEntry(w.entry.state)
}

// isViewing reports whether the open run is someone else's.
func (w *Workspace) isViewing() bool { return w.Document.id == "" && w.Document.origin != fromNothing }

func (w *Workspace) entryState() string {
	if w.entry.name == "" {
		w.entry.name = strconv.FormatUint(rand.Uint64(), 36)
	}
	d := w.Document
	e := entry{Format: entryFormat, Entry: w.entry.name, Run: d.id, Tick: w.Deck.Tick()}
	e.Feed = d.origin == fromFeed && d.id == ""
	e.Log = w.Feed.current() != nil
	e.savedPlace = w.savePlace()
	e.Present = w.Layout.Presenting()
	body := ""
	if d.id == "" || d.library.IsUnsaved(d.id) {
		body = w.Deck.Text().String()
		e.Draft = w.Editor.Draft()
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
func (w *Workspace) Arrive(arrival Arrival) {
	w.Document.keep()
	w.rememberLeftEntry()
	w.entry = entryStatus{arriving: &arrival}
	w.Jobs.start(LoadJob, "Opening", func(onProgress progress.Func) error {
		err := w.openArrival(arrival, onProgress)
		if w.entry.arriving == &arrival {
			// Nothing was opened, so the entry is now about the run that stays.
			w.entry = entryStatus{holdsView: w.isViewing()}
			w.Save()
		}
		return err
	})
}

// rememberLeftEntry notes what the entry that has just been left should hold, since it can no longer be written.
func (w *Workspace) rememberLeftEntry() {
	isCopyOfView := w.entry.holdsView && w.Document.id != ""
	if w.entry.name == "" || isCopyOfView {
		return
	}
	if state := w.entryState(); state != w.entry.state {
		w.leftEntries[w.entry.name] = state
	}
}

func parseEntry(state string) (e entry, body string, err error) {
	line, body, _ := strings.Cut(state, "\n")
	err = json.Unmarshal([]byte(line), &e)
	return e, body, err
}

func (w *Workspace) openArrival(arrival Arrival, onProgress progress.Func) error {
	e, body, err := parseEntry(arrival.State)
	if later, ok := w.leftEntries[e.Entry]; ok {
		delete(w.leftEntries, e.Entry)
		e, body, err = parseEntry(later)
	}
	if err != nil || w.Layout.Embedded() {
		return w.openAddress(arrival.Address, onProgress)
	}

	var run library.Run
	if e.Format < entryFormat {
		e = w.latestOldEntry(e)
		run = w.runOfOldEntry(e)
	} else {
		run, err = w.runOfEntry(e, body)
	}
	if err != nil {
		empty := emptyRun(&scenario.Scenario{}, sim.Settings{}, w.GameFile.forNewRuns())
		empty.arrived = true
		w.show(empty)
		return err
	}

	o, err := w.loadKept(run, onProgress)
	if err != nil {
		return fmt.Errorf("the saved run could not be opened: %w", err)
	}
	o.arrived = true
	o.tick = e.Tick
	switch {
	case run.ID != "":
		// It is the user's own.
	case e.Feed:
		o.origin = fromFeed
	case len(o.Tape.Scenario().Events) == 0 && o.Tape.End == 0:
		o.origin = fromNothing
	case strings.Contains(arrival.Address, "#"):
		o.origin = fromAddress
	default:
		o.origin = fromElsewhere
	}
	o.lesson = w.restorePlace(e.savedPlace)
	w.Layout.presenting = e.Present
	w.show(o)
	w.resumeLesson(e.savedPlace)
	if e.Feed && w.Feed.live != nil {
		w.Feed.isOffered = true
	} else if e.Log {
		w.Notices.Tell("The run is back, but a client's log is not kept. Open or send it again to check it.")
	}
	return nil
}

func (w *Workspace) openAddress(address string, onProgress progress.Func) error {
	_, fragment, _ := strings.Cut(address, "#")
	if fragment == "" || fragment == "embed" {
		return nil
	}
	// The layout comes first, so that the history entry that the run writes has it.
	w.Layout.presenting = strings.Contains(fragment, presentFlag) && !w.Layout.Embedded()
	if err := w.open(address, fromAddress, onProgress); err != nil {
		w.Layout.presenting = false
		return fmt.Errorf("the address could not be opened: %w", err)
	}
	return nil
}

// runOfEntry finds the run that an entry is about.
func (w *Workspace) runOfEntry(e entry, body string) (library.Run, error) {
	shelf := w.Document.library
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
func (w *Workspace) latestOldEntry(e entry) entry {
	var second entry
	if json.Unmarshal([]byte(w.browser.LoadSession(e.Entry)), &second) == nil && second.Serial > e.Serial {
		return second
	}
	return e
}

// runOfOldEntry moves a format 1 entry's work into the library. That format did not
// tell the user's work from what they looked at, so all is kept that is not empty.
func (w *Workspace) runOfOldEntry(e entry) library.Run {
	shelf := w.Document.library
	const emptyRun = "motionlab 1\n\n0.000 end\n"
	if e.Text == emptyRun && e.Draft == "" {
		return library.Run{Text: "motionlab 1\n"}
	}
	run, _ := shelf.Peek(shelf.AddOld(e.Entry, e.Text, e.Draft, e.Tick))
	return run
}
