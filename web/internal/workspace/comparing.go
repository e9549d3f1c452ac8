package workspace

import (
	"fmt"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/web/internal/deck"
)

// CompareWith runs a second rule set beside the open run.
func (w *Workspace) CompareWith(rules motion.Rules) {
	w.Deck.Edit(func(s *scenario.Scenario) { s.Compare = &rules }, func() {
		w.Comparison.use(nil)
		w.Layout.ShowTab(DiffTab)
	})
}

// StopComparing leaves the open run on its own.
func (w *Workspace) StopComparing() {
	w.Comparison.use(nil)
	w.Deck.Edit(func(s *scenario.Scenario) { s.Compare = nil }, nil)
}

// CompareWithLink runs a second link beside the open run: as it is, or its rules and character on our input.
func (w *Workspace) CompareWithLink(link string, ownInput bool) {
	document := w.Document.Serial()
	w.Jobs.start(SearchJob, "Opening the second link", func(onProgress progress.Func) error {
		opened, err := course.Open(link, onProgress)
		if err != nil {
			return fmt.Errorf("the second link could not be opened: %w", err)
		}
		second := opened.Scenario
		second.End, err = scenario.Options{OnProgress: onProgress}.LastTick(second)
		if err != nil || w.Document.Serial() != document {
			return err
		}
		w.Comparison.use(&SecondLink{Scenario: second, OwnInput: ownInput})
		w.Layout.CloseMenu()
		w.Layout.ShowTab(DiffTab)
		return nil
	})
}

// ChooseDifference reads one of the comparison's differences, and goes to its tick and its actor.
func (w *Workspace) ChooseDifference(index int) {
	differences := w.Comparison.Differences()
	if index >= len(differences) {
		return
	}
	chosen := differences[index]
	w.Comparison.pairing.chosen = chosen
	w.Deck.Seek(chosen.Tick)
	w.Layout.ShowRole(chosen.Role())
}

// Explore searches random input for each way in which the compared rules differ from ours.
func (w *Workspace) Explore() {
	w.Sync()
	if w.Comparison.Name() == "" {
		return
	}
	w.Jobs.start(SearchJob, "Exploring", func(onProgress progress.Func) error {
		if err := w.Comparison.explore(w.GameFile.forHumans(), onProgress); err != nil {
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
			w.show(opening{Run: deck.RunOf(finding.Scenario.Clone()), tick: finding.Tick, origin: fromElsewhere})
			return
		}
	}
}
