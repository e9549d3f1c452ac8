package input

import "github.com/acmotion/motionlab/motion"

// Host is the actor that the input layer drives.
type Host interface {
	// TakeAutonomy marks the body's movement as this client's doing.
	TakeAutonomy()
	SendMoveToState()
	// Jumped reports an accepted jump, once the body has its launch velocity.
	Jumped(extent float32)
	// Refused reports the failure of what the player asked for.
	Refused(call string, code motion.Code)
}

// Layer acts on edges, never per frame, apart from Tick.
type Layer struct {
	host   Host
	interp *motion.Interpreter
	rules  motion.Rules
	trace  *motion.Trace

	lists        [axes]list
	stamp        uint32 // for the next action
	runByDefault bool
	shift        bool
	holdSidestep bool
	autorun      bool
	transient    bool // a posture has overridden the held keys
	controlled   bool // by the server
	bar          jumpBar
}

// New returns a layer in control of the interpreter, with the hold key set.
func New(host Host, interp *motion.Interpreter, rules motion.Rules, runByDefault bool) Layer {
	l := Layer{host: host, interp: interp, rules: rules, stamp: 1}
	l.SetRunByDefault(runByDefault)
	return l
}

// Clone returns a copy that serves another actor and records no trace.
func (l *Layer) Clone(host Host, interp *motion.Interpreter) Layer {
	c := *l
	c.host, c.interp, c.trace = host, interp, nil
	return c
}

// SetTrace starts recording into t. Nil stops it.
func (l *Layer) SetTrace(t *motion.Trace) { l.trace = t }

// List returns an axis's held commands, newest first. Unused places are zero.
func (l *Layer) List(axis Axis) [2]Key { return l.lists[axis] }

// Listed reports whether a command is on its axis's list.
func (l *Layer) Listed(c motion.Command) bool {
	axis, ok := AxisOf(c)
	return ok && l.lists[axis].index(c) >= 0
}

// Shift reports whether the run modifier is down.
func (l *Layer) Shift() bool { return l.shift }

// Autorun reports whether autorun is on.
func (l *Layer) Autorun() bool { return l.autorun }

// Transient reports whether a posture has overridden the held keys.
func (l *Layer) Transient() bool { return l.transient }

// ServerControlled reports whether the server has taken over.
func (l *Layer) ServerControlled() bool { return l.controlled }

// Press issues any command as a key would.
func (l *Layer) Press(c motion.Command, speed float32) {
	switch c {
	case motion.HoldRun:
		l.SetShift(speed != 0)
		return
	case motion.HoldSidestep:
		l.setHoldSidestep(speed != 0)
		return
	}
	l.takeControl()
	axis, listed := AxisOf(c)
	switch {
	case listed:
		l.lists[axis].push(Key{c, speed})
		l.trace.Note("key list", "it becomes the head of its axis")
		if axis == Forward {
			l.EndAutorun()
		}
		l.transient = false
	case c.IsAction():
		l.FullStop()
	case c.IsSubstate():
		l.EndAutorun()
		l.transient = l.transient || c != motion.Ready
	}
	if code := l.start(Key{c, speed}); code != motion.OK {
		l.host.Refused("DoMotion", code)
	}
	l.send()
}

// Release lets go of a listed command.
func (l *Layer) Release(c motion.Command) {
	axis, _ := AxisOf(c)
	keys := &l.lists[axis]
	wasHead := keys.index(c) == 0
	keys.remove(c)
	next, more := keys.head()
	switch {
	case !l.trace.Branch("it was the head of its list", wasHead):
	case l.trace.Branch("the server, a posture or autorun has the axis", l.controlled || l.transient || l.autorun && axis == Forward):
	case l.trace.Branch("an older key is still held", more):
		if code := l.start(next); code != motion.OK {
			l.host.Refused("DoMotion", code)
		}
	default:
		// Stopping an idle axis fails as a matter of routine. It matters only if the command stays.
		code := l.stop(c)
		if raw := l.interp.Raw(); code != motion.OK && (raw.Forward == c || raw.Turn == c || raw.Sidestep == c) {
			l.host.Refused("StopMotion", code)
		}
	}
	l.send()
}

// SetShift moves the run modifier. No message goes out: the hold key travels with the next one.
func (l *Layer) SetShift(down bool) {
	l.shift = down
	l.interp.SetHoldRun(l.shift != l.runByDefault, true)
}

// SetRunByDefault changes which way round the run modifier works.
func (l *Layer) SetRunByDefault(on bool) {
	l.runByDefault = on
	l.SetShift(l.shift)
}

// setHoldSidestep makes the turn keys strafe. No key of this client sends it.
func (l *Layer) setHoldSidestep(on bool) {
	if head, ok := l.lists[Turn].head(); ok {
		l.stop(head.Command)
	}
	l.holdSidestep = on
	l.reapply()
	if !l.interp.IsStandingStill() {
		l.send()
	}
}

// ToggleAutorun switches autorun on or off.
func (l *Layer) ToggleAutorun() {
	l.takeControl()
	l.autorun, l.transient = !l.autorun && !l.dead(), false
	l.reapply()
	l.send()
}

// EndAutorun ends autorun if it is on, and sends nothing of its own.
func (l *Layer) EndAutorun() {
	if l.autorun {
		l.trace.Note("autorun", "ends")
		l.autorun, l.transient = false, false
		l.reapply()
	}
}

// FullStop empties the lists and stops everything.
func (l *Layer) FullStop() {
	l.takeControl()
	l.lists, l.autorun = [axes]list{}, false
	l.trace.Note("full stop", "the key lists are emptied")
	l.perform(motion.StopAll, motion.NoCommand, motion.DefaultParams())
	l.send()
}

// LoseFocus releases everything but autorun.
func (l *Layer) LoseFocus() {
	l.lists, l.holdSidestep, l.bar.held = [axes]list{}, false, false
	l.SetShift(false)
	l.CancelJump()
	l.reapply()
	l.send()
}

// YieldToServer hands over control, as a non-autonomous UpdateMotion does.
func (l *Layer) YieldToServer() {
	l.controlled, l.autorun = true, false
	l.CancelJump()
}

// Tick advances the jump bar, and takes control back once the server's motions have played.
func (l *Layer) Tick() (tookControl bool) {
	l.bar.tick()
	if l.WantsControl() && !l.interp.MotionsPending() {
		l.takeControl()
		return true
	}
	return false
}

// WantsControl reports whether a held key is waiting for the server to finish.
func (l *Layer) WantsControl() bool { return l.controlled && l.lists != [axes]list{} && !l.dead() }

func (l *Layer) takeControl() {
	if !l.controlled || l.dead() {
		return
	}
	l.trace.Enter("TakeControlFromServer")
	l.controlled = false
	l.perform(motion.StopAll, motion.NoCommand, motion.DefaultParams())
	l.SetShift(l.shift)
	l.reapply()
	l.trace.Leave()
}
