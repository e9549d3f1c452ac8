package sim

import "github.com/acmotion/motionlab/motion/wire"

// This file carries the server's messages. The server hears the mover at once, and all the lag is on the way back.

// broadcast sends the server's own orders, which the mover has just had, to the observer and the server's copy.
func (w *World) broadcast(orders ...wire.Message) {
	for i := range orders {
		order := &orders[i]
		admitMotion(&w.mover.stamps, order.Stamps) // so that an older order, still on its way, is dropped
		w.sendToObserver(order, w.tick)
		if w.serverCopy != nil {
			w.serverCopy.obey(order)
		}
	}
}

// sendToObserver sends a message at a tick to the observer, if there is one.
func (w *World) sendToObserver(message *wire.Message, sent Tick) {
	if w.remote == nil {
		return
	}
	w.remote.inFlight.Push(packet{due: w.arrival(sent), data: message.Append(nil)})
}

// arrival is when a message that the server sends at a tick reaches a client.
func (w *World) arrival(sent Tick) Tick {
	return sent + TickAt(w.settings.Lag().Seconds())
}

// deliver hands both clients the messages that are due by a tick.
func (w *World) deliver(now Tick) {
	if w.remote != nil {
		w.remote.deliver(now)
	}
	w.mover.deliver(now)
}
