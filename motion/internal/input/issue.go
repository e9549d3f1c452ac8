package input

import "github.com/acmotion/motionlab/motion"

// reapply is CommandInterpreter::ApplyCurrentMovement: each axis is started afresh from its list.
func (l *Layer) reapply() {
	if l.controlled {
		return
	}
	l.trace.Enter("ApplyCurrentMovement")
	if head, held := l.lists[Forward].head(); l.autorun {
		flags := motion.DefaultFlags&^motion.SetHoldKey | motion.Autonomous
		l.perform(motion.MoveRaw, motion.WalkForward, motion.Params{Flags: flags, Speed: 1, HoldKey: motion.KeyRun, Stamp: l.stamp})
	} else if held {
		l.start(head)
	} else if !l.transient {
		l.start(Key{motion.Ready, 1})
	}
	if head, held := l.lists[Turn].head(); held {
		l.start(head)
	} else {
		l.stop(motion.SideStepRight)
		l.perform(motion.StopRaw, motion.TurnRight, motion.DefaultParams())
	}
	if head, held := l.lists[Sidestep].head(); held {
		l.start(head)
	} else {
		l.stop(motion.SideStepRight)
	}
	l.trace.Leave()
}

func (l *Layer) start(k Key) motion.Code {
	if l.dead() {
		l.trace.Note("dead", "commands are not applied")
		return motion.OK
	}
	p := motion.Params{Flags: motion.DefaultFlags | motion.Autonomous, Speed: k.Speed, Stamp: l.stamp}
	code := l.perform(motion.MoveRaw, l.redirect(k.Command), p)
	if code == motion.OK && k.Command.IsAction() {
		l.stamp++
	}
	return code
}

func (l *Layer) stop(c motion.Command) motion.Code {
	return l.perform(motion.StopRaw, l.redirect(c), motion.DefaultParams())
}

func (l *Layer) redirect(c motion.Command) motion.Command {
	switch {
	case l.holdSidestep && c == motion.TurnRight:
		return motion.SideStepRight
	case l.holdSidestep && c == motion.TurnLeft:
		return motion.SideStepLeft
	}
	return c
}

func (l *Layer) perform(kind motion.MovementType, c motion.Command, p motion.Params) motion.Code {
	if l.dead() {
		return motion.OK
	}
	l.host.TakeAutonomy()
	return l.interp.PerformMovement(kind, c, p)
}

func (l *Layer) dead() bool { return l.interp.Interpreted().Forward == motion.Dead }

func (l *Layer) send() {
	if !l.controlled {
		l.host.SendMoveToState()
	}
}
