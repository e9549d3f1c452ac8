package cli

import (
	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/weburl"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/tape"
)

func (t *tool) report() *cobra.Command {
	c := &cobra.Command{
		Use:   "report SCENARIO",
		Short: "Print the page's bug report, in Markdown",
		Long: "Print the page's bug report, in Markdown.\n" +
			"The exit status is 0 once it is printed, even if an expectation fails.",
		Example: "  motionlab report bug.motion --at 1.5 --base https://example.org/motionlab/ > bug.md",
	}
	flags := addLinkFlags(c)

	return t.withScenario(c, func(s scenario.Opened) error {
		link, tick, err := flags.linkTo(s)
		if err != nil {
			return err
		}
		bug := report.Bug(tape.New(s.Scenario), tick, link, weburl.Host(link))
		if !bug.HoldsRun {
			t.warn("warning: the run is too long to fit in the report, so attach its .motion file too")
		}
		t.print(bug.Text)
		return nil
	})
}
