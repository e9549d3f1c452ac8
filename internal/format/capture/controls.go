package capture

import (
	"math"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// follow presses and releases whatever leads to a MoveToState's raw state.
func (im *importer) follow(m *wire.Message) {
	raw := m.Raw.Motion()
	if stanceFor(raw.Style) != raw.Style {
		im.gaps[otherStance]++
	}
	if stanceFor(raw.Style) != stanceFor(im.raw.Style) {
		im.hold(sim.Forward, false) // the new stance drops the forward command
		im.hold(sim.Backward, false)
		im.add(sim.Event{Verb: sim.Do, Command: stanceFor(raw.Style), Speed: 1})
	}
	if len(raw.Actions) > len(im.raw.Actions) {
		im.add(sim.Event{Verb: sim.Do, Command: raw.Actions[len(raw.Actions)-1].Motion, Speed: 1})
		im.held, im.autorun = sim.Controls(0).With(sim.Shift, im.held.Has(sim.Shift)), false
	}
	if raw.TurnSpeed != 1 && raw.Turn != motion.NoCommand {
		im.gaps[mouseTurn]++
	}
	im.hold(sim.Shift, raw.HoldKey != motion.KeyRun)
	autorun := raw.Forward == motion.WalkForward && raw.ForwardHoldKey == motion.KeyRun
	wanted := func(c sim.Control) bool {
		return c.Command() == raw.Turn || c.Command() == raw.Sidestep || c.Command() == raw.Forward && !autorun
	}
	// Pressing first makes a change of direction one start, as it was in the client.
	for _, down := range []bool{true, false} {
		for c := sim.Forward; c <= sim.StrafeRight; c++ {
			if wanted(c) == down {
				im.hold(c, down)
			}
		}
	}
	if autorun != im.autorun {
		im.add(sim.Event{Verb: sim.Tap, Control: sim.Autorun})
	}
	walks := func(c motion.Command) bool { return c == motion.WalkForward || c == motion.WalkBackwards }
	if raw.Forward != im.raw.Forward && !walks(raw.Forward) && (raw.Forward != motion.Ready || !walks(im.raw.Forward)) {
		im.add(sim.Event{Verb: sim.Do, Command: raw.Forward, Speed: 1})
	}
	im.raw, im.autorun = raw, autorun
}

func (im *importer) hold(c sim.Control, down bool) {
	if im.held.Has(c) == down {
		return
	}
	if im.held = im.held.With(c, down); !down {
		im.add(sim.Event{Verb: sim.Up, Control: c})
		return
	}
	im.add(sim.Event{Verb: sim.Down, Control: c})
	im.autorun = im.autorun && c != sim.Forward && c != sim.Backward
}

// jump works back from the extent to when the key went down, and from the launch to the skill.
func (im *importer) jump(m *wire.Message) {
	const lowest = 0.35 // metres; a jump this low says nothing of the skill
	if height := float64(m.Velocity[2]*m.Velocity[2]) / (2 * sim.Gravity); height > lowest+0.01 && m.Extent > 0 {
		share := (height/float64(m.Extent) - 0.05) / 22.2
		im.set(sim.JumpSkill.To(float32(math.Round(1300 * share / (1 - share)))))
	}
	if speed := m.Velocity[1]; im.raw.HoldKey == motion.KeyRun && m.Velocity[0] == 0 && speed >= 4 && !im.known[sim.RunRate] {
		im.set(sim.RunRate.To(speed / 4))
	}
	press := max(im.tick-sim.TickAt(float64(m.Extent)), im.jumpEnded)
	im.Events = append(im.Events, sim.Event{Tick: press, Verb: sim.Down, Control: sim.Jump})
	im.add(sim.Event{Verb: sim.Up, Control: sim.Jump})
	im.jumpEnded = im.tick
}

// stanceFor is the nearest stance that the built-in table has.
func stanceFor(style motion.Command) motion.Command {
	if style == motion.NonCombat {
		return style
	}
	return motion.Magic
}

// alignTurns ends each turn a tick sooner or later where that is nearer the
// captured heading. A tick is over 4° at a run, and the roundings would add up.
func (im *importer) alignTurns() {
	w, frame := sim.NewWorld(im.Rules, im.Settings), new(sim.Frame)
	stepTo := func(tick sim.Tick) {
		for w.Tick() < tick {
			w.Step()
		}
	}
	for i := range im.Events {
		e := &im.Events[i]
		if e.Verb == sim.Up && (e.Control == sim.TurnLeft || e.Control == sim.TurnRight) {
			stepTo(e.Tick - 1)
			latest := e.Tick + 1
			if i+1 < len(im.Events) {
				latest = min(latest, im.Events[i+1].Tick)
			}
			if w.View(frame); frame.TurnRate != 0 {
				seconds := math.Remainder(im.headings[e.Tick]-float64(frame.Heading), 360) / float64(frame.TurnRate)
				e.Tick = min(w.Tick()+max(sim.TickAt(seconds), 0), latest)
			}
		}
		stepTo(e.Tick)
		w.Apply(*e)
	}
}
