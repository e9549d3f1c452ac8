package workspace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// SetRules changes the rules of the open run.
func (w *Workspace) SetRules(rules motion.Rules) {
	w.Deck.Edit(func(s *scenario.Scenario) { s.Rules = rules })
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
	w.Notices.Dismiss()
	w.Deck.Set(change)
	w.Lesson.observe(w.Deck.World())
}

// Trim cuts the run down to the range, and says if that changed the result.
func (w *Workspace) Trim() {
	if !w.Deck.HasRange() {
		w.Notices.Tell("Mark a range first: use In and Out, or hold Shift and drag along the timeline.")
		return
	}
	warning := w.Deck.Trim()
	if warning == "" {
		w.Notices.Tell("Trimmed. The range plays as it did before.")
	} else {
		w.Notices.Fail(fmt.Errorf("trimmed, but the result has changed: %s. Undo brings the whole run back", warning))
	}
	w.Timeline.Fit()
}

// PickValue explains a value of the actor that the panels show.
func (w *Workspace) PickValue(path string) {
	w.Inspector.pickValue(ActorField(path, w.Layout.Role()))
	w.Layout.ShowTab(WhyTab)
}

// PickNode explains a node of the actor that the panels show. The serial counts its nodes from the start of the run.
func (w *Workspace) PickNode(serial int) {
	w.Sync() // the observer may have gone
	w.Inspector.pickNode(w.Layout.Role(), serial)
	w.Layout.ShowTab(WhyTab)
}

// Pin turns the picked value into an expectation, at the tick where it was picked.
func (w *Workspace) Pin() {
	w.Inspector.sync()
	picked := w.Inspector.Value()
	if picked == nil {
		return
	}
	pinned := picked.expectation(w.Deck.Tape())
	w.Deck.Seek(pinned.Tick)
	w.Deck.Edit(func(s *scenario.Scenario) {
		s.Expects = slices.DeleteFunc(s.Expects, func(old scenario.Expect) bool {
			return old.Tick == pinned.Tick && old.Field == pinned.Field
		})
		s.Expects = append(s.Expects, pinned)
	})
	w.Layout.ShowTab(ScriptTab)
	w.Notices.Tell("Pinned: " + pinned.String() + ". Edit the value in the script to say what you expected.")
}
