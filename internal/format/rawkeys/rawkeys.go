// Package rawkeys works back from a series of raw motion states to the key presses that led to them.
package rawkeys

import (
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
)

var movementKeys = []sim.Control{sim.Forward, sim.Backward, sim.TurnLeft, sim.TurnRight, sim.StrafeLeft, sim.StrafeRight}

// Follower remembers which keys the states so far imply. The zero value holds no key.
type Follower struct {
	last    motion.RawState
	begun   bool // last is set, so the stance is known
	held    sim.Controls
	autorun bool
	events  []sim.Event // of the state in hand
}

// Stance is the style itself if it is one of a human's twelve stances. Magic stands in for any other.
func Stance(style motion.Command) motion.Command {
	if table.Human().Rest(style) == motion.NoCommand {
		return motion.Magic
	}
	return style
}

// TurnsByMouse reports whether a state turns at a speed that no key gives. Follow presses the key all the same.
func TurnsByMouse(raw motion.RawState) bool {
	return raw.Turn != motion.NoCommand && raw.TurnSpeed != 1
}

// Moves reports whether a state walks, strafes or turns.
func Moves(raw motion.RawState) bool { return AxesInUse(raw) > 0 }

// AxesInUse is how many of walking, strafing and turning a state does. Each takes a key of its own.
func AxesInUse(raw motion.RawState) (count int) {
	for _, inUse := range []bool{isWalk(raw.Forward), raw.Sidestep != motion.NoCommand, raw.Turn != motion.NoCommand} {
		if inUse {
			count++
		}
	}
	return count
}

// Last is the latest state, or the default one before there is any.
func (f *Follower) Last() motion.RawState {
	if !f.begun {
		return motion.DefaultRawState()
	}
	return f.last
}

// HoldsMovementKey reports whether a key that walks, turns or strafes is down.
func (f *Follower) HoldsMovementKey() bool {
	return slices.ContainsFunc(movementKeys, f.held.Has)
}

// Follow returns the events that lead from the last state to this one. They have no ticks.
// The first state's stance gives no event: the caller starts the scenario in Stance(raw.Style).
// A command or a speed that no scenario can hold gives an event that fails Validate.
func (f *Follower) Follow(raw motion.RawState) []sim.Event {
	last := f.Last()
	f.events = nil
	if f.begun {
		f.followStance(last.Style, raw.Style)
	}
	f.followActions(last.Actions, raw.Actions)
	f.followKeys(raw)

	// A posture, such as sitting, is a forward command that no held key gives.
	stopsWalking := raw.Forward == motion.Ready && isWalk(last.Forward)
	if raw.Forward != last.Forward && !isWalk(raw.Forward) && !stopsWalking {
		f.do(raw.Forward, raw.ForwardSpeed)
	}

	f.last = raw
	f.begun = true
	return f.events
}

// EndAutorun notes that something other than a key has ended autorun, as a teleport does.
func (f *Follower) EndAutorun() {
	f.autorun = false
}

// Yield notes that the server has taken control, and has put the character in a style.
func (f *Follower) Yield(style motion.Command) {
	f.last = f.Last()
	f.last.Style = style
	f.begun = true
	f.autorun = false
}

// Release lets go of every movement key, and returns those events. Forward is the command that the character is left in.
func (f *Follower) Release(forward motion.Command) []sim.Event {
	f.events = nil
	for _, key := range movementKeys {
		f.hold(key, false)
	}
	f.last.Forward = forward
	f.last.Sidestep = motion.NoCommand
	f.last.Turn = motion.NoCommand
	return f.events
}

func isWalk(c motion.Command) bool {
	return c == motion.WalkForward || c == motion.WalkBackwards
}

func (f *Follower) followStance(before, style motion.Command) {
	stance := Stance(style)
	if stance == Stance(before) {
		return
	}
	// The new stance drops the forward command.
	f.hold(sim.Forward, false)
	f.hold(sim.Backward, false)
	f.do(stance, 1)
}

// followActions starts those that are new. Every state lists an action, with one stamp, until it has played.
func (f *Follower) followActions(before, actions []motion.Action) {
	for _, action := range actions {
		if slices.Contains(before, action) {
			continue
		}
		f.do(action.Motion, action.Speed)

		// An action makes the client forget its movement keys, so any that are still wanted must be pressed again.
		f.held = sim.Controls(0).With(sim.Shift, f.held.Has(sim.Shift))
		f.autorun = false
	}
}

func (f *Follower) followKeys(raw motion.RawState) {
	f.hold(sim.Shift, raw.HoldKey != motion.KeyRun)

	// Only autorun gives the forward channel a hold key of its own.
	autorun := raw.Forward == motion.WalkForward && raw.ForwardHoldKey == motion.KeyRun
	wanted := func(key sim.Control) bool {
		command := key.Command()
		return command == raw.Turn || command == raw.Sidestep || (command == raw.Forward && !autorun)
	}

	// Pressing before releasing makes a change of direction one start, as it was in the client.
	for _, key := range movementKeys {
		if wanted(key) {
			f.hold(key, true)
		}
	}
	for _, key := range movementKeys {
		if !wanted(key) {
			f.hold(key, false)
		}
	}

	if autorun != f.autorun {
		f.events = append(f.events, sim.Event{Verb: sim.Tap, Control: sim.Autorun})
		f.autorun = autorun
	}
}

// hold presses or releases a key, unless it is already so.
func (f *Follower) hold(key sim.Control, down bool) {
	if f.held.Has(key) == down {
		return
	}
	f.held = f.held.With(key, down)
	if !down {
		f.events = append(f.events, sim.Event{Verb: sim.Up, Control: key})
		return
	}

	f.events = append(f.events, sim.Event{Verb: sim.Down, Control: key})
	if key == sim.Forward || key == sim.Backward {
		f.autorun = false
	}
}

func (f *Follower) do(command motion.Command, speed float32) {
	f.events = append(f.events, sim.Event{Verb: sim.Do, Command: command, Speed: speed})
}
