// Package course holds the lessons and the gallery. Each is a scenario file;
// a lesson's text is in comments that start with "#:". docs/lessons.md has the format.
package course

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

//go:embed lessons/*.motion gallery/*.motion
var files embed.FS

// Panel is a part of the page that a step can point at.
type Panel string

// Panels lists them. The last four are tabs.
var Panels = []Panel{"stage", "hold-key", "states", "pending-motions", "velocity", "timeline", "why", "inside", "diff", "wire"}

// Step is a few sentences about one moment of the run.
type Step struct {
	Tick  sim.Tick
	Panel Panel
	Role  sim.Role // whose state the panels show
	Text  string
}

// Entry is a lesson, or a scenario of the gallery, which has no steps.
type Entry struct {
	Name     string // its file's, without the number in front
	Scenario *scenario.Scenario
	Steps    []Step
	Try      string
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

func load(folder string) (entries []*Entry) {
	paths, _ := fs.Glob(files, folder+"/*") // the pattern is valid
	for _, file := range paths {
		text, _ := files.ReadFile(file) // it was just listed
		entry, err := Parse(string(text))
		if err != nil {
			panic(fmt.Sprintf("course: %s: %v", file, err))
		}
		entry.Name = strings.TrimLeft(strings.TrimSuffix(path.Base(file), ".motion"), "0123456789-")
		entries = append(entries, entry)
	}
	return entries
}

// Parse reads a scenario and the lesson in its comments.
func Parse(text string) (*Entry, error) {
	s, err := scenario.Parse(text)
	if err != nil {
		return nil, err
	}
	e := &Entry{Scenario: s}
	for n, line := range strings.Split(text, "\n") {
		if directive, ok := strings.CutPrefix(line, "#:"); ok {
			if err := e.read(strings.Fields(directive)); err != nil {
				return nil, fmt.Errorf("line %d: %w", n+1, err)
			}
		}
	}
	return e, nil
}

func (e *Entry) read(words []string) error {
	switch {
	case len(words) > 3 && words[0] == "step":
		seconds, err := text.Number(words[1])
		panel, remote := strings.CutPrefix(words[2], "observer.")
		step := Step{Tick: sim.TickAt(seconds), Panel: Panel(panel), Text: strings.Join(words[3:], " ")}
		if remote {
			step.Role = sim.Remote
		}
		if e.Steps = append(e.Steps, step); !slices.Contains(Panels, step.Panel) {
			return fmt.Errorf("no panel is called %q", panel)
		}
		return err
	case len(words) > 1 && words[0] == "try":
		e.Try = strings.Join(words[1:], " ")
		return nil
	case len(words) > 1 && words[0] == "goal":
		goal, err := parseGoal(strings.Join(words[1:], " "))
		e.Goals = append(e.Goals, goal)
		return err
	}
	return errors.New("want step TIME PANEL TEXT, try TEXT, or goal CONDITIONS")
}

// FromLink finds what a link's "#lesson=NAME" or "#gallery=NAME" names. It is nil for any other link.
func FromLink(link string) (*Entry, error) {
	_, fragment, _ := strings.Cut(link, "#")
	fragment, _, _ = strings.Cut(fragment, "&")
	kind, name, _ := strings.Cut(fragment, "=")
	shelf := map[string]func() []*Entry{"lesson": Lessons, "gallery": Gallery}[kind]
	if shelf == nil {
		return nil, nil
	}
	var names []string
	for _, e := range shelf() {
		if names = append(names, e.Name); e.Name == strings.TrimRight(name, " \n.,;)>]") {
			return e, nil
		}
	}
	return nil, text.Unknown(kind, name, names)
}
