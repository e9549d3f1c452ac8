package request

import (
	"github.com/acmotion/motionlab/motion/sim"
)

// useRadius is the usual one, in metres.
const useRadius = 0.6

// Use walks up to a target, or only turns to it if it is in reach. The client stops nothing for it.
func Use(target string) *Request {
	r := &Request{target: target}
	r.steps = []step{r.wait(roundTrip), r.choose(r.approachToUse)}
	return r
}

func (r *Request) approachToUse() []step {
	switch {
	case r.gap() > useRadius:
		return []step{send(sim.MoveToEvent(0, r.target, sim.Options{Preset: sim.UsePreset}))}
	case r.isPlayerKiller():
		return []step{send(r.turn(turnOnTheMove))}
	case r.isACE():
		return []step{send(r.turn(sim.Options{}))}
	default:
		return []step{send(r.turn(retailTurn))}
	}
}
