package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Diagnosis is a check's answer in a few sentences: the verdict, the evidence, and then what was assumed or left out.
func Diagnosis(r *check.Report) []string {
	d := diagnosis{Report: r}
	d.addVerdict()
	d.addMisreadings()
	d.addFindings()
	d.addFirstDifference()
	d.addCloseness()
	d.addClosest()
	d.addDoubts()
	d.lines = append(d.lines, r.Notes...)
	d.addExtent()
	return d.lines
}

type diagnosis struct {
	*check.Report
	lines []string
}

func (d *diagnosis) add(format string, args ...any) {
	d.lines = append(d.lines, fmt.Sprintf(format, args...))
}

func (d *diagnosis) addVerdict() {
	switch d.Verdict {
	case check.Clean:
		d.addClean()
	case check.Inconclusive:
		d.add("Inconclusive: %s.", describeDoubt(d.Doubts[0]))
	case check.Unexplained:
		d.add("Unexplained: your client differs from %v, and no quirk or combination that was tried accounts for it.", d.Rules)
	case check.Explained:
		d.add("Your client behaves like %s.", describeSwitched(d.Rules, d.Explanations[0]))
		for _, quirks := range d.Explanations[1:] {
			d.add("It fits %s equally well.", describeSwitched(d.Rules, quirks))
		}
		for _, quirk := range d.ExplainedBy {
			d.add("%v: %s", quirk, quirk.Info().Explanation)
		}
	}
}

// addClean puts into the verdict itself whatever limits it, since many read no further.
func (d *diagnosis) addClean() {
	verdict := fmt.Sprintf("Clean: your client behaves like %v", d.Rules)
	lacksPose := !slices.Contains(d.Fields, "position") || !slices.Contains(d.Fields, "heading")
	if lacksPose && len(d.Unknown) > 0 {
		verdict += " in what was compared: " + strings.Join(d.Fields, ", ")
	}
	if d.FittedRunRate != 0 {
		verdict += fmt.Sprintf(", if its run rate is %.4g", d.FittedRunRate)
	}
	d.add("%s.", verdict)
}

// addMisreadings comes early, since a wrong unit or name makes all that follows misleading.
func (d *diagnosis) addMisreadings() {
	for _, hint := range d.Hints {
		d.add("%s", hint.Text)
	}
	if len(d.Unknown) > 0 {
		d.add("Keys that were not understood, and so not compared: %.300s. To have one compared, give it our name.",
			strings.Join(d.Unknown, ", "))
	}
}

var findingSentences = map[check.Finding]string{
	check.NeverMoved:      "It never moved.",
	check.NeverTurned:     "It never turned.",
	check.NeverLeftGround: "It never left the ground.",
	check.NeverQueued:     "It never queued a motion.",
}

// addFindings says in plain words what is wrong, where that is something simple.
func (d *diagnosis) addFindings() {
	if d.Verdict == check.Clean || d.Verdict == check.Inconclusive {
		return
	}
	for _, finding := range d.Findings {
		if finding == check.StartsAtFullSpeed {
			d.add("It starts at full speed, which %v fits far better than %v: %.2f m RMS against %.2f, in the first third of a second.",
				motion.VelocityFromState, d.Rules, d.Starts.Instant.RMS, d.Starts.Usual.RMS)
		} else {
			d.add("%s", findingSentences[finding])
		}
	}
	if d.Verdict == check.Explained {
		return // the quirk accounts for the paces
	}
	for _, pace := range d.Fit.Paces {
		if pace.IsOff && !stoodStill(pace) {
			d.add("%s.", describePaceFault(pace))
		}
	}
}

func (d *diagnosis) addFirstDifference() {
	switch {
	case d.Mismatch == nil:
	case d.Verdict == check.Inconclusive:
		d.add("First difference, which may not be your client's fault: %s.", d.describeMismatch(d.Mismatch, d.Rules.String()))
	default:
		d.add("First difference: %s.", d.describeMismatch(d.Mismatch, d.Rules.String()))
	}
}

func (d *diagnosis) addCloseness() {
	d.lines = append(d.lines, describeFit(d.Fit, d.Rules.String())...)
}

// addClosest measures the log against the quirks that explain it, wholly or in part.
func (d *diagnosis) addClosest() {
	closest := d.Closest
	if closest == nil {
		return
	}
	name := describeSwitched(d.Rules, closest.Quirks)
	switch {
	case d.Verdict == check.Explained:
	case closest.Remains == nil && slices.Contains(d.Findings, check.NeverMoved):
		d.add("That is what %s would do, but so would many other faults.", name)
		return
	case closest.Remains == nil:
		d.add("The closest fit is %s. It is within tolerance, but too loose to blame.", name)
	default:
		d.add("The closest fit is %s, which explains only a part%s.", name, describeShare(d.Fit, closest.Fit))
		d.add("What it leaves: %s.", d.describeMismatch(closest.Remains, "that run"))
	}
	d.lines = append(d.lines, describeFit(closest.Fit, name)...)
}

func (d *diagnosis) addDoubts() {
	for i, doubt := range d.Doubts {
		isInVerdict := i == 0 && d.Verdict == check.Inconclusive
		if !isInVerdict {
			d.add("Not judged: %s.", describeDoubt(doubt))
		}
	}
	if slices.ContainsFunc(d.Fields, func(path string) bool { return strings.HasPrefix(path, "server_copy") }) {
		d.add("%s", sim.ServerCopyCaveat)
	}
}

func describeDoubt(doubt check.Doubt) string {
	if doubt.Tick == 0 {
		return doubt.Reason
	}
	return "at " + Moment(doubt.Tick) + ", " + doubt.Reason
}

// addExtent says how much was compared, and what was not held against the client.
func (d *diagnosis) addExtent() {
	counted := "beyond tolerance"
	if len(d.Doubts) > 0 {
		counted += ", where it could be judged"
	}
	d.add("Compared %s in %s (%s); %s: %d.",
		Count(d.Values, "value"), Count(d.Samples, "sample"), strings.Join(d.Fields, ", "), counted, d.Differences)
	if d.FirstQueue != nil {
		d.add("Queue timing, which depends on clip lengths, differs in %s; the first is %s.",
			Count(d.QueueTiming, "value"), d.describeMismatch(d.FirstQueue, d.Rules.String()))
	}
	if d.FirstIdle != nil {
		d.add("The speed of an idle channel, which moves nothing, differs in %s; the first is %s.",
			Count(d.IdleSpeeds, "value"), d.describeMismatch(d.FirstIdle, d.Rules.String()))
	}
}

// describeSwitched names a rule set with some quirks switched, as in "ace without turn-half-pi + no-jump-gates".
func describeSwitched(rules motion.Rules, quirks []motion.Quirk) string {
	words := []string{rules.String()}
	for _, quirk := range quirks {
		if rules.Has(quirk) {
			words = append(words, "without", quirk.String())
		} else {
			words = append(words, "+", quirk.String())
		}
	}
	return strings.Join(words, " ")
}
