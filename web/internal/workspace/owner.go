package workspace

import (
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/deck"
)

// deckOwner is the workspace as its deck sees it. Every change to the open run passes through here.
type deckOwner struct {
	*Workspace
}

// IsEditable reports whether the open run may change.
func (w deckOwner) IsEditable() bool {
	return !w.Layout.Locked() && !w.Jobs.IsRunning(LoadJob) && !w.Editor.HasDraft()
}

// ExplainRefusal says why it may not.
func (w deckOwner) ExplainRefusal() {
	switch {
	case w.Layout.Locked():
		// The reader has not asked to play, so keys and drags simply do nothing.
	case w.Editor.Fault() != nil:
		w.refuseForDraft("The run was not changed")
	default:
		w.Notices.Tell("The run cannot be changed until it has been played through.")
	}
}

// mayEdit is the same gate for changes that the workspace makes itself.
func (w *Workspace) mayEdit() bool {
	owner := deckOwner{w}
	if !owner.IsEditable() {
		owner.ExplainRefusal()
		return false
	}
	return true
}

// refuseForDraft says that something was not done because the script has an error.
func (w *Workspace) refuseForDraft(what string) {
	w.Notices.show(Notice{
		Text:   Sentence(what + ", because the script has an error: " + w.Editor.Fault().Error()),
		Bad:    true,
		Offers: [2]Offer{OfferScript, OfferDiscardDraft},
	})
}

func (w deckOwner) Draft() string { return w.Editor.Draft() }

func (w deckOwner) RestoreDraft(draft string) {
	w.Editor.reset(draft)
	w.Notices.withdraw(OfferDiscardDraft)
	if draft != "" {
		w.Layout.ShowTab(ScriptTab)
	}
}

func (w deckOwner) Replay(s *scenario.Scenario, done func(*tape.Tape)) {
	w.Jobs.start(LoadJob, "Replaying", func(onProgress progress.Func) error {
		played, err := tape.Play(s, onProgress)
		if err != nil {
			done(nil)
			return err
		}
		w.Jobs.drop(LoadJob) // what follows the edit may edit again
		done(played)
		return nil
	})
}

func (w deckOwner) BeforePlay() {
	w.syncLesson()
	w.endDemonstration()
	w.spareSpeakersRun()
}

// OnStep withdraws the offers that were about the step before.
func (w deckOwner) OnStep() {
	w.Document.noteStep()
	w.Notices.withdraw(OfferUndo)
}

func (w deckOwner) OnRecord(world *sim.World) {
	w.Notices.dismissPassing()
	w.Learner.invites = false
	w.observeExercise(world)
	w.Wire.Show(RunMessages)
}

func (w deckOwner) OnLimit(err error) { w.Notices.Fail(err) }

var cutRemarks = map[deck.CutReason]string{
	deck.ByTakingOver: "before taking over",
	deck.ByTrimming:   "before trimming",
	deck.ByShrinking:  "before shrinking",
	deck.ByTyping:     "before retyping",
	deck.ByEditing:    "before an edit",
	deck.ByUndo:       "before an undo",
}

// OnCut keeps the longer version, since undo lasts only as long as the page.
func (w deckOwner) OnCut(cut deck.Cut) {
	w.Document.keepVersion(cut.Longer, cutRemarks[cut.Reason])
	if cut.Reason == deck.ByTakingOver {
		at := w.Deck.End() - cut.Ticks
		message := fmt.Sprintf("You took over at %.2f s, replacing %s and %.2f s. ",
			at.Seconds(), report.Count(cut.Events, "event"), cut.Ticks.Seconds())
		if cut.Expects > 0 {
			message += "The script keeps " + report.Count(cut.Expects, "later expectation") + ", commented out. "
		}
		w.Notices.offerUndo(strings.TrimSpace(message + w.Document.whereTheRestIs()))
	}
}
