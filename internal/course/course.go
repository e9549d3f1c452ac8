// Package course holds the lessons and the gallery, and reads the lesson that anyone can write into a scenario.
// A lesson's text is in comments that start with "#:". docs/lessons.md has the format.
//
// The tests hold the course's lessons to more than the page asks of a user's. Every expect must pass, and every figure in
// the text needs an expect or a set behind it. A step has at most 220 characters, a glossary entry for each name in
// backquotes, and a line unless it is on the stage or the timeline. That line must be in view on a laptop, a phone and a
// projector. Each exercise needs a right attempt that passes and a wrong one that does not, in
// web/internal/workspace/exercise_test.go.
package course

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/acmotion/motionlab/motion/scenario"
)

//go:embed lessons/*/*.motion gallery/*.motion
var files embed.FS

// Entry is a scenario with its lesson. One of the gallery has no steps.
type Entry struct {
	Lesson
	Name     string // that of its file, without the number in front; empty for a lesson that a user wrote
	Scenario *scenario.Scenario
	Part     *Part  // nil unless it is in the course
	Source   string // its file
}

// Part is some lessons that belong together.
type Part struct {
	Title  string
	folder string
}

// Parts lists the parts of the course. The first is its core, on which the others build.
var Parts = []*Part{
	{"The core", "core"},
	{"Running and jumping", "moving"},
	{"Actions and keys", "actions"},
	{"What others see", "network"},
	{"Orders from the server", "orders"},
}

// Lessons lists the lessons of this part.
func (p *Part) Lessons() []*Entry {
	isElsewhere := func(e *Entry) bool { return e.Part != p }
	return slices.DeleteFunc(slices.Clone(Lessons()), isElsewhere)
}

// Lessons is the course, in order.
var Lessons = sync.OnceValue(func() []*Entry {
	var all []*Entry
	for _, part := range Parts {
		all = append(all, load("lessons/"+part.folder, part)...)
	}
	return all
})

// Gallery is the reported bugs, and then a scenario for each quirk that play can reach.
var Gallery = sync.OnceValue(func() []*Entry { return load("gallery", nil) })

// Next is the lesson that follows in the course, or nil.
func (e *Entry) Next() *Entry {
	all := Lessons()
	index := slices.Index(all, e)
	if index < 0 || index == len(all)-1 {
		return nil
	}
	return all[index+1]
}

// Find returns the index of the entry with a name, or -1.
func Find(entries []*Entry, name string) int {
	return slices.IndexFunc(entries, func(e *Entry) bool { return e.Name == name })
}

// load panics on a bad file, since the files are part of the program.
func load(folder string, part *Part) []*Entry {
	listed, err := files.ReadDir(folder)
	if err != nil {
		panic(fmt.Sprintf("course: %v", err))
	}
	var entries []*Entry
	for _, file := range listed {
		name := folder + "/" + file.Name()
		source, _ := files.ReadFile(name) // it was just listed
		entry, err := parseEntry(string(source))
		if err != nil {
			panic(fmt.Sprintf("course: %s: %v", name, err))
		}
		numbered := strings.TrimSuffix(file.Name(), ".motion")
		entry.Name = strings.TrimLeft(numbered, "0123456789-")
		entry.Part = part
		entries = append(entries, entry)
	}
	return entries
}

func parseEntry(source string) (*Entry, error) {
	s, err := scenario.Parse(source)
	if err != nil {
		return nil, err
	}
	lesson, faults := Read(s.Lesson)
	if len(faults) > 0 {
		return nil, faults[0]
	}
	s.Lesson = "" // what a reader records from this run is theirs, and the steps would not fit it
	return &Entry{Lesson: lesson, Scenario: s, Source: source}, nil
}
