// Package input is retail's CommandInterpreter. It turns presses and releases
// into calls on the motion interpreter, and says when a message must go out.
package input

import "github.com/acmotion/motionlab/motion"

// Host is the actor that the input layer drives.
type Host interface {
	// TakeAutonomy marks the body's movement as this client's doing.
	TakeAutonomy()
	// IsMovingTo reports whether a server's move-to or turn-to is running.
	IsMovingTo() bool
	// SendMoveToState tells the server the raw state.
	SendMoveToState()
	// Jumped reports an accepted jump, once the body has its launch velocity.
	Jumped(extent float32)
	// Refused reports the failure of what the player asked for.
	Refused(call string, code motion.Code)
}

// Retail's names for the calls that Host.Refused reports.
const (
	CallDoMotion   = "DoMotion"
	CallStopMotion = "StopMotion"
	CallChargeJump = "charge_jump"
	CallJump       = "jump"
)

// Layer is the input layer of one player. Apart from Tick, it acts only when a control changes.
type Layer struct {
	host   Host
	interp *motion.Interpreter
	rules  motion.Rules
	trace  *motion.Trace

	lists            keyLists
	stamp            uint32 // for the next action
	runByDefault     bool
	shift            bool
	holdSidestep     bool // the turn keys strafe
	autorun          bool
	transient        bool // a posture has overridden the held keys
	serverControlled bool
	bar              jumpBar
}

// New returns a layer in control of the interpreter, with the hold key set.
func New(host Host, interp *motion.Interpreter, rules motion.Rules, runByDefault bool) Layer {
	l := Layer{host: host, interp: interp, rules: rules, stamp: 1, runByDefault: runByDefault}
	l.SetShift(false)
	return l
}

// Clone returns a copy that serves another actor and records no trace.
func (l *Layer) Clone(host Host, interp *motion.Interpreter) Layer {
	clone := *l
	clone.host = host
	clone.interp = interp
	clone.trace = nil
	return clone
}

// SetTrace starts recording into t. Nil stops it.
func (l *Layer) SetTrace(t *motion.Trace) {
	l.trace = t
}

// Held returns an axis's held commands, newest first.
func (l *Layer) Held(axis Axis) []motion.Command {
	var held []motion.Command
	for _, k := range l.lists[axis] {
		if k.command != motion.NoCommand {
			held = append(held, k.command)
		}
	}
	return held
}

// Listed reports whether a command is on its axis's list.
func (l *Layer) Listed(cmd motion.Command) bool {
	axis, ok := axisOf(cmd)
	return ok && l.lists[axis].index(cmd) >= 0
}

// Shift reports whether the run modifier is down.
func (l *Layer) Shift() bool { return l.shift }

// Autorun reports whether autorun is on.
func (l *Layer) Autorun() bool { return l.autorun }

// Transient reports whether a posture has overridden the held keys.
func (l *Layer) Transient() bool { return l.transient }

// ServerControlled reports whether the server has taken over.
func (l *Layer) ServerControlled() bool { return l.serverControlled }

// Press issues any command as a key would. A speed of 0 releases HoldRun or HoldSidestep.
func (l *Layer) Press(cmd motion.Command, speed float32) {
	isHold := cmd == motion.HoldRun || cmd == motion.HoldSidestep
	if isHold && speed == 0 {
		l.setHold(cmd, false)
		return
	}
	if l.dead() {
		l.pressWhileDead()
		return
	}

	l.takeControl()
	if isHold {
		l.setHold(cmd, true)
		return
	}

	pressed := key{cmd, speed}
	axis, hasAxis := axisOf(cmd)
	switch {
	case hasAxis:
		l.lists[axis].push(pressed)
		l.trace.Note("key list", "it becomes the head of its axis")
		if axis == Forward {
			l.EndAutorun()
		}
		l.transient = false
	case cmd.IsAction():
		l.FullStop()
	case cmd.IsSubstate():
		l.EndAutorun()
		if cmd != motion.Ready {
			l.transient = true
		}
	}

	l.startOrReport(pressed)
	l.send()
}

// Release lets go of a listed command.
func (l *Layer) Release(cmd motion.Command) {
	axis, _ := axisOf(cmd)
	wasHead := l.lists[axis].index(cmd) == 0
	l.lists[axis].remove(cmd)

	if l.trace.Branch("it was the head of its list", wasHead) {
		l.replaceHead(axis, cmd)
	}
	l.send()
}

// replaceHead goes back to an axis's older key, or stops the released command if there is none.
func (l *Layer) replaceHead(axis Axis, released motion.Command) {
	overridden := l.serverControlled || l.transient || (l.autorun && axis == Forward)
	if l.trace.Branch("the server, a posture or autorun has the axis", overridden) {
		return
	}

	older, held := l.lists[axis].head()
	if l.trace.Branch("an older key is still held", held) {
		l.startOrReport(older)
		return
	}

	// Stopping an idle axis fails as a matter of routine. It is a refusal only if the command stays.
	code := l.stop(released)
	raw := l.interp.Raw()
	stays := raw.Forward == released || raw.Turn == released || raw.Sidestep == released
	if code != motion.OK && stays {
		l.host.Refused(CallStopMotion, code)
	}
}

// ToggleAutorun switches autorun on or off.
func (l *Layer) ToggleAutorun() {
	if l.dead() {
		l.pressWhileDead()
		return
	}
	l.takeControl()
	l.autorun = !l.autorun
	l.transient = false
	l.reapply()
	l.send()
}

// EndAutorun ends autorun if it is on, and sends nothing of its own.
func (l *Layer) EndAutorun() {
	if !l.autorun {
		return
	}
	l.trace.Note("autorun", "ends")
	l.autorun = false
	l.transient = false
	l.reapply()
}

// FullStop is CommandInterpreter::StopCompletely. It empties the lists and stops everything.
// A server that has control keeps it, and is told all the same.
func (l *Layer) FullStop() {
	l.lists = keyLists{}
	l.autorun = false
	l.trace.Note("full stop", "the key lists are emptied")
	if l.serverControlled {
		l.trace.Note("server control", "the server keeps it")
	}
	l.stopAll()
	l.host.SendMoveToState()
}

// LoseFocus releases everything but autorun.
func (l *Layer) LoseFocus() {
	l.trace.Enter("LoseKeyboardFocus")
	l.releaseKeys()
	l.reapply()
	l.send()
	l.trace.Leave()
}

// pressWhileDead is what MovePlayer does in place of any command: it acts as if the keyboard were lost.
// Unlike a real loss, this ends autorun, and a message goes out even under the server's control.
func (l *Layer) pressWhileDead() {
	l.trace.Enter("MovePlayer")
	l.trace.Note("dead", "the command is dropped, and so is every held key")
	l.trace.Enter("LoseKeyboardFocus")
	l.releaseKeys()
	l.trace.Leave()
	l.autorun = false
	l.trace.Leave()
	l.host.SendMoveToState()
}

// releaseKeys forgets all that is held, and ends a charge. It stops no motion.
func (l *Layer) releaseKeys() {
	l.lists = keyLists{}
	l.holdSidestep = false
	l.bar.held = false
	l.SetShift(false)
	l.CancelJump()
}

// YieldToServer hands over control, as an UpdateMotion of the server's own does.
func (l *Layer) YieldToServer() {
	l.serverControlled = true
	l.autorun = false
	l.CancelJump()
}

// Tick advances the jump bar, and takes control back once the server's motions have played and its order has ended.
func (l *Layer) Tick() (tookControl bool) {
	l.bar.tick()
	if !l.WantsControl() || l.interp.MotionsPending() || l.host.IsMovingTo() {
		return false
	}
	l.takeControl()
	return true
}

// WantsControl reports whether a held key is waiting for the server to finish.
func (l *Layer) WantsControl() bool {
	return l.serverControlled && l.lists != (keyLists{}) && !l.dead()
}

func (l *Layer) takeControl() {
	if !l.serverControlled {
		return
	}
	l.trace.Enter("TakeControlFromServer")
	l.serverControlled = false
	l.host.TakeAutonomy()
	l.stopAll()
	l.SetShift(l.shift)
	l.reapply()
	l.trace.Leave()
}
