package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/progress"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// rulesFlag is a rule set that may not have been given.
type rulesFlag struct{ rules *motion.Rules }

func (f *rulesFlag) Type() string { return "rules" }

func (f *rulesFlag) String() string {
	if f.rules == nil {
		return ""
	}
	return f.rules.String()
}

func (f *rulesFlag) Set(text string) error {
	rules, err := motion.ParseRules(text)
	f.rules = &rules
	return err
}

func (f *rulesFlag) or(otherwise motion.Rules) motion.Rules { return *cmp.Or(f.rules, &otherwise) }

func completeRules(c *cobra.Command, flag string) {
	words := []string{"retail", "ace", "acdream"}
	for _, q := range motion.AllQuirks() {
		words = append(words, "+"+q.String())
	}
	_ = c.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)) // the flag was just defined
}

// timeFlag is a moment in a run that may not have been given.
type timeFlag struct{ tick *sim.Tick }

func (f *timeFlag) Type() string   { return "seconds" }
func (f *timeFlag) String() string { return "" }

func (f *timeFlag) Set(source string) error {
	seconds, err := text.Number(strings.TrimSuffix(source, "s"))
	if err == nil && (seconds < 0 || seconds > scenario.MaxTick.Seconds()) {
		err = errors.New("a time lies between 0 and 4 hours")
	}
	f.tick = new(sim.TickAt(seconds))
	return err
}

// in is the tick that was asked for, or else the link's, or else the fallback.
func (f *timeFlag) in(s scenario.Opened, fallback sim.Tick) (sim.Tick, error) {
	if f.tick == nil {
		return cmp.Or(s.Tick, fallback), nil
	} else if last := s.LastTick(); *f.tick > last {
		return 0, fmt.Errorf("--at is past the end of the run, which is %s", report.Moment(last))
	}
	return *f.tick, nil
}

func isFile(arg string) bool {
	_, err := os.Stat(arg)
	return arg == "-" || err == nil
}

// open gives a file or standard input to read, refusing at once a file over the limit.
func (t *tool) open(name string, limit int64, tooLarge error, report progress.Func, read func(io.Reader) error) error {
	if name == "-" {
		return read(report.Reader(t.stdin, int(limit)))
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err == nil && info.Size() > limit {
		err = tooLarge
	} else if err == nil {
		err = read(report.Reader(file, int(info.Size())))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// load reads a scenario from a file, standard input or a link, under the rules of --rules.
func (t *tool) load(arg string) (s scenario.Opened, err error) {
	if !isFile(arg) && strings.ContainsAny(arg, "#=%") || strings.Contains(arg, "://") {
		s, err = openLink(arg)
	} else {
		err = t.open(arg, scenario.MaxBytes, scenario.ErrTooLarge, nil, func(r io.Reader) error {
			text, err := io.ReadAll(io.LimitReader(r, scenario.MaxBytes+1))
			if err == nil {
				s, err = scenario.Open(string(text))
			}
			return err
		})
	}
	if err != nil {
		return s, err
	}
	for _, warning := range report.Warnings(s) {
		t.warn("warning: %s", warning)
	}
	s.Rules = t.rules.or(s.Rules)
	return s, nil
}

func openLink(link string) (scenario.Opened, error) {
	entry, err := course.FromLink(link)
	if err != nil {
		return scenario.Opened{}, err
	} else if entry != nil {
		return scenario.Opened{Scenario: entry.Scenario.Clone()}, nil
	}
	return scenario.ParseLink(link)
}

// withScenario makes a command of one argument, the scenario.
func (t *tool) withScenario(c *cobra.Command, do func(scenario.Opened) error) *cobra.Command {
	c.Args = cobra.ExactArgs(1)
	c.RunE = func(_ *cobra.Command, args []string) error {
		s, err := t.load(args[0])
		if err != nil {
			return err
		}
		return do(s)
	}
	return c
}
