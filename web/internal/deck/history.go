package deck

import (
	"slices"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/source"
)

// The bounds on what undo keeps. The latest step is always kept.
const (
	maxSteps      = 200
	maxKeptEvents = 500_000
)

// aspect is what a step changes, and so what undoing it puts back.
type aspect int

const (
	wholeRun aspect = iota
	description
	markedRange
)

// gesture is a kind of change that comes in many small pieces, which together are one step.
type gesture int

const (
	noGesture gesture = iota
	recordingKeys
	typingScript
	typingTitle
	typingNote
	typingLesson
	draggingRange
)

// step is what undo or redo goes to.
type step struct {
	aspect      aspect
	title, note string
	lesson      string
	marked      tape.Span

	// These are only for the whole run.
	scenario *scenario.Scenario
	text     *source.Text
	draft    string
	tick     sim.Tick
}

type history struct {
	undo, redo []step
	gesture    gesture // the one that made the last step, while it goes on
	isSplit    bool    // the gesture goes on, but in a new step
	runStarted bool    // the run has had events or length
	edited     bool    // the user has changed the run since it was opened
	recorded   bool    // and has done some of that by playing
}

func (h history) clone() history {
	h.undo = slices.Clone(h.undo)
	h.redo = slices.Clone(h.redo)
	return h
}

// forgetOldest drops the steps that no longer fit.
func (h *history) forgetOldest() {
	events := 0
	older := h.undo[:len(h.undo)-1]
	for i, kept := range slices.Backward(older) {
		if kept.aspect == wholeRun {
			events += len(kept.scenario.Events)
		}
		if events > maxKeptEvents || len(h.undo)-i > maxSteps {
			h.undo = slices.Delete(h.undo, 0, i+1)
			return
		}
	}
}

// present is the step that would put one aspect back as it is now.
func (d *Deck) present(a aspect) step {
	s := d.Scenario()
	now := step{aspect: a, title: s.Title, note: s.Note, lesson: s.Lesson, marked: d.marked}
	if a == wholeRun {
		now.scenario = s.Clone()
		now.text = d.Text()
		now.draft = d.owner.Draft()
		now.tick = d.tick
	}
	return now
}

// beginStep is called before a change, to make it a step that can be undone.
func (d *Deck) beginStep(a aspect, g gesture) {
	h := &d.history
	if g != noGesture && g == h.gesture && !h.isSplit {
		return
	}
	h.undo = append(h.undo, d.present(a))
	h.redo = nil
	h.gesture = g
	h.isSplit = false
	h.edited = h.edited || a != markedRange
	h.recorded = h.recorded || g == recordingKeys
	h.forgetOldest()
	d.undecidedShift = nil
	d.owner.OnStep()
}

// beginRecordingStep is beginStep for a recorded event, which may be the first to give the run any content.
func (d *Deck) beginRecordingStep() {
	if d.history.runStarted {
		d.beginStep(wholeRun, recordingKeys)
		return
	}
	// Undoing this, or what was set up before it, would leave an empty run.
	d.history = history{gesture: recordingKeys, edited: true, recorded: true, runStarted: true}
}

// EndGesture has the next change be a step of its own, even if it is of the same kind as the last.
func (d *Deck) EndGesture() { d.history.gesture = noGesture }

// SplitTyping has the next keystroke begin a step, so that one undo takes back only a part of a long stretch of typing.
func (d *Deck) SplitTyping() { d.history.isSplit = d.history.gesture != recordingKeys }

// Edited reports whether the user has changed the run since it was opened.
func (d *Deck) Edited() bool { return d.history.edited }

// PlayedOver reports whether the user has recorded on the run since it was opened.
func (d *Deck) PlayedOver() bool { return d.history.recorded }

// CanUndo reports whether there is a step to go back to.
func (d *Deck) CanUndo() bool { return len(d.history.undo) > 0 }

// CanRedo reports whether there is a step to go forward to.
func (d *Deck) CanRedo() bool { return len(d.history.redo) > 0 }

// Undo goes back a step.
func (d *Deck) Undo() { d.restoreStep(&d.history.undo, &d.history.redo) }

// Redo goes forward a step.
func (d *Deck) Redo() { d.restoreStep(&d.history.redo, &d.history.undo) }

// restoreStep goes to the last step of one list, and adds the present to the other.
func (d *Deck) restoreStep(from, to *[]step) {
	if len(*from) == 0 {
		return
	}
	leavesDraft := d.owner.Draft() != "" && d.replaying == nil // with a draft, only undo and redo are allowed
	if !leavesDraft && !d.MayEdit() {
		return
	}
	target := (*from)[len(*from)-1]
	moveStep := func() {
		*from = (*from)[:len(*from)-1]
		*to = append(*to, d.present(target.aspect))
		d.undecidedShift = nil
		d.EndGesture()
		d.owner.OnStep()
	}

	switch target.aspect {
	case description:
		moveStep()
		d.tape.Annotate(target.title, target.note)
		d.tape.SetLesson(target.lesson)
	case markedRange:
		moveStep()
		d.setRange(target.marked.From, target.marked.To)
	case wholeRun:
		d.replay(target.scenario.Clone(), func(played *tape.Tape) {
			moveStep()
			d.reportLargeCut(ByUndo, played)
			d.load(Run{Tape: played, Text: target.text}, target.tick)
			d.setRange(target.marked.From, target.marked.To)
			d.owner.RestoreDraft(target.draft)
		})
	}
}
