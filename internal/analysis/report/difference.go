package report

import (
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Difference sums up one topic of a diff, without saying when it starts.
func Difference(d *compare.Difference) string {
	a, b := d.Values()
	text := fmt.Sprintf("%s is %s against %s; %s, the last %d; cause: %s",
		d.Name(), a, b, Count(d.Ticks, "tick"), d.LastTick, Cause(d))
	if d.Harmless {
		text += "; no visible effect"
	}
	if d.Role() == sim.ServerCopy {
		text += "; that copy is read from ACE's source, not run"
	}
	return text
}

// Cause names what is responsible for a difference.
func Cause(d *compare.Difference) string {
	if d.NotModelled {
		return culprits(d) + ", or else a motion that is not modelled, which opening the game file settles"
	}
	return culprits(d)
}

func culprits(d *compare.Difference) string {
	if len(d.Quirks) == 0 && d.OtherTable {
		return "the input, the settings or the motion table"
	}
	if len(d.Quirks) == 0 {
		return "the input or the settings"
	}
	var names []string
	for _, quirk := range d.Quirks {
		names = append(names, quirk.String())
	}
	return strings.Join(names, " and ")
}

// Reach is a remark for the quirks that play cannot show, and empty for the others.
func Reach(quirk motion.Quirk) string {
	if quirk.Info().Reachable {
		return ""
	}
	return " (only the call vectors, or the server's copy, reach it)"
}
