package library

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/source"
)

// Untitled stands in for the title of a run that has none.
const Untitled = "Untitled run"

// Summary is what the list shows of a run.
type Summary struct {
	ID      ID
	Title   string
	Remark  string // where the run came from, such as "before trimming"
	Changed time.Time
	Length  sim.Tick
	Events  int
	Unsaved bool // storage refused it

	HasDraft  bool
	Sketch    Sketch
	VersionOf ID // the run from which it was set aside, if it was
}

// Family is the same for a run and all its versions.
func (s Summary) Family() ID { return cmp.Or(s.VersionOf, s.ID) }

// Run is one of the user's runs.
type Run struct {
	Summary
	Text  string   // as typed; it parses
	Draft string   // typed since, and not played, as a rule because it has an error
	Tick  sim.Tick // where the playhead was

	revision string // is new each time that the run is stored
}

// content is what the user made. Two runs with equal content are copies of each other.
type content struct{ text, draft string }

func (r Run) content() content { return content{r.Text, r.Draft} }

func (r Run) withTitle(title string) Run {
	r.Text = source.WithTitle(r.Text, title)
	r.Title = source.Title(r.Text)
	if r.Draft != "" {
		r.Draft = source.WithTitle(r.Draft, title)
	}
	return r
}

// A run is stored under runPrefix and its id, as a line of JSON and then its text. docs/storage.md has the format.
const (
	runPrefix     = "run-"
	storageFormat = 2
)

// header is that line. Its names are released.
type header struct {
	Format   int      `json:"format"`
	Revision string   `json:"revision"`
	Title    string   `json:"title,omitempty"`
	Remark   string   `json:"remark,omitempty"`
	Changed  int64    `json:"changed"` // Unix time in ms
	Length   sim.Tick `json:"length"`
	Events   int      `json:"events"`
	Tick     sim.Tick `json:"tick"`
	Draft    string   `json:"draft,omitempty"`

	VersionOf ID `json:"version_of,omitempty"`
	Sketch
}

func headerOf(run Run) header {
	return header{
		Format:   storageFormat,
		Revision: run.revision,
		Title:    run.Title,
		Remark:   run.Remark,
		Changed:  run.Changed.UnixMilli(),
		Length:   run.Length,
		Events:   run.Events,
		Tick:     run.Tick,
		Draft:    run.Draft,

		VersionOf: run.VersionOf,
		Sketch:    run.Sketch,
	}
}

func (h header) run(id ID, text string) Run {
	return Run{
		Summary: Summary{
			ID:      id,
			Title:   h.Title,
			Remark:  h.Remark,
			Changed: time.UnixMilli(h.Changed),
			Length:  h.Length,
			Events:  h.Events,

			HasDraft:  h.Draft != "",
			Sketch:    h.Sketch,
			VersionOf: h.VersionOf,
		},
		Text:     text,
		Draft:    h.Draft,
		Tick:     h.Tick,
		revision: h.Revision,
	}
}

func encode(run Run) string {
	line, _ := json.Marshal(headerOf(run)) // plain data always encodes
	return string(line) + "\n" + run.Text
}

// decode reads a stored run. One whose first line cannot be read is still listed, since its text may be whole.
func decode(id ID, stored string) (Run, bool) {
	if stored == "" {
		return Run{}, false
	}
	line, body, _ := strings.Cut(stored, "\n")
	var h header
	if err := json.Unmarshal([]byte(line), &h); err != nil {
		h = header{Title: source.Title(body), Remark: "its details could not be read"}
	}
	return h.run(id, body), true
}
