package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// everyTick stands for the tick to explain when none is named.
const everyTick sim.Tick = -1

// explanation is explain's JSON: the calls of one tick.
type explanation struct {
	Tick  sim.Tick       `json:"tick"`
	Calls []*motion.Call `json:"calls"`
}

func (t *tool) explain() *cobra.Command {
	c := t.withJSON(&cobra.Command{
		Use:   "explain SCENARIO",
		Short: "Print the tree of calls that ran",
		Long: "Print the tree of calls that ran at a moment, or at the last busy tick before it.\n" +
			"Without --at or a link's tick, print the tree of every busy tick.\n" +
			"Tick 0 begins with enter_default_state, of which --at 0 prints every step.",
		Example: "  motionlab explain bug.motion --at 1.5",
	})
	var at timeFlag
	c.Flags().Var(&at, "at", "the moment to explain")
	observer := c.Flags().Bool("observer", false, "explain the observer's copy, not the mover")
	serverCopy := c.Flags().Bool("server-copy", false,
		"explain the server's copy, which is read from ACE's source, not run")
	c.MarkFlagsMutuallyExclusive("observer", "server-copy")

	return t.withScenario(c, func(s scenario.Opened) error {
		role := sim.Mover
		if *observer {
			if !s.Settings.HasObserver() {
				return errors.New(`the scenario has no observer; add "set observer on"`)
			}
			role = sim.Remote
		}
		if *serverCopy {
			if !s.Settings.HasServerCopy() {
				return errors.New(`the scenario has no server's copy; add "set server-copy whole-state" or "key-edge"`)
			}
			role = sim.ServerCopy
			t.warnOfServerCopy(s.Settings)
		}
		tick, err := at.tickIn(s, everyTick)
		if err != nil {
			return err
		}
		if tick == everyTick {
			return t.explainRun(s.Scenario, role)
		}
		return t.explainTick(s.Scenario, role, tick)
	})
}

func (t *tool) explainTick(s *scenario.Scenario, role sim.Role, tick sim.Tick) error {
	busy, calls := sim.NewPlayer(s.Script, nil).ExplainLatest(tick, role)
	if busy == 0 {
		calls = append(s.ExplainStart(role), calls...)
	}
	if busy != tick && !t.json {
		t.say("Nothing happened at %s. The last thing that did:", report.Moment(tick))
	}
	return t.printCalls(busy, calls)
}

func (t *tool) explainRun(s *scenario.Scenario, role sim.Role) error {
	trace := new(motion.Trace)
	world := s.NewWorld()
	world.SetTrace(role, trace)

	events := s.Events
	for tick := range s.LastTick() + 1 {
		for len(events) > 0 && events[0].Tick == tick {
			world.Apply(events[0])
			events = events[1:]
		}
		calls := trace.Take()
		if tick == 0 {
			calls = append(firstSteps(s.ExplainStart(role)), calls...)
		}
		if len(calls) > 0 {
			if err := t.printCalls(tick, calls); err != nil {
				return err
			}
		}
		world.Step()
	}
	return nil
}

// firstSteps drops all but the top two levels of a tree. Whole, the start would bury the events of a short run.
func firstSteps(calls []*motion.Call) []*motion.Call {
	for _, call := range calls {
		for _, step := range call.Calls {
			step.Calls = nil
		}
	}
	return calls
}

func (t *tool) printCalls(tick sim.Tick, calls []*motion.Call) error {
	if t.json {
		neverNull := append([]*motion.Call{}, calls...)
		return writeJSON(t, explanation{Tick: tick, Calls: neverNull})
	}
	t.printTree(report.Moment(tick), treeOrNone(calls))
	return nil
}

func (t *tool) printTree(heading, tree string) {
	t.print(heading + "\n" + tree + "\n")
}
