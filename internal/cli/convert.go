package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/weburl"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
)

// longLink is the most characters that chat and some browsers take in one link.
const longLink = 2000

func (t *tool) text() *cobra.Command {
	c := &cobra.Command{
		Use:     "text SCENARIO",
		Short:   "Print a scenario's canonical text",
		Example: "  motionlab text 'http://127.0.0.1:8080/#s=1.…' > bug.motion",
	}
	return t.withScenario(c, func(s scenario.Opened) error {
		t.print(portableText(s.Scenario))
		return nil
	})
}

func (t *tool) link() *cobra.Command {
	c := &cobra.Command{
		Use:     "link SCENARIO",
		Short:   "Print a scenario's link",
		Example: "  motionlab link bug.motion --at 1.5 --base https://example.org/motionlab/",
	}
	flags := addLinkFlags(c)

	return t.withScenario(c, func(s scenario.Opened) error {
		link, _, err := flags.linkTo(s)
		if err != nil {
			return err
		}
		if len(link) > longLink {
			t.warn("warning: the link has %d characters, and chat may cut off one of more than 2,000; "+
				"send the .motion file instead", len(link))
		}
		t.say("%s", link)
		return nil
	})
}

// linkFlags say where a link points, and when it opens.
type linkFlags struct {
	base string
	at   timeFlag
}

func addLinkFlags(c *cobra.Command) *linkFlags {
	flags := new(linkFlags)
	c.Flags().StringVar(&flags.base, "base", defaultBase, "the copy of the page that the link points to")
	c.Flags().Var(&flags.at, "at", "the time at which the link opens (default: the given link's, or the first failure, or 0)")
	return flags
}

// linkTo makes a scenario's link, and says at which tick it opens.
func (f *linkFlags) linkTo(s scenario.Opened) (string, sim.Tick, error) {
	if err := report.CheckBase(f.base, weburl.Host); err != nil {
		return "", 0, fmt.Errorf("--base: %w", err)
	}
	tick, err := f.at.tickIn(s, firstFailure(s.Scenario))
	if err != nil {
		return "", 0, err
	}
	link, err := scenario.Options{}.Link(s.Scenario, f.base, tick)
	return link, tick, err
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

// firstFailure is the tick of the first expectation that fails, or 0.
func firstFailure(s *scenario.Scenario) sim.Tick {
	for _, result := range s.Check() {
		if !result.Passed {
			return result.Tick
		}
	}
	return 0
}
