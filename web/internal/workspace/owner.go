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
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/notice"
)

// deckOwner is the workspace as its deck sees it. Every change to the open run passes through here.
type deckOwner struct {
	*Workspace
}

// IsEditable reports whether the open run may change.
func (w deckOwner) IsEditable() bool {
	return !w.Layout.Locked() && !w.Jobs.IsRunning(jobs.Load) && !w.Editor.HasDraft()
}

// ExplainRefusal says why it may not.
func (w deckOwner) ExplainRefusal() {
	switch {
	case w.Layout.Locked():
		// The reader has not asked to play, so keys and drags simply do nothing.
	case w.Editor.Fault() != nil:
		w.Editor.RefuseForFault("The run was not changed")
	default:
		w.Notices.Tell("The run cannot be changed until it has been played through.")
	}
}

func (w deckOwner) Draft() string { return w.Editor.Draft() }

func (w deckOwner) RestoreDraft(draft string) {
	w.Editor.Reset(draft)
	w.Notices.Withdraw(notice.OfferDiscardDraft)
	if draft != "" {
		w.Layout.ShowTab(layout.ScriptTab)
	}
}

func (w deckOwner) Replay(s *scenario.Scenario, done func(*tape.Tape)) {
	w.Jobs.Do(jobs.Load, "Replaying", func(onProgress progress.Func) (func(), error) {
		played, err := tape.Play(s, onProgress)
		if err != nil {
			done(nil)
			return nil, err
		}
		return func() { done(played) }, nil
	})
}

func (w deckOwner) BeforePlay() { w.Lesson.BeforePlay() }

// OnStep withdraws the offers that were about the step before.
func (w deckOwner) OnStep() {
	w.Document.NoteStep()
	w.Notices.Withdraw(notice.OfferUndo)
}

func (w deckOwner) OnRecord(world *sim.World) {
	// A mere tick leaves the message, or it could not be read while the clock runs.
	if events := w.Deck.Scenario().Events; len(events) > 0 && events[len(events)-1].Tick == world.Tick() {
		w.Notices.DismissPassing()
	}
	w.Notices.Expire(world.Tick())
	w.Learner.OnPlay()
	w.Layout.Unlock()
	w.Lesson.Observe(world)
	w.Wire.Show(files.RunMessages)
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

// takeOverToldFor is how much play the notice of a take-over lasts for.
const takeOverToldFor = 8 * sim.Second

// OnCut keeps the longer version, since undo lasts only as long as the page.
func (w deckOwner) OnCut(cut deck.Cut) {
	w.Document.KeepVersion(cut.Longer, cutRemarks[cut.Reason])
	if cut.Reason == deck.ByTakingOver {
		at := w.Deck.End() - cut.Ticks
		message := fmt.Sprintf("You took over at %.2f s, replacing %s and %.2f s. ",
			at.Seconds(), report.Count(cut.Events, "event"), cut.Ticks.Seconds())
		if cut.Expects > 0 {
			message += "The script keeps " + report.Count(cut.Expects, "later expectation") + ", commented out. "
		}
		w.Notices.Show(notice.Notice{
			Text:   strings.TrimSpace(message + w.Document.WhereTheRestIs()),
			Offers: [2]notice.Offer{notice.OfferUndo},
			Until:  at + takeOverToldFor,
		})
	}
}
