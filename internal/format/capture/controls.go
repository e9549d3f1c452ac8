package capture

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/wire"
)

// follow presses and releases whatever leads to a MoveToState's raw state.
func (im *importer) follow(m *wire.Message) {
	raw := m.Raw.Motion()
	im.followStance(raw.Style)
	im.followActions(raw.Actions)
	im.followKeys(raw)

	// A posture, such as sitting, is a forward command that no held key gives.
	stopsWalking := raw.Forward == motion.Ready && isWalk(im.raw.Forward)
	if raw.Forward != im.raw.Forward && !isWalk(raw.Forward) && !stopsWalking {
		im.do(raw.Forward, raw.ForwardSpeed)
	}
	if raw.Turn != motion.NoCommand && raw.TurnSpeed != 1 {
		im.caveats[mouseTurn]++
	}
	im.raw = raw
}

func isWalk(c motion.Command) bool {
	return c == motion.WalkForward || c == motion.WalkBackwards
}

// standIn is the style itself if it is one of a human's twelve stances, and otherwise Magic.
func standIn(style motion.Command) motion.Command {
	if table.Human().Rest(style) == motion.NoCommand {
		return motion.Magic
	}
	return style
}

// stanceFor is standIn for a message's style. It counts the message if that cannot be kept.
func (im *importer) stanceFor(style motion.Command) motion.Command {
	stance := standIn(style)
	if stance != style {
		im.caveats[otherStance]++
	}
	return stance
}

func (im *importer) followStance(style motion.Command) {
	stance := im.stanceFor(style)
	if !im.known[sim.Stance] {
		im.set(sim.Stance.ToWord(stance.String()))
		return
	}
	if stance != standIn(im.raw.Style) {
		// The new stance drops the forward command.
		im.hold(sim.Forward, false)
		im.hold(sim.Backward, false)
		im.do(stance, 1)
	}
}

// followActions starts those that are new. Every message lists an action, with one stamp, until it has played.
func (im *importer) followActions(actions []motion.Action) {
	for _, action := range actions {
		if slices.Contains(im.raw.Actions, action) {
			continue
		}
		im.do(action.Motion, action.Speed)

		// An action makes the client forget its movement keys, so any that are still wanted must be pressed again.
		im.held = sim.Controls(0).With(sim.Shift, im.held.Has(sim.Shift))
		im.autorun = false
	}
}

var movementKeys = []sim.Control{sim.Forward, sim.Backward, sim.TurnLeft, sim.TurnRight, sim.StrafeLeft, sim.StrafeRight}

func (im *importer) followKeys(raw motion.RawState) {
	im.hold(sim.Shift, raw.HoldKey != motion.KeyRun)

	// Only autorun gives the forward channel a hold key of its own.
	autorun := raw.Forward == motion.WalkForward && raw.ForwardHoldKey == motion.KeyRun
	wanted := func(key sim.Control) bool {
		command := key.Command()
		return command == raw.Turn || command == raw.Sidestep || (command == raw.Forward && !autorun)
	}

	// Pressing before releasing makes a change of direction one start, as it was in the client.
	for _, key := range movementKeys {
		if wanted(key) {
			im.hold(key, true)
		}
	}
	for _, key := range movementKeys {
		if !wanted(key) {
			im.hold(key, false)
		}
	}

	if autorun != im.autorun {
		im.add(sim.Event{Verb: sim.Tap, Control: sim.Autorun})
		im.autorun = autorun
	}
}

// hold presses or releases a key, unless it is already so.
func (im *importer) hold(key sim.Control, down bool) {
	if im.held.Has(key) == down {
		return
	}
	im.held = im.held.With(key, down)
	if !down {
		im.add(sim.Event{Verb: sim.Up, Control: key})
		return
	}

	im.add(sim.Event{Verb: sim.Down, Control: key})
	if key == sim.Forward || key == sim.Backward {
		im.autorun = false
	}
}

func (im *importer) do(command motion.Command, speed float32) {
	im.add(sim.Event{Verb: sim.Do, Command: command, Speed: speed})
}

// jump works back from a jump's extent to when the key went down. A full charge takes a second.
func (im *importer) jump(m *wire.Message) {
	im.learnJumpSkill(m)
	im.learnRunRate(m)

	pressed := max(im.tick-sim.TickAt(float64(m.Extent)), im.jumpEnded)
	im.Events = append(im.Events, sim.Event{Tick: pressed, Verb: sim.Down, Control: sim.Jump})
	im.add(sim.Event{Verb: sim.Up, Control: sim.Jump})
	im.jumpEnded = im.tick
}

// learnJumpSkill solves retail's rule for the skill: height = extent × (skill / (skill + 1300) × 22.2 + 0.05).
func (im *importer) learnJumpSkill(jump *wire.Message) {
	const lowest = 0.35 // metres; no jump is lower, so one this low says nothing of the skill
	up := jump.Velocity[2]
	height := float64(up*up) / (2 * sim.Gravity)
	if height > lowest+0.01 && jump.Extent > 0 {
		share := (height/float64(jump.Extent) - 0.05) / 22.2
		skill := math.Round(1300 * share / (1 - share))
		im.set(sim.JumpSkill.To(float32(skill)))
	}
}

// learnRunRate takes the run rate from a jump at a straight run, if the server has not given it.
func (im *importer) learnRunRate(jump *wire.Message) {
	const runSpeed = 4 // m/s at a run rate of 1
	right, ahead := jump.Velocity[0], jump.Velocity[1]
	straightRun := im.raw.HoldKey == motion.KeyRun && right == 0 && ahead >= runSpeed
	if straightRun && !im.known[sim.RunRate] {
		im.set(sim.RunRate.To(ahead / runSpeed))
	}
}

// alignTurns ends each turn a tick sooner or later where that is nearer the captured heading.
// A tick is over 4° at a run, and the roundings would add up.
func (im *importer) alignTurns() {
	world := im.NewWorld()
	for i := range im.Events {
		event := &im.Events[i]
		if event.Verb == sim.Up && (event.Control == sim.TurnLeft || event.Control == sim.TurnRight) {
			stepTo(world, event.Tick-1)
			event.Tick = im.bestTurnEnd(world, i)
		}
		stepTo(world, event.Tick)
		world.Apply(*event)
	}
}

// bestTurnEnd is the tick for event i, which releases a turn key. The world is just short of that event.
func (im *importer) bestTurnEnd(world *sim.World, i int) sim.Tick {
	captured := im.Events[i].Tick
	var frame sim.Frame
	world.View(&frame)
	if frame.TurnRate == 0 {
		return captured
	}

	latest := captured + 1
	if i+1 < len(im.Events) {
		latest = min(latest, im.Events[i+1].Tick)
	}
	degreesLeft := math.Remainder(im.headings[captured]-float64(frame.Heading), 360)
	ticksLeft := max(sim.TickAt(degreesLeft/float64(frame.TurnRate)), 0)
	return min(world.Tick()+ticksLeft, latest)
}

func stepTo(world *sim.World, tick sim.Tick) {
	for world.Tick() < tick {
		world.Step()
	}
}
