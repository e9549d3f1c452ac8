package sim

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/wire"
)

// relayToObserver hands the server the bytes that the mover sent, and broadcasts its answer.
func (w *World) relayToObserver(data []byte) {
	if w.remote == nil {
		return
	}
	var message wire.Message
	mustDecode(&message, data)
	if w.mover.interp.Interpreted().Forward == motion.Dead && message.Kind == wire.MoveToState {
		return // an assumption: passing it on would have watchers see the dead get up
	}

	runRate := w.mover.computeRunRate(w.relay.ACE)
	answers := w.relay.Answer(&message, runRate)
	w.broadcast(answers...)
}

// broadcast sends messages to the observer, if there is one. They arrive after the lag.
func (w *World) broadcast(messages ...wire.Message) {
	if w.remote == nil {
		return
	}
	due := w.tick + TickAt(w.settings.Lag().Seconds())
	for i := range messages {
		w.remote.inFlight.Grow(w.meter.copied)
		w.remote.inFlight.Push(packet{due: due, data: messages[i].Append(nil)})
	}
}
