package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// These keep a report readable. Its link and the scenario at its foot have every event.
const (
	maxSteps   = 60
	maxNodes   = 12
	maxOrders  = 20
	maxResults = 100

	maxTitle    = 200 // characters
	maxNoteLine = 3000
	maxValue    = 100
)

// alwaysStated are the settings that a report gives even at their defaults.
var alwaysStated = []sim.Setting{sim.RunSkill, sim.JumpSkill, sim.Burden, sim.Stamina}

// maxCharacters is the most that a comment on GitHub may have.
const maxCharacters = 65536

// How many characters each section of prose may take. All of them together, at the usual length, fit in a comment.
const (
	usualSection = 7000
	briefSection = 500
)

// BugReport is Markdown that fits in a comment on GitHub.
type BugReport struct {
	Text     string
	HoldsRun bool // it has the link or the scenario, and so opens as the run
}

// Bug writes a report about a run, paused at a tick. For a long run it gives up, in turn: the scenario
// or the link, since either holds the run; most of its prose; and the run itself. The host is the link's.
func Bug(run *tape.Tape, tick sim.Tick, link, host string) BugReport {
	carrying, _ := scenario.Options{}.Carry(run.Scenario()) // only cancelling can fail
	script := carrying.String()
	for _, form := range []bugForm{
		{usualSection, link, script, ""},
		{usualSection, link, "", onlyLink},
		{usualSection, "", script, onlyScript},
		{briefSection, link, "", onlyLink},
		{briefSection, "", script, onlyScript},
	} {
		if form.link+form.script == "" {
			continue
		}
		if written := form.write(run, tick, host); postedLength(written) <= maxCharacters {
			return BugReport{Text: written, HoldsRun: true}
		}
	}
	return BugReport{Text: bugForm{usualSection, "", "", noRun}.write(run, tick, host)}
}

// What a report says when it leaves something out.
const (
	onlyLink   = "Only the link holds the run, since its text is too long for a comment."
	onlyScript = "There is no link, since it is too long for a comment. Paste this report into Open in motionlab."
	noRun      = "This report does not hold the run, which is too long for a comment. It needs the .motion file, from Share, attached."
)

// bugForm is how much a report holds.
type bugForm struct {
	sectionRoom  int
	link, script string // each may be empty
	remark       string
}

func (f bugForm) write(run *tape.Tape, tick sim.Tick, host string) string {
	s := run.Scenario()
	doc := newMarkdown(f.sectionRoom)
	if f.script == "" {
		// A reader opens the first link that it finds, and the title or the note may mention another.
		f.writeLink(doc, tick, host)
		writeDescription(doc, s, tick)
	} else {
		writeDescription(doc, s, tick)
		f.writeLink(doc, tick, host)
	}
	writeSteps(doc, s)
	writeTargets(doc, s)
	writeCharacter(doc, s)
	role, stateTick := subjectOf(run, tick)
	writeState(doc, role, stateTick, run.At(stateTick))
	writeOrders(doc, run)
	writeResults(doc, run, tick)
	writeLimits(doc, run)
	if f.script != "" {
		doc.section("Scenario")
		doc.codeBlock(f.script)
	}
	return doc.finish()
}

func (f bugForm) writeLink(doc *markdown, tick sim.Tick, host string) {
	if f.link != "" {
		doc.wholeParagraph(fmt.Sprintf("[Open it in motionlab, paused at %s](<%s>)", Moment(tick), linkEscaper.Replace(f.link)))
	}
	if f.link != "" && IsLocal(host) {
		doc.wholeParagraph("_" + LocalAdvice + "_")
	}
	if f.remark != "" {
		doc.wholeParagraph("**" + f.remark + "**")
	}
}

func writeDescription(doc *markdown, s *scenario.Scenario, tick sim.Tick) {
	title := cmp.Or(s.Title, "Movement at "+Moment(tick))
	doc.paragraph("## %s", escape(clip(title, maxTitle)))
	for line := range strings.Lines(s.Note) {
		// Quoted, a line such as "rules ace" is no statement when the report is opened as a scenario.
		doc.paragraph("> %s", escape(clip(strings.TrimSpace(line), maxNoteLine)))
	}
}

func writeSteps(doc *markdown, s *scenario.Scenario) {
	events := playedEvents(s)
	doc.section("Steps")
	if len(events) == 0 {
		doc.line("1. Stand still.")
	}
	for i, event := range events[:min(len(events), maxSteps)] {
		doc.line("%d. At %.2f s, %s.", i+1, event.Tick.Seconds(), escape(describeEvent(event)))
	}
	if extra := len(events) - maxSteps; extra > 0 {
		doc.line("%d. Then %s more.", maxSteps+1, Count(extra, "step"))
	}
	if late := len(s.Events) - len(events); late > 0 {
		doc.paragraph("_Not played, and not listed here: %s after the end of the scenario._", Count(late, "event"))
	}
}

func writeTargets(doc *markdown, s *scenario.Scenario) {
	if len(s.Targets) > 0 {
		doc.section("Targets")
	}
	for _, target := range s.Targets {
		doc.line("- `%s` starts at %s, with a radius of %.2f m and a height of %.2f m.",
			target.Name, point(target.X, target.Y), target.Radius, target.Height)
	}
}

func writeCharacter(doc *markdown, s *scenario.Scenario) {
	var defaults sim.Settings
	var stated []string
	for _, setting := range sim.AllSettings() {
		change := s.Settings.Get(setting)
		if slices.Contains(alwaysStated, setting) || change != defaults.Get(setting) {
			stated = append(stated, change.String())
		}
	}
	doc.section("Character")
	doc.line("%s. Rules: %v.", strings.Join(stated, ", "), s.Rules)
}

func writeOrders(doc *markdown, run *tape.Tape) {
	if len(run.Orders) > 0 {
		doc.section("Orders")
	}
	for _, order := range run.Orders[:min(len(run.Orders), maxOrders)] {
		doc.line("- From %s, %s.", Moment(order.From), escape(Order(run, order)))
	}
	if extra := len(run.Orders) - maxOrders; extra > 0 {
		doc.line("- Then %s more.", Count(extra, "order"))
	}
}

func writeResults(doc *markdown, run *tape.Tape, tick sim.Tick) {
	doc.section("Expected and actual")
	if len(run.Results) == 0 {
		gap, hasGap := FirstGap(run)
		if hasGap && gap <= tick {
			doc.line("No expectation was pinned, and the state above follows a motion that is not modelled.")
		} else {
			doc.line("No expectation was pinned; the state above is what our model of %v gives.", run.Scenario().Rules)
		}
		return
	}
	doc.line("| tick | field | expected | actual | |")
	doc.line("|---|---|---|---|---|")
	listed := run.Results
	if len(listed) > maxResults {
		listed = slices.DeleteFunc(slices.Clone(listed), func(r scenario.Result) bool { return r.Passed })
	}
	for _, r := range listed[:min(len(listed), maxResults)] {
		doc.line("| %d | `%s` | %s | %s | %s |",
			r.Tick, r.Field, escape(clip(expected(r.Expect), maxValue)), escape(clip(Actual(r), maxValue)), Outcome(r.Passed))
	}
	if len(run.Results) > maxResults {
		const format = "_%d of the %d expectations fail. Only failures are listed, and at most %d._"
		doc.paragraph(format, len(listed), len(run.Results), maxResults)
	}
}

// writeLimits says where the run is ours and may not be the game's. It writes nothing if there is no such place.
func writeLimits(doc *markdown, run *tape.Tape) {
	var limits []string
	gap, hasGap := FirstGap(run)
	if hasGap {
		limits = append(limits, GapCaveat(gap))
	}
	use, takesOver := run.Usage.FirstBuiltIn()
	if takesOver {
		limits = append(limits, sentence(BuiltInTakesOver(use)))
	}
	estimates := Estimates(run)
	if estimates != "" {
		limits = append(limits, sentence(estimates))
	}
	if run.Scenario().Settings.HasServerCopy() {
		limits = append(limits, sim.ServerCopyCaveat)
	}

	if slices.ContainsFunc(run.Scenario().Events, func(e sim.Event) bool { return e.Verb == sim.Mouse }) {
		limits = append(limits, sim.MouseCaveat)
	}

	if len(limits) > 0 {
		doc.section("Limits of the model")
	}
	for _, limit := range limits {
		doc.line("- %s", escape(limit))
	}
}

// sentence adds a capital and a full stop to a clause of our own, which starts with a plain letter.
func sentence(clause string) string {
	return strings.ToUpper(clause[:1]) + clause[1:] + "."
}

// describeEvent says an event in plain words.
func describeEvent(e sim.Event) string {
	switch e.Verb {
	case sim.Down:
		return "press and hold " + e.Control.String()
	case sim.Up:
		return "release " + e.Control.String()
	case sim.Server:
		return describeServerMotion(e)
	case sim.Set:
		return fmt.Sprintf("set %v to %s", e.Change.Setting(), e.Change.Value())
	case sim.Teleport:
		return "teleport to " + point(e.X, e.Y)
	case sim.Place:
		return fmt.Sprintf("be placed at %s, with a heading of %s°", point(e.X, e.Y), number(e.Heading))
	case sim.Slope:
		return describeSlope(e)
	case sim.Mouse:
		return describeMouse(e.Speed)
	case sim.Blur:
		return "switch to another window"
	case sim.Halt:
		return "stop completely"
	case sim.CancelJump:
		return "cancel the jump's charge"
	case sim.ExitWorld:
		return "leave the world"
	case sim.EnterWorld:
		return "enter the world"
	case sim.Request:
		return "press the key that casts or attacks"
	case sim.MoveTo, sim.TurnTo:
		return "the server orders a " + describeGoal(e) + describeOptions(e.Options)
	case sim.TargetMoves, sim.TargetTeleports, sim.TargetLeaves:
		return describeTargetEvent(e)
	default:
		return e.String()
	}
}

func describeSlope(e sim.Event) string {
	words := fmt.Sprintf("reach ground that rises %s m per metre east and %s m per metre north", number(e.X), number(e.Y))
	if e.X == 0 && e.Y == 0 {
		words = "reach level ground"
	}
	if e.HasHeight {
		words += fmt.Sprintf(", at a height of %s m", number(e.Height))
	}
	return words
}

func describeMouse(speed float32) string {
	switch {
	case speed > 0:
		return "turn right with the mouse, at a speed of " + number(speed)
	case speed < 0:
		return "turn left with the mouse, at a speed of " + number(-speed)
	default:
		return "hold the mouse still"
	}
}

func describeServerMotion(e sim.Event) string {
	plain := sim.ServerEvent(e.Tick, e.Command).WithSpeed(e.Speed)
	words := "the server orders " + strings.TrimPrefix(plain.String(), "server ")
	if e.AsForward {
		words += " as the forward command"
	}
	if e.Target != "" {
		words += ", sticking to " + e.Target
	}
	return words
}

// describeGoal says what a move-to or a turn-to is for, as in "move to guard".
func describeGoal(e sim.Event) string {
	switch {
	case e.Verb == sim.MoveTo && e.Target != "":
		return "move to " + e.Target
	case e.Verb == sim.MoveTo:
		return "move to " + point(e.X, e.Y)
	case e.Target != "":
		return "turn to face " + e.Target
	default:
		return fmt.Sprintf("turn to a heading of %s°", number(e.Heading))
	}
}

func describeOptions(options sim.Options) string {
	var words string
	switch options.Preset {
	case sim.UsePreset:
		words = ", as for using something"
	case sim.ChargePreset:
		words = ", as for a charge"
	default: // there is no preset to name
	}

	options.Preset = sim.NoPreset
	if options != (sim.Options{}) {
		words += ", with " + options.String()
	}
	return words
}

func describeTargetEvent(e sim.Event) string {
	switch {
	case e.Verb == sim.TargetLeaves:
		return e.Target + " leaves the world"
	case e.Verb == sim.TargetTeleports:
		return e.Target + " teleports to " + point(e.X, e.Y)
	case e.X == 0 && e.Y == 0:
		return e.Target + " stops"
	default:
		return fmt.Sprintf("%s starts to move at %s m/s east and %s m/s north", e.Target, number(e.X), number(e.Y))
	}
}
