package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// defaultBase is where devserver serves the page, unless told otherwise.
const defaultBase = "http://127.0.0.1:8080/"

// withJSON gives a command its --json flag.
func (t *tool) withJSON(c *cobra.Command) *cobra.Command {
	c.Flags().BoolVar(&t.json, "json", false, "print JSON")
	return c
}

// addAgainstFlag gives a command --against, the rules of the comparison.
func addAgainstFlag(c *cobra.Command) *rulesFlag {
	against := new(rulesFlag)
	c.Flags().Var(against, "against", "the rules to compare with")
	completeRules(c, "against")
	return against
}

// rulesFlag is a rule set, or nil if none was given.
type rulesFlag struct {
	rules *motion.Rules
}

func (f *rulesFlag) Type() string { return "rules" }

func (f *rulesFlag) String() string {
	if f.rules == nil {
		return ""
	}
	return f.rules.String()
}

func (f *rulesFlag) Set(source string) error {
	rules, err := motion.ParseRules(source)
	if err != nil {
		return err
	}
	f.rules = &rules
	return nil
}

// or returns the rules that were given, or else the fallback.
func (f *rulesFlag) or(fallback motion.Rules) motion.Rules {
	if f.rules == nil {
		return fallback
	}
	return *f.rules
}

// completeRules lets the shell complete the value of a rules flag.
func completeRules(c *cobra.Command, flag string) {
	words := []string{"retail", "ace", "acdream"}
	for _, quirk := range motion.AllQuirks() {
		words = append(words, "+"+quirk.String())
	}
	complete := cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
	_ = c.RegisterFlagCompletionFunc(flag, complete) // it fails only for a flag that is not defined
}

// timeFlag is a moment in a run, or nil if none was given.
type timeFlag struct {
	tick *sim.Tick
}

func (f *timeFlag) Type() string   { return "seconds" }
func (f *timeFlag) String() string { return "" }

func (f *timeFlag) Set(source string) error {
	seconds, err := text.Number(strings.TrimSuffix(source, "s"))
	if err != nil {
		return err
	}
	if seconds < 0 || seconds > scenario.MaxTick.Seconds() {
		return errors.New("a time lies between 0 and 4 hours")
	}
	f.tick = new(sim.TickAt(seconds))
	return nil
}

// or returns the tick that was given, or else the fallback.
func (f *timeFlag) or(fallback sim.Tick) sim.Tick {
	if f.tick == nil {
		return fallback
	}
	return *f.tick
}

// tickIn is the tick that was asked for, or else the link's, or else the fallback.
func (f *timeFlag) tickIn(s scenario.Opened, fallback sim.Tick) (sim.Tick, error) {
	if f.tick == nil && s.HasTick {
		return min(s.Tick, s.LastTick()), nil // under other rules or another table, the run may end sooner
	}
	if f.tick == nil {
		return fallback, nil
	}
	if last := s.LastTick(); *f.tick > last {
		return 0, fmt.Errorf("--at is past the end of the run, which is %s", report.Moment(last))
	}
	return *f.tick, nil
}
