package workspace

import (
	"errors"
	"fmt"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// CompareWith runs a second rule set beside the open run.
func (w *Workspace) CompareWith(rules motion.Rules) {
	w.Comparison.use(nil)
	w.Deck.Edit(func(s *scenario.Scenario) { s.Compare = &rules })
	w.Layout.ShowTab(DiffTab)
}

// StopComparing leaves the open run on its own.
func (w *Workspace) StopComparing() {
	w.Comparison.use(nil)
	w.Deck.Edit(func(s *scenario.Scenario) { s.Compare = nil })
}

// CompareWithLink runs a second link beside the open run: as it is, or its rules and character on our input.
func (w *Workspace) CompareWithLink(link string, ownInput bool) {
	opened, err := scenario.Open(link)
	if err != nil {
		w.Notices.Fail(fmt.Errorf("the second link could not be opened: %w", err))
		return
	}
	w.Comparison.use(&SecondLink{Scenario: opened.Scenario, OwnInput: ownInput})
	w.Layout.CloseMenu()
	w.Layout.ShowTab(DiffTab)
}

// GoToDifference shows the tick and the actor in which a difference begins.
func (w *Workspace) GoToDifference(tick sim.Tick, role sim.Role) {
	w.Deck.Seek(tick)
	w.Layout.ShowRole(role)
}

// Shrink cuts the run down to the fewest events that still fail an expectation, or still diverge.
func (w *Workspace) Shrink() {
	whole := w.Deck.Scenario().Clone()
	version := w.Deck.Version()
	w.startJob("Shrinking", func(onProgress progress.Func) error {
		small, err := compare.Shrink(whole, nil, onProgress)
		if err != nil {
			return err
		}
		if w.Deck.Version() != version {
			return errors.New("the run changed while it was being shrunk, so it has been left as it is")
		}
		w.show(small, small.End)
		before := report.Count(len(whole.Events), "event")
		w.Notices.Tell(fmt.Sprintf("Shrunk from %s to %d. Undo brings the whole run back.", before, len(small.Events)))
		return nil
	})
}

// Explore searches random input for each way in which the compared rules differ from ours.
func (w *Workspace) Explore() {
	ghost := w.Comparison.Ghost()
	if ghost == nil {
		return
	}
	w.startJob("Exploring", func(onProgress progress.Func) error {
		if err := w.Comparison.explore(ghost.Scenario().Rules, onProgress); err != nil {
			return err
		}
		w.Notices.Tell("Found " + report.Count(len(w.Comparison.Findings()), "kind") + " of divergence.")
		return nil
	})
}

// OpenFinding shows what the exploration found for a quirk.
func (w *Workspace) OpenFinding(quirk motion.Quirk) {
	for _, finding := range w.Comparison.Findings() {
		if finding.Quirk == quirk {
			w.Comparison.use(nil)
			w.show(finding.Scenario.Clone(), finding.Tick)
			return
		}
	}
}

func (w *Workspace) startJob(name string, work func(onProgress progress.Func) error) {
	w.Layout.CloseMenu()
	w.Jobs.start(name, work)
}
