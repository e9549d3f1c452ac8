package comparison

import (
	"errors"
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/analysis/search"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/jobs"
)

// shrinkFunc finds the fewest events of a scenario that still show something.
type shrinkFunc func(whole *scenario.Scenario, onProgress progress.Func) (*scenario.Scenario, error)

// ShrinkToDifference cuts the run down to the fewest events that still show the difference that is being read.
func (c *Comparison) ShrinkToDifference() {
	c.Sync()
	chosen := c.Chosen()
	if chosen == nil || c.UsesLink() {
		return
	}
	difference := *chosen
	against := c.pairing.rules
	what := fmt.Sprintf("differ from %v in %s (%s)", against, difference.Name(), report.Cause(&difference))
	c.shrink(what, func(whole *scenario.Scenario, onProgress progress.Func) (*scenario.Scenario, error) {
		return search.ShrinkDifference(whole, against, &difference, onProgress)
	})
}

// ShrinkToFailure cuts the run down to the fewest events that still fail the expectation that is being read.
func (c *Comparison) ShrinkToFailure() {
	failure, ok := c.page.Inspector.Failure()
	if !ok {
		return
	}
	what := "fail “" + failure.String() + "”"
	c.shrink(what, func(whole *scenario.Scenario, onProgress progress.Func) (*scenario.Scenario, error) {
		return search.ShrinkFailure(whole, failure, onProgress)
	})
}

// shrink runs a search, and makes its result the run. What the events still do ends the message.
func (c *Comparison) shrink(what string, search shrinkFunc) {
	if !c.page.Deck.MayEdit() {
		return
	}
	c.page.Deck.Pause()
	whole := c.page.Deck.Scenario().Clone()
	version := c.page.Deck.Version()
	c.page.Jobs.Start(jobs.Search, "Shrinking", func(onProgress progress.Func) error {
		isUnchanged := func() bool { return c.page.Deck.Version() == version && c.page.Deck.IsEditable() }
		whileUnchanged := func(done, total int) bool { return onProgress(done, total) && isUnchanged() }

		shrunk, err := searchAndPlay(search, whole, whileUnchanged)
		if !isUnchanged() {
			return errors.New("the run changed while it was being shrunk, so it has been left as it is")
		}
		if err != nil {
			return err
		}
		c.page.Deck.CutTo(deck.ByShrinking, shrunk, shrunk.End)
		c.page.Timeline.Fit()
		message := describeShrink(whole, shrunk.Scenario(), what) + c.page.Document.WhereTheRestIs()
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

func searchAndPlay(search shrinkFunc, whole *scenario.Scenario, onProgress progress.Func) (*tape.Tape, error) {
	small, err := search(whole, onProgress)
	if err != nil {
		return nil, err
	}
	return tape.Play(small, onProgress)
}
