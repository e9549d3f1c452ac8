package cli

import (
	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
)

func (t *tool) text() *cobra.Command {
	c := &cobra.Command{
		Use:     "text SCENARIO",
		Short:   "Print a scenario's canonical text",
		Example: "  motionlab text 'http://127.0.0.1:8080/#s=1.…' > bug.motion",
	}
	return t.withScenario(c, func(s scenario.Opened) error {
		t.print(s.String())
		return nil
	})
}

func (t *tool) link() *cobra.Command {
	c := &cobra.Command{
		Use:     "link SCENARIO",
		Short:   "Print a scenario's link",
		Example: "  motionlab link bug.motion --at 1.5 --base https://example.org/motionlab/",
	}
	base := c.Flags().String("base", defaultBase, "the copy of the page that the link points to")
	var at timeFlag
	c.Flags().Var(&at, "at", "the time at which it opens")

	return t.withScenario(c, func(s scenario.Opened) error {
		tick, err := at.tickIn(s, 0)
		if err != nil {
			return err
		}
		t.say("%s", s.Link(*base, tick))
		return nil
	})
}

func (t *tool) svg() *cobra.Command {
	c := &cobra.Command{
		Use:     "svg SCENARIO",
		Short:   "Draw the stage and the timeline",
		Example: "  motionlab svg bug.motion --at 1.5 > bug.svg",
	}
	var at timeFlag
	c.Flags().Var(&at, "at", "the moment to draw (default: the link's, or the end)")

	return t.withScenario(c, func(s scenario.Opened) error {
		run := tape.New(s.Scenario)
		tick, err := at.tickIn(s, run.End)
		if err != nil {
			return err
		}
		var comparison *tape.Tape
		if s.Compare != nil {
			comparison, _ = run.Twin(*s.Compare, s.Settings, nil) // only cancelling can fail
		}
		t.print(viz.SVG(run, comparison, tick))
		return nil
	})
}
