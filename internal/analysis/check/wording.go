package check

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// Words is a check's answer, ready to be shown.
func (r *Report) Words() *task.Verdict {
	v := &task.Verdict{
		Outcome:       r.Verdict,
		Rules:         r.Rules,
		Sentence:      r.sentence(),
		Remark:        strings.Join(r.remarks(), " "),
		Reading:       r.reading(),
		Figures:       r.figures(),
		Hints:         r.Hints,
		HasUnusedKeys: len(r.Unknown) > 0,
	}
	for i := range r.Distinct {
		v.Rows = append(v.Rows, r.row(&r.Distinct[i]))
	}
	if r.Mismatch != nil {
		v.Mismatch = &r.Tick
	}
	if len(v.Rows) > 0 {
		v.Mismatch = &v.Rows[0].First
	}
	return v
}

// Sentences is the answer as a terminal shows it.
func (r *Report) Sentences() []string { return Lines(r.Words()) }

func (r *Report) sentence() string {
	switch {
	case r.Verdict == task.Unexplained:
		return fmt.Sprintf("Your client differs from %v in %s.", r.Rules, ways(len(r.Distinct)))
	case r.Verdict == task.Explained:
		return fmt.Sprintf("Your client behaves like %s.", describeSwitched(r.Rules, r.Explanations[0]))
	case r.Verdict == task.Clean:
		return r.cleanSentence()
	case r.isDoubtedWhole():
		return fmt.Sprintf("Inconclusive: %s.", describeDoubt(r.Doubts[0]))
	default:
		return fmt.Sprintf("Inconclusive: your client agrees with %v wherever it could be judged.", r.Rules)
	}
}

// isDoubtedWhole reports whether the first doubt is about all the rest of the log, so that it is the verdict.
func (r *Report) isDoubtedWhole() bool {
	return r.Verdict == task.Inconclusive && (r.Doubts[0].Tick == 0 || r.Doubts[0].Reason == string(legs.NotModelled))
}

func ways(count int) string {
	words := []string{"one way", "two ways", "three ways", "four ways", "five ways"}
	if count <= len(words) {
		return words[count-1]
	}
	return report.Count(count, "way")
}

// cleanSentence includes whatever limits it, since many read no further.
func (r *Report) cleanSentence() string {
	sentence := fmt.Sprintf("Clean: your client behaves like %v", r.Rules)
	if r.mayHidePose() {
		sentence += " in what was compared: " + strings.Join(r.Fields, ", ")
	}
	if r.FittedRunRate != 0 {
		sentence += fmt.Sprintf(", if its run rate is %.4g", r.FittedRunRate)
	}
	return sentence + "."
}

// mayHidePose reports whether the position or the heading may be under a key that was not understood.
func (r *Report) mayHidePose() bool {
	lacksPose := !slices.Contains(r.Fields, "position") || !slices.Contains(r.Fields, "heading")
	return lacksPose && len(r.Unknown) > 0
}

var findingSentences = map[Finding]string{
	NeverMoved:        "It never moved.",
	NeverTurned:       "It never turned.",
	NeverLeftGround:   "It never left the ground.",
	NeverQueued:       "It never queued a motion.",
	StartsAtFullSpeed: "It starts at full speed.",
}

// remarks say what agrees, and what could not be judged.
func (r *Report) remarks() []string {
	var all []string
	add := func(format string, args ...any) { all = append(all, fmt.Sprintf(format, args...)) }
	for _, finding := range r.Findings {
		add("%s", findingSentences[finding])
	}
	for _, quirks := range r.Explanations[min(len(r.Explanations), 1):] {
		add("It fits %s equally well.", describeSwitched(r.Rules, quirks))
	}

	agrees, unmeasured := r.sortMoves()
	if agrees != 0 {
		add("It agrees in %s.", listed(agrees))
	}
	if unmeasured != 0 && r.Verdict == task.Clean {
		add("There is too little %s to show a small error.", listed(unmeasured))
	}
	if len(r.Legs) > 0 && len(r.Distinct) == 0 {
		add("%s", r.describeLegs())
	}
	if len(r.Doubts) > 0 && !r.isDoubtedWhole() {
		add("Not judged: %s.", describeDoubt(r.Doubts[0]))
	}
	if len(r.Unknown) > 0 {
		add("Keys not understood, and so not compared: %.300s.", strings.Join(r.Unknown, ", "))
	}
	if r.mayHidePose() {
		add("To have one compared, give it our name.")
	}
	return all
}

// describeLegs is a remark only if nothing differs. A slow client's legs look obstructed, which would mislead under its table.
func (r *Report) describeLegs() string {
	total := len(r.Legs)
	text := fmt.Sprintf("Followed %d of %s of its path", r.LegCounts[legs.Followed.String()], report.Count(total, "leg"))
	if obstructed := r.LegCounts[legs.Obstructed.String()]; obstructed > 0 {
		text += fmt.Sprintf("; %d (%.0f%%) fell short, as at a wall", obstructed, 100*float64(obstructed)/float64(total))
	}
	return text + "."
}

// listed reads "running, walking and turning".
func listed(moves legs.Moves) string {
	var words []string
	for i, name := range []string{"running", "walking", "backing", "strafing", "turning", "jumping"} {
		if moves&(1<<i) != 0 {
			words = append(words, name)
		}
	}
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}

// sortMoves returns, of the moves that no difference is about, those that were measured well and those that were not.
func (r *Report) sortMoves() (agrees, unmeasured legs.Moves) {
	var made, differs legs.Moves
	for _, leg := range r.Legs {
		made |= leg.moves
	}
	for _, d := range r.Distinct {
		differs |= d.spoils
	}
	for _, pace := range r.Fit.Paces {
		isOneMove := bits.OnesCount8(uint8(pace.moves)) == 1
		if isOneMove && pace.IsOff {
			differs |= pace.moves
		} else if isOneMove && !pace.IsRough {
			agrees |= pace.moves
		}
	}
	if r.judgesJumps {
		agrees |= legs.Jumping
	}
	if r.isExact {
		agrees = made
	}
	return agrees &^ differs, made &^ (agrees | differs)
}

func describeDoubt(doubt Doubt) string {
	if doubt.Tick == 0 {
		return doubt.Reason
	}
	return fmt.Sprintf("at %.1f s, %s", doubt.Tick.Seconds(), doubt.Reason)
}

// reading says what was assumed, and what else was not judged.
func (r *Report) reading() []string {
	lines := slices.Clone(r.Notes)
	for _, doubt := range r.Doubts[min(len(r.Doubts), 1):] {
		lines = append(lines, fmt.Sprintf("Not judged: %s.", describeDoubt(doubt)))
	}
	if slices.ContainsFunc(r.Fields, func(path string) bool { return strings.HasPrefix(path, "server_copy") }) {
		lines = append(lines, sim.ServerCopyCaveat)
	}
	return lines
}

// figures say how close the log is, how much was compared, and what was not held against the client.
func (r *Report) figures() []string {
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	switch {
	case r.Mismatch == nil:
	case r.Verdict == task.Inconclusive:
		add("First difference, which may not be your client's fault: %s.", r.describeMismatch(r.Mismatch))
	default:
		add("First difference: %s.", r.describeMismatch(r.Mismatch))
	}
	if len(r.Legs) > 0 && len(r.Distinct) > 0 {
		lines = append(lines, r.describeLegs())
	}
	lines = append(lines, describeFit(r.Fit, r.Rules.String())...)
	if r.Closest != nil {
		lines = append(lines, describeFit(r.Closest.Fit, describeSwitched(r.Rules, r.Closest.Quirks))...)
	}

	counted := "beyond tolerance"
	if len(r.Doubts) > 0 {
		counted += ", where it could be judged"
	}
	add("Compared %s in %s (%s); %s: %d.",
		report.Count(r.Values, "value"), report.Count(r.Samples, "sample"), strings.Join(r.Fields, ", "), counted, r.Differences)
	if r.FirstQueue != nil {
		add("Queue timing, which depends on clip lengths, differs in %s; the first is %s.",
			report.Count(r.QueueTiming, "value"), r.describeMismatch(r.FirstQueue))
	}
	if r.FirstIdle != nil {
		add("The speed of an idle channel, which moves nothing, differs in %s; the first is %s.",
			report.Count(r.IdleSpeeds, "value"), r.describeMismatch(r.FirstIdle))
	}
	return lines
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
	addErrors(fit.Position, "a leg's movement %.2f m at worst, %.2f RMS")
	addErrors(fit.Heading, "a leg's turn %.1f° at worst, %.1f RMS")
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
		remarks = append(remarks, "measured only roughly")
	}
	text := fmt.Sprintf("%s ×%.3f", pace.Gait, pace.Ratio)
	if len(remarks) > 0 {
		text += " (" + strings.Join(remarks, ", ") + ")"
	}
	return text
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

// describeMismatch says where a log differs from a run of ours, and how.
func (r *Report) describeMismatch(m *Mismatch) string {
	reference := r.Rules.String()
	if m.NotModelled {
		reference = "our run (" + motion.NotModelled + ")"
	}
	place := fmt.Sprintf("%s, %s %d", report.Moment(m.Tick), r.LineUnit, m.Line)
	theirs, ours := field.Contrast(m.Theirs, m.Ours)
	values := fmt.Sprintf("%s is %s in the trace and %s in %s", m.Field, theirs, ours, reference)
	// A leg is judged from where the client itself stood at its start.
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
	case InStart:
		return fmt.Sprintf("%s. It starts at full speed: %s", place, outcome)
	case InFlight:
		return fmt.Sprintf("%s. The time in the air is %s", place, describeExcess(m, 2, " s"))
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
