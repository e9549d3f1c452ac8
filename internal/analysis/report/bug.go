package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// These keep a report readable. The scenario at its foot has every event.
const (
	maxSteps   = 60
	maxNodes   = 12
	maxOrders  = 20
	maxResults = 100
)

// alwaysStated are the settings that a report gives even at their defaults.
var alwaysStated = []sim.Setting{sim.RunSkill, sim.JumpSkill, sim.Burden, sim.Stamina}

// Bug writes a Markdown bug report about a run, paused at a tick.
func Bug(run *tape.Tape, tick sim.Tick, link string) string {
	s := run.Scenario()
	var doc markdown
	writeIntroduction(&doc, s, tick, link)
	writeSteps(&doc, s)
	writeTargets(&doc, s)
	writeCharacter(&doc, s)
	writeState(&doc, tick, run.At(tick))
	writeOrders(&doc, run)
	writeResults(&doc, run, tick)
	writeLimits(&doc, run)

	carrying, _ := scenario.Options{}.Carry(s) // only cancelling can fail
	doc.section("Scenario")
	doc.codeBlock(carrying.String())
	return doc.String()
}

func writeIntroduction(doc *markdown, s *scenario.Scenario, tick sim.Tick, link string) {
	title := cmp.Or(s.Title, "Movement at "+Moment(tick))
	doc.line("## %s", escape(title))
	for line := range strings.Lines(s.Note) {
		// Quoted, a line such as "rules ace" is no statement when the report is opened as a scenario.
		doc.paragraph("> %s", escape(strings.TrimSpace(line)))
	}
	doc.paragraph("[Open it in motionlab, paused at %s](<%s>)", Moment(tick), linkEscaper.Replace(link))
	if IsLocal(link) {
		doc.paragraph("_%s_", LocalAdvice)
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
		doc.line("%d. Then %s more, listed in the scenario below.", maxSteps+1, Count(extra, "step"))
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

func writeState(doc *markdown, tick sim.Tick, world *sim.World) {
	f := world.Frame()
	doc.section("State at " + Moment(tick))
	doc.line("| | raw | interpreted |")
	doc.line("|---|---|---|")
	doc.line("| style | %v | %v |", f.Raw.Style, f.Interp.Style)
	doc.line("| hold key | %v | |", f.Raw.HoldKey)
	channel := func(name string, raw motion.Command, rawSpeed float32, interp motion.Command, interpSpeed float32) {
		doc.line("| %s | %v %s | %v %s |", name, raw, number(rawSpeed), interp, number(interpSpeed))
	}
	channel("forward", f.Raw.Forward, f.Raw.ForwardSpeed, f.Interp.Forward, f.Interp.ForwardSpeed)
	channel("sidestep", f.Raw.Sidestep, f.Raw.SidestepSpeed, f.Interp.Sidestep, f.Interp.SidestepSpeed)
	channel("turn", f.Raw.Turn, f.Raw.TurnSpeed, f.Interp.Turn, f.Interp.TurnSpeed)

	doc.paragraph("- position %s, heading %.1f°, grounded: %t, run rate %s",
		vector(f.Position), f.Heading, f.Grounded, number(f.RunRate))
	doc.line("- `ground_velocity` %s, `state_velocity` %s, `physics_velocity` %s",
		vector(f.GroundVelocity), vector(f.StateVelocity), vector(f.PhysicsVelocity))
	doc.line("- `pending_motions` (%d): %s", len(f.PendingMotions), describeQueue(world.Detail(sim.Mover).Nodes))
	for _, refusal := range f.Refusals {
		doc.line("- %s", escape(Refusal(refusal)))
	}
	if f.MoveTo.Type != 0 {
		doc.line("- `move_to`: type %d, nodes %v, command %v, %.3f m from the goal",
			f.MoveTo.Type, f.MoveTo.Nodes, f.MoveTo.Command, f.MoveTo.Distance)
	}
	if f.StuckTo != sim.NoTarget {
		doc.line("- stuck to `%s`", f.StuckTo)
	}
	if f.HeldBy != "" {
		doc.line("- held back by the %s", f.HeldBy)
	}
	if f.ServerCopy != nil {
		doc.line("- the server's copy: position %s, heading %.1f°", vector(f.ServerCopy.Position), f.ServerCopy.Heading)
	}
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
			r.Tick, r.Field, escape(expected(r.Expect)), escape(actual(r)), Outcome(r.Passed))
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

func describeQueue(nodes []sim.Life) string {
	if len(nodes) == 0 {
		return "empty"
	}
	var names []string
	for _, node := range nodes[:min(len(nodes), maxNodes)] {
		facts := node.JumpError.String()
		if node.Basis != "" {
			facts += "; length " + describeBasis(node.Basis)
		}
		names = append(names, fmt.Sprintf("%v (%s)", node.Motion, facts))
	}
	return strings.Join(names, ", ")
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
