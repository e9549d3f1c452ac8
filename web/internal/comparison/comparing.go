package comparison

import (
	"fmt"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/runs"
)

// CompareWith runs a second rule set beside the open run.
func (c *Comparison) CompareWith(rules motion.Rules) {
	c.page.Deck.Edit(func(s *scenario.Scenario) { s.Compare = &rules }, func() {
		c.use(nil)
		c.page.Layout.ShowTab(layout.DiffTab)
	})
}

// Stop leaves the open run on its own.
func (c *Comparison) Stop() {
	c.use(nil)
	c.page.Deck.Edit(func(s *scenario.Scenario) { s.Compare = nil }, nil)
}

// CompareWithLink runs a second link beside the open run: as it is, or its rules and character on our input.
func (c *Comparison) CompareWithLink(link string, ownInput bool) {
	c.opening = c.page.Jobs.Do(jobs.Search, "Opening the second link", func(onProgress progress.Func) (func(), error) {
		opened, err := course.Open(link, onProgress)
		if err != nil {
			return nil, fmt.Errorf("the second link could not be opened: %w", err)
		}
		second := opened.Scenario
		second.End, err = scenario.Options{OnProgress: onProgress}.LastTick(second)
		if err != nil {
			return nil, err
		}
		return func() {
			c.use(&SecondLink{Scenario: second, OwnInput: ownInput})
			c.page.Layout.CloseMenu()
			c.page.Layout.ShowTab(layout.DiffTab)
		}, nil
	})
}

// ChooseDifference reads one of the comparison's differences, and goes to its tick and its actor.
func (c *Comparison) ChooseDifference(index int) {
	differences := c.Differences()
	if index < 0 || index >= len(differences) {
		return
	}
	chosen := differences[index]
	c.pairing.chosen = chosen
	c.page.Deck.Seek(chosen.Tick)
	c.page.Layout.ShowRole(chosen.Role())
}

// GoToFirstWhenFound is for a run that has just been opened. It does nothing if the user has moved the playhead by then.
func (c *Comparison) GoToFirstWhenFound() { c.goesToFirst = true }

func (c *Comparison) goToFirstIfWanted() {
	if c.goesToFirst && c.page.Deck.Tick() == 0 && !c.page.Deck.Running() {
		c.ChooseDifference(0)
	}
	c.goesToFirst = false
}

// Explore searches random input for each way in which the compared rules differ from ours.
func (c *Comparison) Explore() {
	c.Sync()
	if c.Name() == "" {
		return
	}
	c.page.Jobs.Start(jobs.Search, "Exploring", func(onProgress progress.Func) error {
		if err := c.explore(c.page.GameFile.ForHumans(), onProgress); err != nil {
			return err
		}
		c.page.Notices.Tell("Found " + report.Count(len(c.Findings()), "kind") + " of divergence.")
		return nil
	})
}

// OpenFinding shows what the exploration found for a quirk.
func (c *Comparison) OpenFinding(quirk motion.Quirk) {
	for _, finding := range c.Findings() {
		if finding.Quirk == quirk {
			c.page.Opener.Show(runs.Opening{Run: deck.RunOf(finding.Scenario.Clone()), Tick: finding.Tick, Origin: runs.FromElsewhere})
			return
		}
	}
}
