package deck

import (
	"slices"
	"strings"
)

// burst follows an unbroken stretch of typing, in which a script can dwindle away a character at a time.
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
	d.trustText()
	if d.history.runStarted && !wasStarted {
		// Going back to these would take the whole run away.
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
