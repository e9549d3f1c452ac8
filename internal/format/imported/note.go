package imported

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/sim"
)

// Source describes the kind of file that a run comes from.
type Source struct {
	Noun       string   // such as "capture"
	Participle string   // such as "captured"
	Unit       string   // see Run
	Remarks    []string // further lines for the note
}

// summary says how many legs were followed, and what became of the others.
func (r *Run) summary(followed *legs.Result) string {
	counts := followed.Counts()
	judged := len(followed.Legs) - counts[legs.Skipped]
	sentence := fmt.Sprintf("The model followed %d of %d legs from one %s position to the next",
		counts[legs.Followed], judged, r.source.Participle)

	var others []string
	for verdict := legs.Followed + 1; verdict < legs.VerdictCount; verdict++ {
		if counts[verdict] > 0 {
			others = append(others, fmt.Sprintf("%d %v", counts[verdict], verdict))
		}
	}
	if len(others) > 0 {
		sentence += " (" + strings.Join(others, ", ") + ")"
	}
	if counts[legs.Skipped] > 0 {
		sentence += fmt.Sprintf(", and skipped %d more at teleports or where the keys are not known", counts[legs.Skipped])
	}
	return sentence + "."
}

// stretch is one or more legs in a row that were not followed.
type stretch struct {
	start, end      sim.Tick
	verdicts        []string
	metres, degrees float64 // the worst misses
}

func (s stretch) String() string {
	return fmt.Sprintf("Not followed: %.1f s to %.1f s, %s, by up to %.2f m and %.0f°.",
		s.start.Seconds(), s.end.Seconds(), strings.Join(s.verdicts, " and "), s.metres, s.degrees)
}

// unfollowed has a line for each stretch that was not followed. Of many, it keeps those with the greatest misses.
func unfollowed(all []legs.Leg) (lines []string) {
	const (
		most  = 10
		apart = sim.Second / 2 // legs that are closer make one stretch
	)
	var stretches []stretch
	for _, leg := range all {
		if leg.Verdict == legs.Followed || leg.Verdict == legs.Skipped {
			continue
		}
		if len(stretches) == 0 || leg.Start-stretches[len(stretches)-1].end >= apart {
			stretches = append(stretches, stretch{start: leg.Start})
		}
		s := &stretches[len(stretches)-1]
		s.end = leg.End
		s.metres = max(s.metres, leg.Metres)
		s.degrees = max(s.degrees, leg.Degrees)
		if !slices.Contains(s.verdicts, leg.Verdict.String()) {
			s.verdicts = append(s.verdicts, leg.Verdict.String())
		}
	}

	slices.SortStableFunc(stretches, func(a, b stretch) int { return cmp.Compare(b.metres, a.metres) })
	listed := stretches[:min(len(stretches), most)]
	slices.SortFunc(listed, func(a, b stretch) int { return cmp.Compare(a.start, b.start) })
	for _, s := range listed {
		lines = append(lines, s.String())
	}
	if len(stretches) > most {
		lines = append(lines, fmt.Sprintf("Not followed: %d more, with smaller misses.", len(stretches)-most))
	}
	return lines
}

// note tells the scenario's reader how far to trust it.
func (r *Run) note(made task.Imported, all []legs.Leg, staysOnPath bool) string {
	from := r.source
	lines := append([]string{made.Summary}, made.Unfollowed...)
	lines = append(lines, fmt.Sprintf(
		"The rings are the %s positions, turned so that the run starts at the origin facing north.", from.Participle))

	var steered, sloped int
	for _, leg := range all {
		if leg.Mouse != 0 {
			steered++
		}
		if math.Abs(r.Poses[leg.To].Z-r.Poses[leg.From].Z) > leastClimb && leg.Gradient != [2]float64{} {
			sloped++
		}
	}
	if staysOnPath {
		lines = append(lines, "The body is placed at each ring, on a slope that is estimated from their heights.")
	} else if sloped > 0 {
		lines = append(lines, fmt.Sprintf("Not reproduced: changes of height on slopes or stairs (%d).", sloped))
	}
	if steered > 0 {
		lines = append(lines, fmt.Sprintf("Estimated: turns that no key or order explains, as even turns by mouse (%d).", steered))
	}

	var counts [kindCount]int
	for _, caveat := range r.Caveats {
		counts[caveat.Kind]++
	}
	for kind := range NotModelled {
		if counts[kind] > 0 {
			lines = append(lines, fmt.Sprintf("Not reproduced: %v (%d)%s.", kind, counts[kind], r.examples(kind)))
		}
	}
	lines = append(lines, fmt.Sprintf("Not reproduced: walls and other obstacles, which a %s does not show.", from.Noun))
	lines = append(lines, from.Remarks...)
	if gaps := counts[NotModelled]; gaps > 0 {
		lines = append(lines, fmt.Sprintf("Not modelled: %v (%d); opening the game file settles them.", NotModelled, gaps))
	}
	return strings.Join(lines, "\n")
}

// examples lists the first few different subjects of a kind of caveat, after a colon. It is empty if they have none.
func (r *Run) examples(kind Kind) string {
	const most = 5
	var names []string
	for _, caveat := range r.Caveats {
		if caveat.Kind != kind || caveat.example == "" || slices.Contains(names, caveat.example) {
			continue
		}
		if len(names) == most {
			names = append(names, "and others")
			break
		}
		names = append(names, caveat.example)
	}
	if len(names) == 0 {
		return ""
	}
	return ": " + strings.Join(names, ", ")
}
