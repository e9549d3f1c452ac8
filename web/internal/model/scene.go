package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/notice"
	"github.com/acmotion/motionlab/web/internal/steering"
)

// Scene is the stage's frame.
type Scene struct {
	Pointed bool
	Zoom    Zoom
}

// Zoom is the buttons in the stage's corner.
type Zoom struct {
	HasSeveralViews bool
	Overlaid        bool
}

// Side is the section of the side view.
type Side struct {
	IsShown bool
	IsAsked bool // it stays, and so do the launch's arrow and cap
}

// Dock is the row under the stage.
type Dock struct {
	Keypad  Keypad
	Actions Actions
}

// Keypad is the on-screen keys.
type Keypad struct {
	Keymap *steering.Keymap
	Shown  sim.Controls
	Lit    sim.Controls
}

// Actions is the bar of buttons beside the keys.
type Actions struct {
	Shown    bool
	OpenMenu layout.Menu
	Dead     bool

	Target  string // the chosen one; empty if the run has none
	Targets string // all their names, separated by spaces
}

// Messages is what shows at the foot of the column.
type Messages struct {
	Jobs      [3]jobs.Job // by kind
	Unsaved   string      // says that some work is not being kept
	FeedOffer string      // says why a live feed can be opened
	Notice    notice.Notice
	Refusals  [2]tape.Refusal // oldest first; the zero value is none
	TakeOver  string          // says where the built-in table has taken over
}

func (b *Builder) scene() Scene {
	return Scene{
		Pointed: b.pointed("stage"),
		Zoom:    Zoom{HasSeveralViews: b.work.Stage.HasSeveralViews(), Overlaid: b.work.Stage.Overlaid()},
	}
}

func (b *Builder) side() Side {
	return Side{IsShown: b.work.Stage.ShowsSide(), IsAsked: b.work.Stage.LaunchAsked()}
}

func (b *Builder) dock() Dock {
	if b.work.Layout.Locked() {
		return Dock{Keypad: Keypad{Keymap: b.work.Keyboard.Keymap()}}
	}
	forward := b.frame.Interp.Forward
	return Dock{
		Keypad: b.keypad(),
		Actions: Actions{
			Shown:    b.work.Lesson.ShowsActions(),
			OpenMenu: b.work.Layout.Menu(),
			Dead:     forward == motion.Dead,
			Target:   b.work.Targets.Chosen(),
			Targets:  strings.Join(b.targetNames(), " "),
		},
	}
}

func (b *Builder) keypad() Keypad {
	lit := b.held.With(sim.Autorun, b.frame.Autorun)
	if b.work.Deck.Recording() {
		lit |= b.work.Deck.Physical()
	}
	var shown sim.Controls
	for _, control := range sim.AllControls() {
		shown = shown.With(control, b.work.Lesson.ShowsKey(control))
	}
	return Keypad{Keymap: b.work.Keyboard.Keymap(), Shown: shown, Lit: lit}
}

func (b *Builder) messages() Messages {
	return Messages{
		Jobs:      b.work.Jobs.All(),
		Unsaved:   b.unsavedWarning(),
		FeedOffer: b.feedOffer(),
		Notice:    b.work.Notices.Current(),
		Refusals:  b.recentRefusals(),
		TakeOver:  b.takeOverWarning(),
	}
}

func (b *Builder) feedOffer() string {
	feed := b.work.Feed
	switch {
	case !feed.IsOffered():
		return ""
	case feed.IsBehind():
		return "You have changed this run, so it no longer follows the live feed."
	default:
		return "A client has sent a live feed."
	}
}

func (b *Builder) unsavedWarning() string {
	count := b.work.Shelf.Unsaved()
	if count == 0 || b.work.Layout.Embedded() {
		return ""
	}
	return fmt.Sprintf("Not saved: %v. Closing this tab would lose %s.", b.work.Shelf.Fault(), report.Count(count, "run"))
}

// recentRefusals is the latest of the last few seconds. The timeline keeps the rest.
func (b *Builder) recentRefusals() [2]tape.Refusal {
	const shownFor = 3 * sim.Second
	now := b.work.Deck.Tick()
	past := b.pastRefusals()

	var recent [2]tape.Refusal
	for i, refusal := range past[max(len(past)-len(recent), 0):] {
		if now-refusal.Tick < shownFor && !b.triedAgainSince(refusal.Tick) {
			recent[i] = refusal
		}
	}
	return recent
}

// pastRefusals lists the mover's refusals up to the playhead.
func (b *Builder) pastRefusals() []tape.Refusal {
	return tape.UpTo(b.work.Deck.Tape().Refusals, b.work.Deck.Tick(), func(r *tape.Refusal) sim.Tick { return r.Tick })
}

// eventsSince lists the events after a tick, up to the playhead.
func (b *Builder) eventsSince(tick sim.Tick) []sim.Event {
	run := b.work.Deck.Tape()
	return run.Scenario().Events[run.EventsUpTo(tick):run.EventsUpTo(b.work.Deck.Tick())]
}

// triedAgainSince reports whether a jump or a command has been asked for after a tick, up to the playhead.
// A refusal from before that would be taken for the answer to it.
func (b *Builder) triedAgainSince(tick sim.Tick) bool {
	return slices.ContainsFunc(b.eventsSince(tick), func(e sim.Event) bool {
		startsJump := e.Control == sim.Jump && (e.Verb == sim.Down || e.Verb == sim.Tap)
		return startsJump || e.Verb == sim.Do || e.Verb == sim.Server
	})
}
