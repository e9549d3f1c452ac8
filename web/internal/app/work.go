package app

import (
	"fmt"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// Work is what a reload must bring back.
type Work struct {
	Text   string
	Tick   sim.Tick
	Draft  string // a script that does not parse yet
	Lesson string
	Step   int
}

// Version is equal for two moments only if their Work is.
type Version struct {
	edition, events, step int
	end, tick             sim.Tick
	title, note, draft    string
}

// Version is cheap enough to ask for after every change.
func (a *App) Version() Version {
	d, s := a.Deck, a.Scenario()
	return Version{d.Edition, len(s.Events), a.Course.Step, d.Tape.End, d.Tick, s.Title, s.Note, a.Script.broken()}
}

// SameRun reports whether two versions differ in nothing that a link's scenario holds.
func (v Version) SameRun(other Version) bool {
	v.tick, v.draft, v.step = other.tick, other.draft, other.step
	return v == other
}

// Work returns the present work.
func (a *App) Work() Work {
	w := Work{Text: a.Scenario().String(), Tick: a.Deck.Tick, Draft: a.Script.broken(), Step: a.Course.Step}
	if a.Course.Lesson != nil {
		w.Lesson = a.Course.Lesson.Name
	}
	return w
}

// Restore brings work back.
func (a *App) Restore(w Work) error {
	s, err := scenario.Parse(w.Text)
	if err != nil {
		return fmt.Errorf("the saved work could not be restored: %w", err)
	}
	invite := a.Course.Invite && len(s.Events) == 0
	a.show(s, w.Tick)
	a.Course.Invite = invite
	if i := course.Find(course.Lessons(), w.Lesson); i >= 0 {
		lesson := course.Lessons()[i]
		a.Course = Course{Lesson: lesson, Step: min(max(w.Step, 0), len(lesson.Steps))}
	}
	if w.Draft != "" {
		a.Tab = ScriptTab
		a.Type(w.Draft)
	}
	return nil
}
