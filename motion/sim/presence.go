package sim

// This file has the ways in which a character vanishes and appears. Each ends what was playing.

// presenceChange is one of those ways. The server announces it in a message that package wire does not model.
type presenceChange uint8

const (
	hides presenceChange = iota + 1
	shows
	exitsWorld
	entersWorld
)

// teleport hides the mover, moves it and shows it again. So even the clips that
// the move itself starts, such as a landing or the end of autorun, are not played.
func (w *World) teleport(e Event) {
	m := &w.mover
	w.changePresence(hides)
	m.onTeleport()
	m.teleport(float64(e.X), float64(e.Y))
	w.announceTeleport(m.position())
	m.input.EndAutorun()
	m.SendMoveToState()
	w.changePresence(shows)
}

// changePresence reaches the mover and the server's copy at once, and the observer after the lag.
func (w *World) changePresence(change presenceChange) {
	w.mover.changePresence(change)
	if w.serverCopy != nil {
		w.serverCopy.clock = w.tick
		w.serverCopy.changePresence(change)
	}
	if w.remote != nil {
		w.remote.inFlight.Push(packet{due: w.arrival(w.tick), presence: change})
	}
}

func (a *actor) changePresence(change presenceChange) {
	a.lastActive = a.world.tick
	switch change {
	case hides:
		a.setHidden("true")
	case shows:
		if len(a.anim.Clips()) > 1 { // with no link to drop, the next step finishes the nodes anyway
			a.setHidden("false")
		}
	case exitsWorld:
		a.inWorld = false
		a.moveTo.ExitWorld()
		a.anim.HandleExitWorld()
		a.interp.HandleExitWorld()
	case entersWorld:
		a.inWorld = true
		a.anim.RemoveLinkAnimations()
	}
}

// setHidden drops the links and finishes every node, whichever way it goes.
func (a *actor) setHidden(argument string) {
	a.trace.EnterWith("set_hidden", argument)
	a.anim.RemoveLinkAnimations()
	a.trace.Leave()
}
