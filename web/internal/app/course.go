package app

import (
	"slices"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/sim"
)

const invitedKey = "invited"

// Course is the open lesson.
type Course struct {
	Invite bool          // offer the first lesson
	Lesson *course.Entry // nil if none is open
	Step   int           // one past the last is the thing to try
	Met    int           // how many of its goals the reader has met
}

// Trying reports whether the lesson has come to its thing to try.
func (c *Course) Trying() bool { return c.Lesson != nil && c.Step == len(c.Lesson.Steps) }

// Done reports whether the reader has done it.
func (c *Course) Done() bool { return c.Trying() && c.Met == len(c.Lesson.Goals) }

// Pointed is the panel that the present step is about, if any.
func (c *Course) Pointed() course.Panel {
	if c.Lesson == nil || c.Trying() {
		return ""
	}
	return c.Lesson.Steps[c.Step].Panel
}

// hear counts only what the reader does, never what "show me" plays.
func (c *Course) hear(w *sim.World) {
	if c.Trying() && !c.Done() && c.Lesson.Goals[c.Met].Met(w.Frame()) {
		c.Met++
	}
}

// DeclineCourse stops offering the first lesson.
func (a *App) DeclineCourse() {
	a.Course.Invite = false
	a.browser.Store(invitedKey, "yes")
}

// OpenEntry starts a lesson, or plays a scenario of the gallery up to its last expectation.
func (a *App) OpenEntry(e *course.Entry) {
	a.Rival.Link = nil
	a.DeclineCourse()
	if len(e.Steps) > 0 {
		a.goTo(e, 0)
		return
	}
	a.show(e.Scenario.Clone(), 0)
	a.Deck.Play(0, e.Scenario.Expects[len(e.Scenario.Expects)-1].Tick)
	if a.Tab = ScriptTab; e.Scenario.Compare != nil {
		a.Tab = DiffTab
	}
}

// GoToStep shows a step of the open lesson, paused at its moment.
func (a *App) GoToStep(step int) { a.goTo(a.Course.Lesson, step) }

func (a *App) goTo(lesson *course.Entry, step int) {
	a.cue(lesson)
	if a.Course = (Course{Lesson: lesson, Step: step}); a.Course.Trying() {
		role := a.Role
		a.New()
		a.Course.Lesson, a.Role = lesson, role
		return
	}
	s := lesson.Steps[step]
	a.Deck.Seek(s.Tick)
	a.TallTab = false
	if a.Role = s.Role; slices.Contains([]Tab{WhyTab, InsideTab, DiffTab, WireTab}, Tab(s.Panel)) {
		a.Tab = Tab(s.Panel)
	}
}

// cue puts the lesson's run on the deck, unless it is there.
func (a *App) cue(lesson *course.Entry) {
	if a.Menu = NoMenu; a.Scenario().String() != lesson.Scenario.String() {
		was := a.Course
		a.show(lesson.Scenario.Clone(), 0)
		a.Course = was
	}
}

// ShowMe plays up to the step's moment. For the thing to try, it plays the whole run.
func (a *App) ShowMe() {
	c, role := &a.Course, a.Role
	a.cue(c.Lesson)
	if a.Role = role; c.Trying() {
		a.Deck.Play(0, a.Deck.Tape.End)
	} else {
		tick := c.Lesson.Steps[c.Step].Tick
		a.Deck.Play(max(tick-3*sim.Second/2, 0), tick)
	}
}
