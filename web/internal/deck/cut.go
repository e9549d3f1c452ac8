package deck

import (
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// CutReason is what drops a part of a run.
type CutReason int

// The reasons.
const (
	ByTakingOver CutReason = iota
	ByTrimming
	ByShrinking
	ByTyping
	ByEditing
	ByUndo // or by redo
)

// Cut is a change that is about to drop a part of the run.
type Cut struct {
	Reason  CutReason
	Longer  Run      // the version to keep
	Events  int      // how many go
	Expects int      // how many go
	Ticks   sim.Tick // by how much the run gets shorter
}

func (d *Deck) cutTo(reason CutReason, shorter *tape.Tape) Cut {
	return Cut{
		Reason:  reason,
		Longer:  d.run(),
		Events:  len(d.Scenario().Events) - len(shorter.Scenario().Events),
		Expects: len(d.Scenario().Expects) - len(shorter.Scenario().Expects),
		Ticks:   d.tape.End - shorter.End,
	}
}

// fewLines is the events of two presses.
const fewLines = 4

// reportLargeCut is for changes that usually drop a line or two, which is not worth keeping a version for.
func (d *Deck) reportLargeCut(reason CutReason, shorter *tape.Tape) {
	cut := d.cutTo(reason, shorter)
	if cut.Events > fewLines {
		d.owner.OnCut(cut)
	}
}

// CutTo swaps in a shorter version of the run, as a step that can be undone.
func (d *Deck) CutTo(reason CutReason, shorter *tape.Tape, tick sim.Tick) {
	d.beginStep(wholeRun, noGesture)
	d.owner.OnCut(d.cutTo(reason, shorter))
	d.load(Run{Tape: shorter, Text: d.Text()}, tick)
	d.setRange(0, 0)
}
