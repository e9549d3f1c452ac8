// Package input is retail's CommandInterpreter. It turns presses and releases
// into calls on the motion interpreter, and says when a message must go out.
package input

import "github.com/acmotion/motionlab/motion"

// Host is the actor that the input layer drives.
type Host interface {
	// TakeAutonomy marks the body's movement as this client's doing.
	TakeAutonomy()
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
	l := Layer{host: host, interp: interp, rules: rules, stamp: 1}
	l.SetRunByDefault(runByDefault)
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

// Press issues any command as a key would.
func (l *Layer) Press(cmd motion.Command, speed float32) {
	if cmd == motion.HoldRun {
		l.SetShift(speed != 0)
		return
	}
	if cmd == motion.HoldSidestep {
		l.setHoldSidestep(speed != 0)
		return
	}

	l.takeControl()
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

// SetShift moves the run modifier. No message goes out: the hold key travels with the next one.
func (l *Layer) SetShift(down bool) {
	l.shift = down
	run := l.shift != l.runByDefault
	l.interp.SetHoldRun(run, true)
}

// SetRunByDefault changes which way round the run modifier works.
func (l *Layer) SetRunByDefault(on bool) {
	l.runByDefault = on
	l.SetShift(l.shift)
}

// setHoldSidestep makes the turn keys strafe. No key is bound to it; only the command HoldSidestep calls it.
func (l *Layer) setHoldSidestep(on bool) {
	if turning, held := l.lists[Turn].head(); held {
		l.stop(turning.command)
	}
	l.holdSidestep = on
	l.reapply()
	if !l.interp.IsStandingStill() {
		l.send()
	}
}

// ToggleAutorun switches autorun on or off. The dead cannot switch it on.
func (l *Layer) ToggleAutorun() {
	l.takeControl()
	l.autorun = !l.autorun && !l.dead()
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

// FullStop empties the lists and stops everything.
func (l *Layer) FullStop() {
	l.takeControl()
	l.lists = keyLists{}
	l.autorun = false
	l.trace.Note("full stop", "the key lists are emptied")
	l.stopAll()
	l.send()
}

// LoseFocus releases everything but autorun.
func (l *Layer) LoseFocus() {
	l.lists = keyLists{}
	l.holdSidestep = false
	l.bar.held = false
	l.SetShift(false)
	l.CancelJump()
	l.reapply()
	l.send()
}

// YieldToServer hands over control, as an UpdateMotion of the server's own does.
func (l *Layer) YieldToServer() {
	l.serverControlled = true
	l.autorun = false
	l.CancelJump()
}

// Tick advances the jump bar, and takes control back once the server's motions have played.
func (l *Layer) Tick() (tookControl bool) {
	l.bar.tick()
	if !l.WantsControl() || l.interp.MotionsPending() {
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
	if !l.serverControlled || l.dead() {
		return
	}
	l.trace.Enter("TakeControlFromServer")
	l.serverControlled = false
	l.stopAll()
	l.SetShift(l.shift)
	l.reapply()
	l.trace.Leave()
}
