package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/task/run"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
)

// How many of each a summary lists.
const (
	maxRefusals = 20
	maxOrders   = 20
)

func (t *tool) run() *cobra.Command {
	c := &cobra.Command{
		Use:   "run SCENARIO...",
		Short: "Play scenarios and check their expectations",
		Args:  cobra.MinimumNArgs(1),
		Example: "  motionlab run strafe.motion\n" +
			"  motionlab run --json 'http://127.0.0.1:8080/#s=1.…' > frames.jsonl",
	}
	c.Flags().BoolVar(&t.json, "json", false, "print every frame as JSON Lines")
	asCSV := c.Flags().Bool("csv", false, "print every frame as CSV")
	c.MarkFlagsMutuallyExclusive("json", "csv")

	c.RunE = func(_ *cobra.Command, args []string) error {
		failed := 0
		for _, arg := range args {
			s, err := t.load(arg)
			if err != nil {
				return err
			}

			printLine := t.warn // standard output is kept for the frames
			switch {
			case t.json:
				err = run.Export(task.Export{Format: task.JSONLines, Scenario: s.Scenario}, t.out, nil)
			case *asCSV:
				err = run.Export(task.Export{Format: task.CSV, Scenario: s.Scenario}, t.out, nil)
			default:
				t.printSummary(runName(arg, s.Title), tape.New(s.Scenario))
				printLine = t.say
			}
			if err != nil {
				return err
			}
			if t.json || *asCSV {
				t.warnOfGap(s.Scenario)
				t.warnOfServerCopy(s.Settings)
			}
			failed += t.checkExpectations(s.Scenario, printLine)
		}
		return differsIf(failed > 0)
	}
	return c
}

// warnOfGap goes with printed frames, in which a gap is only a flag that is easily missed.
func (t *tool) warnOfGap(s *scenario.Scenario) {
	for frame := range s.Frames {
		if compare.MeetsGap(frame) {
			t.warn("%s", report.GapCaveat(frame.Tick))
			return
		}
	}
}

// warnOfServerCopy goes with output that has no room for the caveat.
func (t *tool) warnOfServerCopy(settings sim.Settings) {
	if settings.HasServerCopy() {
		t.warn("%s", sim.ServerCopyCaveat)
	}
}

// runName is the file's name if there is one, and otherwise the title.
func runName(arg, title string) string {
	if isFile(arg) && arg != stdinName {
		return arg
	}
	return cmp.Or(title, "the scenario")
}

func (t *tool) printSummary(name string, run *tape.Tape) {
	events := report.Count(run.EventsUpTo(run.End), "event")
	t.say("%s: %s under %v, to %s", name, events, run.Scenario().Rules, report.Moment(run.End))

	last := run.At(run.End).Frame()
	t.say("  ends at %s", describePose(last))
	if last.Observer != nil {
		t.say("  the observer's copy ends at %s", describePose(last.Observer))
	}
	if last.ServerCopy != nil {
		t.say("  the server's copy ends at %s", describePose(last.ServerCopy))
		t.say("  %s", sim.ServerCopyCaveat)
	}
	t.printOrders(run)
	t.printHolds(run)

	for _, refusal := range run.Refusals[:min(len(run.Refusals), maxRefusals)] {
		t.say("  %s: %s", report.Moment(refusal.Tick), report.Refusal(refusal.Refusal))
	}
	if more := len(run.Refusals) - maxRefusals; more > 0 {
		t.say("  and %s more", report.Count(more, "refusal"))
	}
	gap := slices.IndexFunc(run.Refusals, func(r tape.Refusal) bool { return r.NotModelled })
	if gap >= maxRefusals {
		t.say("  %s", report.GapCaveat(run.Refusals[gap].Tick))
	}

	estimates := report.Estimates(run)
	if estimates != "" {
		t.say("  %s", estimates)
	}
}

func describePose(f *sim.Frame) string {
	east := viz.Fixed(f.Position[0], 3)
	north := viz.Fixed(f.Position[1], 3)
	up := viz.Fixed(f.Position[2], 3)
	return fmt.Sprintf("(%s, %s, %s) m, heading %s°", east, north, up, viz.Fixed(f.Heading, 1))
}

func (t *tool) printOrders(run *tape.Tape) {
	for _, order := range run.Orders[:min(len(run.Orders), maxOrders)] {
		t.say("  %s: %s", report.Moment(order.From), report.Order(run, order))
	}
	if more := len(run.Orders) - maxOrders; more > 0 {
		t.say("  and %s more", report.Count(more, "order"))
	}
}

// printHolds names each thing that held the body back only once, since the leash does so every second.
func (t *tool) printHolds(run *tape.Tape) {
	named := map[string]bool{}
	for _, hold := range run.Holds {
		if !named[hold.Name] {
			named[hold.Name] = true
			t.say("  %s: first %s", report.Moment(hold.From), viz.HeldText(hold.Name))
		}
	}
}

// checkExpectations prints each failure and the totals. With --json it is silent if all pass.
func (t *tool) checkExpectations(s *scenario.Scenario, printLine func(string, ...any)) (failed int) {
	for _, result := range s.Check() {
		if !result.Passed {
			failed++
			printLine("  FAIL %s: %s", report.Moment(result.Tick), report.Result(result))
		}
	}
	if len(s.Expects) > 0 && (failed > 0 || !t.json) {
		printLine("  expectations: %d passed, %d failed", len(s.Expects)-failed, failed)
	}
	return failed
}
