package cli

import (
	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
)

func (t *tool) quirks() *cobra.Command {
	c := t.withJSON(&cobra.Command{
		Use:     "quirks",
		Short:   "List the ways in which other implementations leave retail",
		Args:    cobra.NoArgs,
		Example: "  motionlab quirks --rules ace",
	})
	c.RunE = func(*cobra.Command, []string) error {
		quirks := motion.AllQuirks()
		if t.rules.rules != nil {
			quirks = t.rules.rules.Quirks()
		}
		for _, quirk := range quirks {
			if err := t.printQuirk(quirk); err != nil {
				return err
			}
		}
		return nil
	}
	return c
}

func (t *tool) printQuirk(quirk motion.Quirk) error {
	info := quirk.Info()
	if t.json {
		return writeJSON(t, info)
	}
	t.say("%v%s", quirk, report.Reach(quirk))
	t.say("  %s", info.Explanation)
	t.say("  Source: %s.", info.Source)
	return nil
}
