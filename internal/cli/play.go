package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/format/export"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
)

// defaultBase is where devserver serves the page, unless told otherwise.
const defaultBase = "http://127.0.0.1:8080/"

func (t *tool) run() *cobra.Command {
	var csv bool
	c := &cobra.Command{
		Use: "run SCENARIO...", Short: "Play scenarios and check their expectations", Args: cobra.MinimumNArgs(1),
		Example: "  motionlab run strafe.motion\n  motionlab run --json 'http://127.0.0.1:8080/#s=1.…' > frames.jsonl",
		RunE: func(_ *cobra.Command, args []string) error {
			failed := 0
			for _, arg := range args {
				s, err := t.load(arg)
				if err != nil {
					return err
				}
				name, tell := cmp.Or(s.Title, "the scenario"), t.warn
				if isFile(arg) && arg != "-" {
					name = arg
				}
				switch {
				case t.json:
					err = export.JSONLines(t.out, s.Scenario, nil)
				case csv:
					err = export.CSV(t.out, s.Scenario, nil)
				default:
					t.summarise(name, tape.New(s.Scenario))
					tell = t.say
				}
				if err != nil {
					return err
				}
				failed += t.judge(s.Scenario, tell)
			}
			return differsIf(failed > 0)
		},
	}
	c.Flags().BoolVar(&t.json, "json", false, "print every frame as JSON Lines")
	c.Flags().BoolVar(&csv, "csv", false, "print every frame as CSV")
	c.MarkFlagsMutuallyExclusive("json", "csv")
	return c
}

func (t *tool) summarise(name string, run *tape.Tape) {
	const mostRefusals = 20
	f := run.At(run.End).Frame()
	t.say("%s: %s under %v, to %s", name, report.Count(run.EventsUpTo(run.End), "event"), run.Scenario().Rules, report.Moment(run.End))
	t.say("  ends at (%s, %s, %s) m, heading %s°", viz.Fixed(f.Position[0], 3), viz.Fixed(f.Position[1], 3), viz.Fixed(f.Position[2], 3), viz.Fixed(f.Heading, 1))
	for _, r := range run.Refusals[:min(len(run.Refusals), mostRefusals)] {
		t.say("  %s: %s", report.Moment(r.Tick), report.Refusal(r.Refusal))
	}
	if more := len(run.Refusals) - mostRefusals; more > 0 {
		t.say("  and %s more", report.Count(more, "refusal"))
	}
}

// judge reports the expectations. Beside a stream of frames it mentions only the failures.
func (t *tool) judge(s *scenario.Scenario, tell func(string, ...any)) (failed int) {
	for _, r := range s.Check() {
		if !r.Passed {
			failed++
			tell("  FAIL %s: %s", report.Moment(r.Tick), report.Result(r))
		}
	}
	if len(s.Expects) > 0 && (failed > 0 || !t.json) {
		tell("  expectations: %d passed, %d failed", len(s.Expects)-failed, failed)
	}
	return failed
}

func (t *tool) text() *cobra.Command {
	c := &cobra.Command{Use: "text SCENARIO", Short: "Print a scenario's canonical text", Example: "  motionlab text 'http://127.0.0.1:8080/#s=1.…' > bug.motion"}
	return t.withScenario(c, func(s scenario.Opened) error {
		t.print(s.String())
		return nil
	})
}

func (t *tool) link() *cobra.Command {
	var at timeFlag
	c := &cobra.Command{Use: "link SCENARIO", Short: "Print a scenario's link", Example: "  motionlab link bug.motion --at 1.5 --base https://example.org/motionlab/"}
	base := c.Flags().String("base", defaultBase, "the copy of the page that the link points to")
	c.Flags().Var(&at, "at", "the time at which it opens")
	return t.withScenario(c, func(s scenario.Opened) error {
		tick, err := at.in(s, 0)
		if err == nil {
			t.say("%s", s.Link(*base, tick))
		}
		return err
	})
}

func (t *tool) svg() *cobra.Command {
	var at timeFlag
	c := &cobra.Command{Use: "svg SCENARIO", Short: "Draw the stage and the timeline", Example: "  motionlab svg bug.motion --at 1.5 > bug.svg"}
	c.Flags().Var(&at, "at", "the moment to draw (default: the link's, or the end)")
	return t.withScenario(c, func(s scenario.Opened) error {
		run := tape.New(s.Scenario)
		tick, err := at.in(s, run.End)
		if err != nil {
			return err
		}
		var ghost *tape.Tape
		if s.Compare != nil {
			ghost = run.Twin(*s.Compare, s.Settings)
		}
		t.print(viz.SVG(run, ghost, tick))
		return nil
	})
}
