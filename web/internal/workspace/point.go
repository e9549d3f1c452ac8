package workspace

import (
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
)

// goToPoint is for a run that was given without a tick. It goes to the first failure, or else to the first difference.
func (w *Workspace) goToPoint() {
	if failure, found := w.Inspector.Failure(); found {
		w.Inspector.ChooseResult(failure)
	} else {
		w.Comparison.GoToFirstWhenFound()
	}
}

// Replay plays the whole run.
func (w *Workspace) Replay() { w.Deck.Play(0, w.Deck.End()) }

// ReplayToPlayhead plays the last seconds before the playhead. Nothing leads up to the start, so from there it plays on.
func (w *Workspace) ReplayToPlayhead() {
	const leadUp = 5 * sim.Second
	if tick := w.Deck.Tick(); tick > 0 {
		w.Deck.Play(tick-leadUp, tick)
	} else {
		w.Replay()
	}
}

// TakeOver gives the reader the keys, and records from the playhead.
func (w *Workspace) TakeOver() {
	w.Layout.Unlock()
	if failure, found := w.Inspector.Failure(); found && failure.Tick == w.Deck.Tick() {
		w.Deck.StepTick(deck.Forward) // to let go of the run's keys in that tick could undo the failure
	}
	w.Deck.TakeOver()
}
