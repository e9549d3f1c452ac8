package comparison

import (
	"errors"
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/worker"
)

// ShrinkToDifference cuts the run down to the fewest events that still show the difference that is being read.
func (c *Comparison) ShrinkToDifference() {
	c.Sync()
	chosen := c.Chosen()
	if chosen == nil || c.UsesLink() {
		return
	}
	against := c.pairing.rules
	kept := &task.Difference{Tick: chosen.Tick, Field: chosen.Field, Quirks: chosen.Quirks, Rank: chosen.Rank}
	what := fmt.Sprintf("differ from %v in %s (%s)", against, chosen.Name(), report.Cause(chosen))
	c.shrink(what, task.Shrink{Against: &against, Difference: kept})
}

// ShrinkToFailure cuts the run down to the fewest events that still fail the expectation that is being read.
func (c *Comparison) ShrinkToFailure() {
	failure, ok := c.page.Inspector.Failure()
	if !ok {
		return
	}
	what := "fail “" + failure.String() + "”"
	c.shrink(what, task.Shrink{Failure: &failure})
}

// shrink has the open run searched, and makes the result the run. What the events still do ends the message.
func (c *Comparison) shrink(what string, request task.Shrink) {
	if !c.page.Deck.MayEdit() {
		return
	}
	c.page.Deck.Pause()
	request.Scenario = c.page.Deck.Scenario().Clone()
	version := c.page.Deck.Version()
	c.shrinking = c.page.Jobs.Start(jobs.Search, "Shrinking", func(onProgress progress.Func) error {
		shrunk, err := worker.Do(c.page.Workers, request, onProgress)
		if err != nil {
			return err
		}
		played, err := tape.Play(shrunk.Scenario, onProgress)
		if err != nil {
			return err
		}
		if c.page.Deck.Version() != version || !c.page.Deck.IsEditable() {
			return errors.New("the run changed while it was being shrunk, so it has been left as it is")
		}
		c.page.Deck.CutTo(deck.ByShrinking, played, played.End)
		c.page.Timeline.Fit()
		message := describeShrink(request.Scenario, shrunk.Scenario, what) + c.page.Document.WhereTheRestIs()
		c.page.Notices.TellWithUndo(strings.TrimSpace(message))
		return nil
	})
}

func describeShrink(whole, small *scenario.Scenario, what string) string {
	events := report.Count(len(whole.Events), "event")
	message := fmt.Sprintf("Shrunk from %s to %d, which still %s. ", events, len(small.Events), what)
	if len(small.Events) == len(whole.Events) {
		message = fmt.Sprintf("No event could be dropped: it takes all of the %s to %s. ", events, what)
	}
	if dropped := len(whole.Expects) - len(small.Expects); dropped > 0 {
		message += "That dropped " + report.Count(dropped, "expectation") + ". "
	}
	if whole.Lesson != "" {
		message += "The lesson's steps no longer fit, so they are gone. "
	}
	return message
}
