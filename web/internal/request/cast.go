package request

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
)

const (
	castSpeed  = 2
	worthATurn = 20 // degrees off, beyond which ACE turns a caster again
)

// turnOnTheMove is ACE's turn for a player killer, which does not stop the body.
var turnOnTheMove = sim.Options{}.Switched(motion.StopCompletely, false)

// release ends the gesture, which holds its pose until then.
var release = sim.ServerEvent(0, motion.Ready)

// Spell is what is cast.
type Spell struct {
	Level   int // from 1 to MaxLevel
	Gesture motion.Command
}

// MaxLevel is the highest level on offer.
const MaxLevel = 7

var windUps = [MaxLevel]string{
	"none", "MagicPowerUp02", "MagicPowerUp04", "MagicPowerUp06", "MagicPowerUp08", "MagicPowerUp10", "MagicPowerUp08Purple",
}

// WindUp is that of the spell's level. It is NoCommand for the first.
func (s Spell) WindUp() motion.Command { return named(windUps[s.Level-1]) }

// Cast casts a spell at a target, or on oneself if that is empty. Out of the Magic stance, it takes that up first.
func Cast(motions *table.Table, spell Spell, target string) *Request {
	r := &Request{table: motions, target: target}
	r.steps = []step{
		r.choose(r.takeUpMagic),
		r.askToCast,
		r.wait(roundTrip),
		r.choose(r.turnToCast),
		r.choose(func() []step { return r.windUp(spell.WindUp()) }),
		r.choose(func() []step { return r.gesture(spell.Gesture) }),
		r.wait(r.lengthOf(motion.Magic, spell.Gesture, castSpeed)),
		r.waitUntil(r.copyHasFinished),
		r.choose(r.turnToRelease),
		send(release),
	}
	return r
}

func (r *Request) takeUpMagic() []step {
	if r.frame.Interp.Style == motion.Magic {
		return nil
	}
	// The keys are dropped at once, as they would be for a caster who was in the stance already.
	return append([]step{send(sim.Event{Verb: sim.Request}), r.wait(roundTrip)}, r.takeUp(motion.Magic)...)
}

func (r *Request) askToCast() ([]sim.Event, outcome) {
	if r.frame.Interp.Style != motion.Magic {
		return nil, abandoned // it was changed again while it was being taken up
	}
	r.stance = motion.Magic
	return []sim.Event{{Verb: sim.Request}}, done
}

func (r *Request) turnToCast() []step {
	switch {
	case r.target == "" || r.isPlayerKiller() && r.angleOff() <= worthATurn:
		return nil
	case r.isPlayerKiller():
		return []step{send(r.turn(sim.Options{})), r.waitUntil(r.orderHasEnded)}
	case r.isACE():
		return r.turnAndWait()
	default:
		return []step{send(r.turn(retailTurn)), r.waitUntil(r.orderHasEnded)}
	}
}

func (r *Request) windUp(cmd motion.Command) []step {
	if cmd == motion.NoCommand {
		return nil
	}
	order := sim.ServerEvent(0, cmd).WithSpeed(castSpeed)
	order.AsForward = r.isACE() && !r.isPlayerKiller()
	return []step{send(order), r.wait(r.lengthOf(motion.Magic, cmd, castSpeed))}
}

func (r *Request) gesture(cmd motion.Command) []step {
	r.ifGivenUp = []sim.Event{release}
	return []step{send(sim.ServerEvent(0, cmd).WithSpeed(castSpeed))}
}

// copyHasFinished holds a player killer's spell back until the server's copy has played the gesture.
func (r *Request) copyHasFinished() bool {
	return !r.isPlayerKiller() || len(r.frame.ServerCopy.PendingMotions) == 0
}

// copyHasTurned may come true before the client has begun to turn, since only the client waits for its queue.
func (r *Request) copyHasTurned() bool { return r.frame.ServerCopy.MoveTo.Type == 0 }

func (r *Request) turnToRelease() []step {
	switch {
	case !r.isACE() || r.angleOff() <= worthATurn:
		return nil
	case r.isPlayerKiller():
		return []step{send(r.turn(turnOnTheMove)), r.waitUntil(r.copyHasTurned)}
	default:
		return r.turnAndWait()
	}
}
