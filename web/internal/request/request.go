// Package request plays out what follows when a player asks to use, attack or cast: what
// the client does at once, and then what the server sends. docs/orders.md has the sequences.
//
// The server's later orders depend on how the earlier ones went, and on any keys pressed meanwhile.
// So a request is asked for its events a tick at a time, as the run is recorded.
package request

import (
	"math"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
)

const (
	roundTrip = sim.Second / 10 // from the key to the server's first answer
	timeout   = 15 * sim.Second // after which a server gives up waiting
	turnRate  = 128.9           // degrees a second, as a server reckons it
)

// Request is one that is under way.
type Request struct {
	table  *table.Table
	target string // empty for a spell on oneself
	steps  []step

	stance    motion.Command // once set, the request ends if the body leaves it
	ifGivenUp []sim.Event    // what the server still owes, if it gives up now

	world *sim.World
	frame *sim.Frame
	since sim.Tick // when the present step began
	began bool
}

// step is tried once a tick, and again after each event, until it is over.
type step func() (events []sim.Event, result outcome)

type outcome int

const (
	waiting outcome = iota
	done
	abandoned
)

// IsOver reports whether nothing more will come.
func (r *Request) IsOver() bool { return len(r.steps) == 0 }

// Next returns the events that are due now. Apply them, and call it again until it returns none.
func (r *Request) Next(w *sim.World) []sim.Event {
	r.world = w
	r.frame = w.Frame()
	if !r.began {
		r.began = true
		r.since = w.Tick()
	}
	for !r.IsOver() {
		if r.frame.Interp.Forward == motion.Dead || r.hasLeftStance() {
			r.steps = nil
			return nil
		}
		if r.hasLostTarget() {
			return r.giveUp()
		}
		events, result := r.steps[0]()
		if result == abandoned {
			return r.giveUp()
		}
		if result == waiting {
			return nil
		}
		r.steps = r.steps[1:]
		r.since = w.Tick()
		if len(events) > 0 {
			return events
		}
	}
	return nil
}

func (r *Request) giveUp() []sim.Event {
	r.steps = nil
	return r.ifGivenUp
}

func (r *Request) hasLeftStance() bool {
	return r.stance != motion.NoCommand && r.frame.Interp.Style != r.stance
}

// then puts some steps next, after the present one.
func (r *Request) then(steps ...step) {
	present := r.steps[0]
	r.steps = append(append([]step{present}, steps...), r.steps[1:]...)
}

// choose is a step that decides, when its time comes, which steps follow.
func (r *Request) choose(decide func() []step) step {
	return func() ([]sim.Event, outcome) {
		r.then(decide()...)
		return nil, done
	}
}

func send(events ...sim.Event) step {
	return func() ([]sim.Event, outcome) { return events, done }
}

func (r *Request) waited() sim.Tick { return r.world.Tick() - r.since }

func (r *Request) wait(ticks sim.Tick) step {
	return r.waitUntil(func() bool { return r.waited() >= ticks })
}

func (r *Request) waitUntil(isReady func() bool) step {
	return func() ([]sim.Event, outcome) {
		switch {
		case isReady():
			return nil, done
		case r.waited() > timeout:
			return nil, abandoned
		default:
			return nil, waiting
		}
	}
}

func (r *Request) orderHasEnded() bool { return r.frame.MoveTo.Type == 0 }

// giveUpUnlessArrived follows a wait for an order. A key, or too long a way, may have ended it.
func (r *Request) giveUpUnlessArrived() ([]sim.Event, outcome) {
	ended := r.frame.MoveTo.Ended // nil if a key ended it in the tick before
	if ended == nil || *ended != motion.OK {
		return nil, abandoned
	}
	return nil, done
}

// takeUp has the server change the stance, and waits for its clips.
func (r *Request) takeUp(stance motion.Command) []step {
	hasIt := func() bool { return len(r.frame.PendingMotions) == 0 }
	return []step{send(sim.ServerEvent(0, stance)), r.waitUntil(hasIt)}
}

// lengthOf is how long a motion's way in from rest lasts, at a speed.
func (r *Request) lengthOf(stance, cmd motion.Command, speed float64) sim.Tick {
	link := r.table.Link(stance, r.table.Rest(stance), cmd)
	if link == nil {
		return 0
	}
	return sim.TickAt(link.Seconds() / speed)
}

// The server is ACE or retail's, as the relay is. ACE simulates a copy only of a player killer.
func (r *Request) isACE() bool          { return r.world.Settings().RelaysAsACE() }
func (r *Request) isPlayerKiller() bool { return r.isACE() && r.world.Settings().HasServerCopy() }

func (r *Request) targetState() sim.TargetState {
	for _, target := range r.frame.Targets {
		if target.Name == r.target {
			return target
		}
	}
	return sim.TargetState{Left: true}
}

func (r *Request) hasLostTarget() bool { return r.target != "" && r.targetState().Left }

// gap is in metres, between the two bodies' edges.
func (r *Request) gap() float32 {
	target := r.targetState()
	return target.Position.Sub(r.frame.Position).Len() - target.Radius - sim.HumanRadius
}

// angleOff is how many degrees the body is from facing the target.
func (r *Request) angleOff() float64 {
	if r.target == "" {
		return 0
	}
	way := r.targetState().Position.Sub(r.frame.Position)
	bearing := math.Atan2(float64(way[0]), float64(way[1])) * 180 / math.Pi
	return math.Abs(math.Remainder(bearing-float64(r.frame.Heading), 360))
}

// turnAndWait is ACE's turn: it does not watch the player, but allows the time that the turn should take.
func (r *Request) turnAndWait() []step {
	return []step{send(r.turn(sim.Options{})), r.wait(sim.TickAt(r.angleOff() / turnRate))}
}

func (r *Request) turn(options sim.Options) sim.Event { return sim.TurnToEvent(0, r.target, options) }

// retailTurn has the defaults, and a bit that retail's server always set and the client never reads.
var retailTurn = sim.Options{}.WithFlags(0x41EE0F)
