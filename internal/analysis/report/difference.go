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
	var names []string
	for _, quirk := range d.Quirks {
		names = append(names, quirk.String())
	}
	for _, setting := range d.Settings {
		names = append(names, setting.A.String()+" against "+setting.B.String())
	}
	switch {
	case len(names) > 0:
		return strings.Join(names, " and ")
	case d.OtherTable:
		return "the input, the settings or the motion table"
	default:
		return "the input or the settings"
	}
}

// Unmatched has a sentence for each actor that only one of two named runs has.
func Unmatched(differ *compare.Differ, names [2]string) []string {
	var sentences []string
	for side, name := range names {
		for _, role := range differ.Unmatched(side) {
			actor := "an observer"
			if role == sim.ServerCopy {
				actor = "a server's copy"
			}
			sentences = append(sentences, "Only "+name+" has "+actor+", so that is not compared.")
		}
	}
	return sentences
}

// Reach is a remark for the quirks that play cannot show, and empty for the others.
func Reach(quirk motion.Quirk) string {
	if quirk.Info().Reachable {
		return ""
	}
	return " (only the call vectors, or the server's copy, reach it)"
}
