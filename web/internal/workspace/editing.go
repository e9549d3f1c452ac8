package workspace

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/notice"
)

// SetRules changes the rules of the open run.
func (w *Workspace) SetRules(rules motion.Rules) {
	w.Deck.Edit(func(s *scenario.Scenario) { s.Rules = rules }, nil)
}

// ChangeSetting gives a setting a value that was typed or chosen. An empty one means the default.
func (w *Workspace) ChangeSetting(setting sim.Setting, value string) {
	if strings.TrimSpace(value) == "" {
		value = sim.Settings{}.Get(setting).Value()
	}
	change, err := scenario.ParseChange(setting.String() + " " + value)
	if err != nil {
		w.Notices.Fail(err)
		return
	}
	stance := sim.Settings{}.With(change).Stance()
	if playing := w.Deck.Scenario().Table; setting == sim.Stance && playing != nil && !playing.HasStyle(stance) {
		w.Notices.Fail(fmt.Errorf("table %v has no stance %v", playing.ID(), stance))
		return
	}
	if change == sim.Terrain.ToWord("platforms") && w.Deck.Scenario().HasSlope() {
		w.Notices.Fail(errors.New("platforms need level ground; take the slope out of the script first"))
		return
	}
	w.Notices.Dismiss()
	w.Deck.Set(change)
	w.Lesson.Observe(w.Deck.World())
}

// ChangeSlope has the ground rise so much per metre east and north, from the playhead on.
func (w *Workspace) ChangeSlope(gradient mgl32.Vec2) {
	if w.Deck.WorldToPlay().Settings().HasPlatforms() {
		w.Notices.Fail(errors.New("a slope cannot go with platforms; choose flat terrain first"))
		return
	}
	w.Notices.Dismiss()
	w.Deck.SetSlope(gradient.Elem())
}

// Trim cuts the run down to the range, and says if that changed the result.
func (w *Workspace) Trim() {
	if !w.Deck.MayEdit() {
		return
	}
	if !w.Deck.HasRange() {
		w.Notices.Tell("Mark a range first: use In and Out, or hold Shift and drag along the timeline.")
		return
	}
	w.Deck.Seek(w.Deck.Tick())
	whole := w.Deck.Tape()
	marked := w.Deck.Range()
	w.Jobs.Start(jobs.Load, "Trimming", func(onProgress progress.Func) error {
		s, warning, err := whole.Trim(marked.From, marked.To, onProgress)
		if err != nil {
			return err
		}
		var droppedSteps int
		s.Lesson, droppedSteps = course.Trim(s.Lesson, marked.From, marked.To)
		trimmed, err := tape.Play(s, onProgress)
		if err != nil {
			return err
		}
		w.Deck.CutTo(deck.ByTrimming, trimmed, w.Deck.Tick()-marked.From)
		w.Timeline.Fit()
		w.reportTrim(warning, whole.ExpectsOutside(marked.From, marked.To), droppedSteps)
		return nil
	})
}

func (w *Workspace) reportTrim(warning string, droppedExpectations, droppedSteps int) {
	message := "Trimmed. The range plays as it did before. "
	if warning != "" {
		message = "Trimmed, but the result has changed: " + warning + ". "
	}
	if droppedExpectations > 0 {
		message += "That dropped " + report.Count(droppedExpectations, "expectation") + " outside the range. "
	}
	if droppedSteps > 0 {
		message += "The lesson lost " + report.Count(droppedSteps, "step") + " outside the range. "
	}
	w.Notices.Show(notice.Notice{
		Text:   strings.TrimSpace(message + w.Document.WhereTheRestIs()),
		Bad:    warning != "",
		Offers: [2]notice.Offer{notice.OfferUndo},
	})
}

// Pin turns the picked value into an expectation, at the tick where it was picked, and shows its line.
func (w *Workspace) Pin() {
	w.Inspector.Sync()
	picked := w.Inspector.Value()
	if picked == nil {
		return
	}
	pinned := picked.Expectation(w.Deck.Tape())
	isReplaced := func(old scenario.Expect) bool { return old.Tick == pinned.Tick && old.Field == pinned.Field }
	message := "Pinned: " + pinned.String()
	before := w.Deck.Scenario().Expects
	if i := slices.IndexFunc(before, isReplaced); i >= 0 && before[i] != pinned {
		message += ", in the place of " + before[i].Value
	}
	addLine := func(s *scenario.Scenario) {
		s.Expects = slices.DeleteFunc(s.Expects, isReplaced)
		s.Expects = append(s.Expects, pinned)
	}
	w.Deck.Edit(addLine, func() {
		w.Editor.Pin(pinned)
		w.Layout.ShowTab(layout.ScriptTab)
		w.Notices.Tell(message + ". Type the value that you expected. Esc leaves the script.")
	})
}

// Accept does what the notice offers, if it still does.
func (w *Workspace) Accept(offer notice.Offer) {
	if !w.Notices.Offers(offer) {
		return
	}
	w.Notices.Dismiss()
	switch offer {
	case notice.NoOffer:
		// There is no button for this.
	case notice.OfferUndo:
		w.Deck.Undo()
	case notice.OfferScript:
		w.Layout.ShowTab(layout.ScriptTab)
	case notice.OfferDiscardDraft:
		w.Editor.Discard()
	case notice.OfferLinkWithoutMarks:
		w.Sharing.CopyLinkWithoutMarks()
	case notice.OfferFile:
		w.Sharing.DownloadText()
	}
}

// RemoveEnd lets the run play to its natural end, past lines that an end line cut off.
func (w *Workspace) RemoveEnd() {
	w.Deck.Edit(func(s *scenario.Scenario) { s.HasEnd = false }, w.Timeline.Fit)
}
