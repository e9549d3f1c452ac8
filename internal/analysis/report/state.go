package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// This file writes the part of a bug report that gives one party's state.

var parties = [...]struct{ name, heading string }{
	sim.Mover:      {"the mover", "State"},
	sim.Remote:     {"the observer", "The observer's state"},
	sim.ServerCopy: {"the server's copy", "The server's copy"},
}

// subjectOf is whose state a report shows, and when: that of an expectation which fails at the playhead,
// or else of the first that fails, or else the mover's at the playhead.
func subjectOf(run *tape.Tape, playhead sim.Tick) (sim.Role, sim.Tick) {
	index := slices.IndexFunc(run.Results, func(r scenario.Result) bool { return !r.Passed && r.Tick == playhead })
	if index < 0 {
		index = slices.IndexFunc(run.Results, func(r scenario.Result) bool { return !r.Passed })
	}
	if index < 0 {
		return sim.Mover, playhead
	}
	failure := run.Results[index]
	settings := run.Scenario().Settings
	switch {
	case strings.HasPrefix(failure.Field, "observer.") && settings.HasObserver():
		return sim.Remote, failure.Tick
	case strings.HasPrefix(failure.Field, "server_copy.") && settings.HasServerCopy():
		return sim.ServerCopy, failure.Tick
	default:
		return sim.Mover, failure.Tick
	}
}

func writeState(doc *markdown, role sim.Role, tick sim.Tick, world *sim.World) {
	whole := world.Frame()
	frames := [len(parties)]*sim.Frame{sim.Mover: whole, sim.Remote: whole.Observer, sim.ServerCopy: whole.ServerCopy}
	f := frames[role]
	doc.section(parties[role].heading + " at " + Moment(tick))
	writeChannels(doc, f, role != sim.Remote)
	doc.paragraph("- position %s, heading %.1f°, grounded: %t, run rate %s",
		vector(f.Position), f.Heading, f.Grounded, number(f.RunRate))
	doc.line("- `ground_velocity` %s, `state_velocity` %s, `physics_velocity` %s",
		vector(f.GroundVelocity), vector(f.StateVelocity), vector(f.PhysicsVelocity))
	doc.line("- `pending_motions` (%d): %s", len(f.PendingMotions), describeQueue(world.Detail(role).Nodes))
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
	for party, other := range frames {
		if other != nil && other != f {
			doc.line("- %s: position %s, heading %.1f°, forward %v %s", parties[party].name,
				vector(other.Position), other.Heading, other.Interp.Forward, number(other.Interp.ForwardSpeed))
		}
	}
}

// writeChannels can leave out the raw state, which an observer is never sent.
func writeChannels(doc *markdown, f *sim.Frame, withRaw bool) {
	row := func(name, raw, interpreted string) {
		if withRaw {
			doc.line("| %s | %s | %s |", name, raw, interpreted)
		} else if interpreted != "" {
			doc.line("| %s | %s |", name, interpreted)
		}
	}
	channel := func(command motion.Command, speed float32) string { return command.String() + " " + number(speed) }
	row("", "raw", "interpreted")
	row("---", "---", "---")
	row("style", f.Raw.Style.String(), f.Interp.Style.String())
	row("hold key", f.Raw.HoldKey.String(), "")
	row("forward", channel(f.Raw.Forward, f.Raw.ForwardSpeed), channel(f.Interp.Forward, f.Interp.ForwardSpeed))
	row("sidestep", channel(f.Raw.Sidestep, f.Raw.SidestepSpeed), channel(f.Interp.Sidestep, f.Interp.SidestepSpeed))
	row("turn", channel(f.Raw.Turn, f.Raw.TurnSpeed), channel(f.Interp.Turn, f.Interp.TurnSpeed))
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
