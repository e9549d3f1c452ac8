package moveto

import (
	"math"

	"github.com/acmotion/motionlab/motion"
)

// Params is the part of retail's MovementParameters that an order reads.
type Params struct {
	Flags            motion.Flags
	Speed            float32        // the animation rate of every motion started, turns included
	HoldKey          motion.HoldKey // of the turns before the first move, which overwrites it
	DistanceToObject float32        // an approach ends at or within this
	MinDistance      float32        // a retreat ends at or beyond this
	FailDistance     float32        // the order fails further than this from where it was given
	WalkRunThreshold float32        // with more than this to go, the move is a run
	DesiredHeading   float32
}

// DefaultParams returns what MovementParameters' constructor gives.
func DefaultParams() Params {
	return Params{
		Flags:            motion.DefaultFlags,
		Speed:            1,
		DistanceToObject: 0.6,
		FailDistance:     math.MaxFloat32,
		WalkRunThreshold: 15,
	}
}

// move is how to cover a distance.
type move struct {
	command motion.Command // NoCommand if there is nothing to cover
	holdKey motion.HoldKey
	away    bool
}

// getCommand is get_command (0x0052aa00), with towards_and_away (0x0052a9a0).
// The player's own choice between walking and running has no say in it.
func (m *Manager) getCommand(distance float32) move {
	p := &m.order.Params
	m.enterWithLength("get_command", distance)

	var chosen move
	towards := p.Flags.Has(motion.MoveTowards)
	away := p.Flags.Has(motion.MoveAway)
	switch {
	case away && !towards:
		if m.trace.Branch("nearer than min_distance", distance < p.MinDistance) {
			chosen = move{command: motion.WalkForward, away: true}
		}
	case m.trace.Branch("further than distance_to_object", distance > p.DistanceToObject):
		chosen = move{command: motion.WalkForward}
	case away && m.trace.Branch("no further than min_distance", distance-p.MinDistance < epsilon):
		chosen = move{command: motion.WalkBackwards, away: true}
	}
	if chosen.command == motion.NoCommand {
		m.trace.Leave()
		return chosen
	}

	isFar := distance-p.DistanceToObject > p.WalkRunThreshold
	runs := p.Flags.Has(motion.CanRun) && (isFar || !p.Flags.Has(motion.CanWalk))
	if !m.trace.Branch("can run, and is beyond walk_run_threshold or cannot walk", runs) {
		runs = m.trace.Branch("can_charge", p.Flags.Has(motion.CanCharge)) && !m.quirk(motion.ChargeFlagIgnored)
	}
	chosen.holdKey = motion.KeyNone
	if runs {
		chosen.holdKey = motion.KeyRun
	}

	if m.trace != nil {
		m.trace.Notef("command", "%v, with the hold key %v", chosen.command, chosen.holdKey)
	}
	m.trace.Leave()
	return chosen
}
