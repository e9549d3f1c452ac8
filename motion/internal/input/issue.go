package input

import "github.com/acmotion/motionlab/motion"

// reapply is CommandInterpreter::ApplyCurrentMovement: each axis is started afresh from its list.
func (l *Layer) reapply() {
	if l.serverControlled {
		return
	}
	l.trace.Enter("ApplyCurrentMovement")

	forward, forwardHeld := l.lists[Forward].head()
	switch {
	case l.autorun:
		l.startRunning(key{motion.WalkForward, 1})
	case forwardHeld:
		l.start(forward)
	case !l.transient:
		l.start(key{motion.Ready, 1})
	}

	if turn, held := l.lists[Turn].head(); held {
		l.start(turn)
	} else {
		// A turn key may have been strafing, so both are stopped.
		l.stop(motion.SideStepRight)
		l.perform(motion.StopRaw, motion.TurnRight, motion.DefaultParams())
	}

	if sidestep, held := l.lists[Sidestep].head(); held {
		l.start(sidestep)
	} else {
		l.stop(motion.SideStepRight)
	}
	l.trace.Leave()
}

// startRunning starts a command under a hold key of its own, so that it runs whatever Shift says.
func (l *Layer) startRunning(k key) motion.Code {
	params := motion.Params{
		Flags:   (motion.DefaultFlags &^ motion.SetHoldKey) | motion.Autonomous,
		Speed:   k.speed,
		HoldKey: motion.KeyRun,
		Stamp:   l.stamp,
	}
	return l.perform(motion.MoveRaw, k.command, params)
}

// startOrReport starts a key's command, and tells the host if that is refused.
func (l *Layer) startOrReport(k key) {
	code := l.start(k)
	if code != motion.OK {
		l.host.Refused(CallDoMotion, code)
	}
}

func (l *Layer) start(k key) motion.Code {
	if l.dead() {
		l.trace.Note("dead", "commands are not applied")
		return motion.OK
	}

	params := motion.Params{Flags: motion.DefaultFlags | motion.Autonomous, Speed: k.speed, Stamp: l.stamp}
	code := l.perform(motion.MoveRaw, l.withHoldSidestep(k.command), params)
	if code == motion.OK && k.command.IsAction() {
		l.stamp++
	}
	return code
}

func (l *Layer) stop(cmd motion.Command) motion.Code {
	return l.perform(motion.StopRaw, l.withHoldSidestep(cmd), motion.DefaultParams())
}

// stopAll does not mark the movement as this client's doing, as starting or stopping a command does.
func (l *Layer) stopAll() {
	if l.dead() {
		l.trace.Note("dead", "the body stays down") // StopCompletely would put Ready in the place of Dead
		return
	}
	l.interp.PerformMovement(motion.StopAll, motion.NoCommand, motion.DefaultParams())
}

// withHoldSidestep makes a turn into a sidestep while HoldSidestep is on.
func (l *Layer) withHoldSidestep(cmd motion.Command) motion.Command {
	switch {
	case l.holdSidestep && cmd == motion.TurnRight:
		return motion.SideStepRight
	case l.holdSidestep && cmd == motion.TurnLeft:
		return motion.SideStepLeft
	default:
		return cmd
	}
}

func (l *Layer) perform(kind motion.MovementType, cmd motion.Command, params motion.Params) motion.Code {
	if l.dead() {
		return motion.OK
	}
	l.host.TakeAutonomy()
	return l.interp.PerformMovement(kind, cmd, params)
}

func (l *Layer) dead() bool {
	return l.interp.Interpreted().Forward == motion.Dead
}

func (l *Layer) send() {
	if !l.serverControlled {
		l.host.SendMoveToState()
	}
}
