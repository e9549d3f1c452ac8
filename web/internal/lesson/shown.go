package lesson

import (
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/sim"
)

// This file says which parts of the page a lesson's reader sees.

// ToggleEverything shows the whole page in this and later lessons, or goes back to what each has introduced.
func (l *Lesson) ToggleEverything() { l.everything = !l.everything }

// CanNarrow reports whether a lesson is being read. Its author always has the whole page.
func (l *Lesson) CanNarrow() bool { return l.at.Entry != nil && !l.follows && l.form == nil }

// Narrows reports whether the page shows only what the lesson has introduced.
func (l *Lesson) Narrows() bool { return l.CanNarrow() && !l.everything }

// Shows reports whether a panel is on the page: a step so far has been about it, or the page is not narrowed.
func (l *Lesson) Shows(panel course.Panel) bool {
	if !l.Narrows() || panel == l.Pointed() {
		return true
	}
	earlier := l.at.Entry.Steps[:l.at.Step]
	return slices.ContainsFunc(earlier, func(step course.Step) bool { return step.Panel == panel })
}

// ShowsKey reports whether a control has its key on the screen. An exercise has those that its lesson presses or names.
func (l *Lesson) ShowsKey(control sim.Control) bool {
	if !l.Narrows() {
		return true
	}
	if !l.InExercise() {
		return l.isTriedInEmbed()
	}
	presses := func(e sim.Event) bool { return isKeyEvent(e) && e.Control == control }
	entry := l.at.Entry
	return entry.Part == nil || slices.ContainsFunc(entry.Scenario.Events, presses) ||
		strings.Contains(entry.Try, "{"+control.String()+"}")
}

// ShowsActions is ShowsKey for the buttons beside the keys.
func (l *Lesson) ShowsActions() bool {
	if !l.Narrows() {
		return true
	}
	if !l.InExercise() {
		return l.isTriedInEmbed()
	}
	acts := func(e sim.Event) bool { return !isKeyEvent(e) }
	return l.at.Entry.Part == nil || slices.ContainsFunc(l.at.Entry.Scenario.Events, acts)
}

func (l *Lesson) isTriedInEmbed() bool {
	return l.page.Layout.Embedded() && l.page.Layout.AskedToPlay()
}

func isKeyEvent(e sim.Event) bool { return e.Verb == sim.Down || e.Verb == sim.Up || e.Verb == sim.Tap }
