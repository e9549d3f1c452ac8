// Package course holds the lessons and the gallery. Each is a scenario file;
// a lesson's text is in comments that start with "#:". docs/lessons.md has the format.
package course

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

//go:embed lessons/*.motion gallery/*.motion
var files embed.FS

// Panel is a part of the page that a step can point at.
type Panel string

// Panels lists every Panel.
var Panels = []Panel{
	"stage", "hold-key", "states", "pending-motions", "velocity", "timeline", "move-to",
	"why", "inside", "diff", "wire", // the tabs
}

// Step is a few sentences about one moment of the run.
type Step struct {
	Tick  sim.Tick
	Panel Panel
	Role  sim.Role // whose state the panels show
	Text  string
}

// Entry is a lesson, or a scenario of the gallery, which has no steps.
type Entry struct {
	Name     string // that of its file, without the number in front
	Scenario *scenario.Scenario
	Steps    []Step
	Try      string // what the reader is asked to do at the end
	Goals    []Goal // to be met one after another
}

// Lessons is the course, in order.
var Lessons = sync.OnceValue(func() []*Entry { return load("lessons") })

// Gallery is the reported bugs, and then a scenario for each quirk that play can reach.
var Gallery = sync.OnceValue(func() []*Entry { return load("gallery") })

// Find returns the index of the entry with a name, or -1.
func Find(entries []*Entry, name string) int {
	return slices.IndexFunc(entries, func(e *Entry) bool { return e.Name == name })
}

// FromLink finds what a link's "#lesson=NAME" or "#gallery=NAME" names. It is nil for any other link.
func FromLink(link string) (*Entry, error) {
	if len(findEntryLinks(link)) == 0 {
		return nil, nil
	}
	opened, err := Open(link, nil)
	return opened.Entry, err
}

// load panics on a bad file, since the files are part of the program.
func load(folder string) []*Entry {
	names, _ := fs.Glob(files, folder+"/*") // the pattern is valid
	var entries []*Entry
	for _, name := range names {
		source, _ := files.ReadFile(name) // it was just listed
		entry, err := parse(string(source))
		if err != nil {
			panic(fmt.Sprintf("course: %s: %v", name, err))
		}
		numbered := strings.TrimSuffix(path.Base(name), ".motion")
		entry.Name = strings.TrimLeft(numbered, "0123456789-")
		entries = append(entries, entry)
	}
	return entries
}
