package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// explanation is the calls of one tick.
type explanation struct {
	Tick  sim.Tick       `json:"tick"`
	Calls []*motion.Call `json:"calls"`
}

func (t *tool) explain() *cobra.Command {
	var at timeFlag
	c := t.withJSON(&cobra.Command{
		Use: "explain SCENARIO", Short: "Print the tree of calls that ran",
		Long:    "Print the tree of calls that ran at a moment, or at the last busy tick before it.\nWithout --at or a link's tick, print the tree of every busy tick.",
		Example: "  motionlab explain bug.motion --at 1.5",
	})
	c.Flags().Var(&at, "at", "the moment to explain")
	observer := c.Flags().Bool("observer", false, "explain the observer's copy, not the mover")
	return t.withScenario(c, func(s scenario.Opened) error {
		role, player := sim.Mover, sim.NewPlayer(s.Script, nil)
		if *observer {
			if role = sim.Remote; player.Seek(0).Frame().Observer == nil {
				return errors.New(`the scenario has no observer; add "set observer on"`)
			}
		}
		tick, err := at.in(s, -1)
		if err != nil {
			return err
		} else if tick >= 0 {
			busy, calls := player.ExplainLatest(tick, role)
			if busy != tick && !t.json {
				t.say("Nothing happened at %s. The last thing that did:", report.Moment(tick))
			}
			return t.printCalls(explanation{busy, calls})
		}
		recording := new(motion.Trace)
		w, events := sim.NewWorld(s.Rules, s.Settings), s.Events
		w.SetTrace(role, recording)
		for last := s.LastTick(); w.Tick() <= last && err == nil; w.Step() {
			for ; len(events) > 0 && events[0].Tick == w.Tick(); events = events[1:] {
				w.Apply(events[0])
			}
			if calls := recording.Take(); len(calls) > 0 {
				err = t.printCalls(explanation{w.Tick(), calls})
			}
		}
		return err
	})
}

func (t *tool) printCalls(e explanation) error {
	if t.json {
		e.Calls = append([]*motion.Call{}, e.Calls...)
		return writeJSON(t, e)
	}
	t.say("%s\n%s", report.Moment(e.Tick), cmp.Or(report.Tree(e.Calls), "nothing has happened yet\n"))
	return nil
}
