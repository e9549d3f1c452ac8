package check

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// Sentences is a check's answer in a few sentences: the verdict, the evidence, and then what was assumed or left out.
func (r *Report) Sentences() []string {
	d := wording{Report: r}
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

type wording struct {
	*Report
	lines []string
}

func (d *wording) add(format string, args ...any) {
	d.lines = append(d.lines, fmt.Sprintf(format, args...))
}

func (d *wording) addVerdict() {
	switch d.Verdict {
	case task.Clean:
		d.addClean()
	case task.Inconclusive:
		d.add("Inconclusive: %s.", describeDoubt(d.Doubts[0]))
	case task.Unexplained:
		d.add("Unexplained: your client differs from %v, and no quirk or combination that was tried accounts for it.", d.Rules)
	case task.Explained:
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
func (d *wording) addClean() {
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
func (d *wording) addMisreadings() {
	for _, hint := range d.Hints {
		d.add("%s", hint.Text)
	}
	if len(d.Unknown) > 0 {
		d.add("Keys that were not understood, and so not compared: %.300s. To have one compared, give it our name.",
			strings.Join(d.Unknown, ", "))
	}
}

var findingSentences = map[Finding]string{
	NeverMoved:      "It never moved.",
	NeverTurned:     "It never turned.",
	NeverLeftGround: "It never left the ground.",
	NeverQueued:     "It never queued a motion.",
}

// addFindings says in plain words what is wrong, where that is something simple.
func (d *wording) addFindings() {
	if d.Verdict == task.Clean || d.Verdict == task.Inconclusive {
		return
	}
	for _, finding := range d.Findings {
		if finding == StartsAtFullSpeed {
			d.add("It starts at full speed, which %v fits far better than %v: %.2f m RMS against %.2f, in the first third of a second.",
				motion.VelocityFromState, d.Rules, d.Starts.Instant.RMS, d.Starts.Usual.RMS)
		} else {
			d.add("%s", findingSentences[finding])
		}
	}
	if d.Verdict == task.Explained {
		return // the quirk accounts for the paces
	}
	for _, pace := range d.Fit.Paces {
		if pace.IsOff && !stoodStill(pace) {
			d.add("%s.", describePaceFault(pace))
		}
	}
}

func (d *wording) addFirstDifference() {
	switch {
	case d.Mismatch == nil:
	case d.Verdict == task.Inconclusive:
		d.add("First difference, which may not be your client's fault: %s.", d.describeMismatch(d.Mismatch, d.Rules.String()))
	default:
		d.add("First difference: %s.", d.describeMismatch(d.Mismatch, d.Rules.String()))
	}
}

func (d *wording) addCloseness() {
	d.lines = append(d.lines, describeFit(d.Fit, d.Rules.String())...)
}

// addClosest measures the log against the quirks that explain it, wholly or in part.
func (d *wording) addClosest() {
	closest := d.Closest
	if closest == nil {
		return
	}
	name := describeSwitched(d.Rules, closest.Quirks)
	switch {
	case d.Verdict == task.Explained:
	case closest.Remains == nil && slices.Contains(d.Findings, NeverMoved):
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

func (d *wording) addDoubts() {
	for i, doubt := range d.Doubts {
		isInVerdict := i == 0 && d.Verdict == task.Inconclusive
		if !isInVerdict {
			d.add("Not judged: %s.", describeDoubt(doubt))
		}
	}
	if slices.ContainsFunc(d.Fields, func(path string) bool { return strings.HasPrefix(path, "server_copy") }) {
		d.add("%s", sim.ServerCopyCaveat)
	}
}

func describeDoubt(doubt Doubt) string {
	if doubt.Tick == 0 {
		return doubt.Reason
	}
	return "at " + report.Moment(doubt.Tick) + ", " + doubt.Reason
}

// addExtent says how much was compared, and what was not held against the client.
func (d *wording) addExtent() {
	counted := "beyond tolerance"
	if len(d.Doubts) > 0 {
		counted += ", where it could be judged"
	}
	d.add("Compared %s in %s (%s); %s: %d.",
		report.Count(d.Values, "value"), report.Count(d.Samples, "sample"), strings.Join(d.Fields, ", "), counted, d.Differences)
	if d.FirstQueue != nil {
		d.add("Queue timing, which depends on clip lengths, differs in %s; the first is %s.",
			report.Count(d.QueueTiming, "value"), d.describeMismatch(d.FirstQueue, d.Rules.String()))
	}
	if d.FirstIdle != nil {
		d.add("The speed of an idle channel, which moves nothing, differs in %s; the first is %s.",
			report.Count(d.IdleSpeeds, "value"), d.describeMismatch(d.FirstIdle, d.Rules.String()))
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

// describeFit says how close a log is to one run of ours: its errors, and then its paces.
func describeFit(fit Fit, reference string) []string {
	var errors, paces, lines []string
	addErrors := func(e Errors, format string) {
		if e.Windows > 0 {
			errors = append(errors, fmt.Sprintf(format, e.Worst, e.RMS))
		}
	}
	addErrors(fit.Position, "a second's movement %.2f m at worst, %.2f RMS")
	addErrors(fit.Heading, "a second's turn %.1f° at worst, %.1f RMS")
	addErrors(fit.Height, "height %.2f m at worst, %.2f RMS")
	addErrors(fit.Numbers, "speeds and other numbers %.3f at worst, %.3f RMS")
	if len(errors) > 0 {
		lines = append(lines, fmt.Sprintf("Error against %s: %s.", reference, strings.Join(errors, "; ")))
	}

	for _, pace := range fit.Paces {
		paces = append(paces, describePace(pace))
	}
	if len(paces) > 0 {
		lines = append(lines, fmt.Sprintf("Pace against %s: %s.", reference, strings.Join(paces, "; ")))
	}
	return lines
}

// describePace reads "running ×0.985 (1.5% slow)".
func describePace(pace Pace) string {
	var remarks []string
	if math.Abs(pace.Ratio-1) >= 0.005 && !stoodStill(pace) {
		remarks = append(remarks, fastOrSlow(pace.Ratio))
	}
	if pace.IsRough {
		remarks = append(remarks, "a rough figure")
	}
	text := fmt.Sprintf("%s ×%.3f", pace.Gait, pace.Ratio)
	if len(remarks) > 0 {
		text += " (" + strings.Join(remarks, ", ") + ")"
	}
	return text
}

func describePaceFault(pace Pace) string {
	verb := "moves"
	if pace.IsTurn {
		verb = "turns"
	}
	gait := strings.TrimPrefix(pace.Gait, "turning ")
	if !pace.IsTurn {
		gait = "when " + gait
	}
	return fmt.Sprintf("It %s %s %s", verb, fastOrSlow(pace.Ratio), gait)
}

func stoodStill(pace Pace) bool { return math.Abs(pace.Ratio) < 0.005 }

func fastOrSlow(ratio float64) string {
	switch {
	case ratio < 0:
		return "the wrong way"
	case ratio < 1:
		return fmt.Sprintf("%.1f%% slow", 100*(1-ratio))
	default:
		return fmt.Sprintf("%.1f%% fast", 100*(ratio-1))
	}
}

// describeShare says how much of the first wrong pace some quirks account for, if they change it.
func describeShare(without, with Fit) string {
	for _, wrong := range without.Paces {
		i := slices.IndexFunc(with.Paces, func(p Pace) bool { return p.Gait == wrong.Gait })
		if !wrong.IsOff || i < 0 || stoodStill(with.Paces[i]) {
			continue
		}
		theirs := wrong.Ratio / with.Paces[i].Ratio
		if math.Abs(theirs-1) >= 0.005 {
			return fmt.Sprintf(": %s, it is %s", wrong.Gait, fastOrSlow(theirs))
		}
	}
	return ""
}

// describeMismatch says where a log differs from a run of ours, and how.
func (d *wording) describeMismatch(m *Mismatch, reference string) string {
	if m.NotModelled {
		reference = "our run (" + motion.NotModelled + ")"
	}
	place := fmt.Sprintf("%s, %s %d", report.Moment(m.Tick), d.LineUnit, m.Line)
	theirs, ours := field.Contrast(m.Theirs, m.Ours)
	values := fmt.Sprintf("%s is %s in the trace and %s in %s", m.Field, theirs, ours, reference)
	// A window is judged from where the client itself stood at its start.
	outcome := fmt.Sprintf("%s is %s, where %s would have made it %s", m.Field, theirs, reference, ours)

	switch m.Kind {
	case NotANumber:
		return fmt.Sprintf("%s, where the client's %s is not a number", place, m.Field)
	case InHeight:
		return fmt.Sprintf("%s. The height is %s: %s", place, describeExcess(m, 2, " m"), values)
	case InMovement:
		return fmt.Sprintf("%s. The last %.1f s of movement are %s: %s",
			place, m.Seconds, describeExcess(m, 2, " m"), outcome)
	case InTurn:
		return fmt.Sprintf("%s. The last %.1f s of turning are %s: %s",
			place, m.Seconds, describeExcess(m, 1, "°"), outcome)
	case InPace:
		return fmt.Sprintf("%s. The pace is off from here on: %s", place, outcome)
	case InQueue:
		return fmt.Sprintf("%s, where %s; %s", place, values, describeOverdue(m.Seconds))
	default:
		return fmt.Sprintf("%s, where %s", place, values)
	}
}

// describeExcess reads "off by 0.31 m (0.25 is allowed)", with more decimals if the two would look alike.
func describeExcess(m *Mismatch, decimals int, unit string) string {
	const mostDecimals = 9
	for decimals < mostDecimals && fixed(m.Off, decimals) == fixed(m.Allowed, decimals) {
		decimals++
	}
	return fmt.Sprintf("off by %s%s (%s is allowed)", fixed(m.Off, decimals), unit, fixed(m.Allowed, decimals))
}

func describeOverdue(seconds float64) string {
	if seconds < 1 {
		return "no other length of clip would account for that"
	}
	return fmt.Sprintf("that queue has been empty for %.1f s, which no clip's length accounts for", seconds)
}

func fixed(x float64, decimals int) string {
	return strconv.FormatFloat(x, 'f', decimals, 64)
}
