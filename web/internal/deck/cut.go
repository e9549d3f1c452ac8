package deck

import (
	"slices"
	"strings"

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

// burst remembers the longest text since typing began, so that a script deleted a character at a time is kept too.
type burst struct {
	longest Run
	isKept  bool // the owner has been told to keep that version
}

// BeginTyping is called before each change to the script's text. An unbroken burst of typing is one step.
func (d *Deck) BeginTyping() {
	d.replaying = nil
	if d.history.gesture != typingScript {
		d.burst = burst{longest: d.run()}
	}
	d.beginStep(wholeRun, typingScript)
}

// Retype swaps in the run that the typed text gives.
func (d *Deck) Retype(run Run) {
	d.replaying = nil
	before := d.run()
	wasStarted := d.history.runStarted

	isSudden := losesMuch(before, run)
	if isSudden {
		d.owner.OnCut(Cut{Reason: ByTyping, Longer: before})
	}
	if !d.burst.isKept && d.burst.longest != before && losesMuch(d.burst.longest, run) {
		d.owner.OnCut(Cut{Reason: ByTyping, Longer: d.burst.longest})
		d.burst.isKept = true
	}
	if isSudden || len(run.Text.String()) >= len(d.burst.longest.Text.String()) {
		d.burst = burst{longest: run}
	}

	d.load(run, d.tick)
	d.markTextCurrent()
	if d.history.runStarted && !wasStarted {
		// Going back to these would leave an empty run.
		d.history.undo = slices.DeleteFunc(d.history.undo, func(s step) bool { return s.draft == "" })
	}
}

// losesMuch reports whether a change drops more than a few lines, or most of a short script.
func losesMuch(before, after Run) bool {
	if len(before.Tape.Scenario().Events)-len(after.Tape.Scenario().Events) > fewLines {
		return true
	}
	oldLines, newLines := linesOf(before), linesOf(after)
	stays := map[string]bool{}
	for _, line := range newLines {
		stays[line] = true
	}
	lost := 0
	for _, line := range oldLines {
		if !stays[line] {
			lost++
		}
	}
	return len(oldLines)-len(newLines) > fewLines || lost > 2 && lost > len(oldLines)/2
}

// linesOf lists the lines of a run's text that are not blank.
func linesOf(run Run) []string {
	return strings.FieldsFunc(run.Text.String(), func(r rune) bool { return r == '\n' })
}
