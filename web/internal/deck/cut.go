package deck

import (
	"slices"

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
	if isSudden || run.Text.Size() >= d.burst.longest.Text.Size() {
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
	oldLines, newLines := before.Text.FilledLines(), after.Text.FilledLines()
	if len(oldLines)-len(newLines) > fewLines {
		return true
	}
	mostLost := max(2, len(oldLines)/2)
	return countLost(oldLines, newLines, mostLost) > mostLost
}

// countLost counts the old lines that are not among the new ones. It may give 0 if that is within a limit.
func countLost(oldLines, newLines []string, limit int) int {
	// Most edits leave the start and the end alone, and those are quick to compare.
	changed, rest := oldLines, newLines
	for len(changed) > 0 && len(rest) > 0 && changed[0] == rest[0] {
		changed, rest = changed[1:], rest[1:]
	}
	for len(changed) > 0 && len(rest) > 0 && changed[len(changed)-1] == rest[len(rest)-1] {
		changed, rest = changed[:len(changed)-1], rest[:len(rest)-1]
	}
	if len(changed) <= limit {
		return 0
	}

	stays := make(map[string]bool, len(newLines))
	for _, line := range newLines {
		stays[line] = true
	}
	lost := 0
	for _, line := range changed {
		if !stays[line] {
			lost++
		}
	}
	return lost
}
