package check

import (
	"math"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/sim"
)

const slope = "its ground is not level, and the check does not follow slopes"

// judgeHeight judges a mark's height above the client's ground, and returns how far that is off.
func (b *body) judgeHeight(here mark, at Mismatch) float64 {
	height := here.theirs[clientlog.Z] - b.level
	off := math.Abs(height - here.ours[clientlog.Z])
	b.outcome.fit.Height.add(off)
	b.weigh(off, task.DefaultTolerance().Position)

	lowest, highest := here.ours[clientlog.Z], here.ours[clientlog.Z]
	for tick := here.tick - b.reach; tick <= here.tick+b.reach; tick++ {
		lowest = min(lowest, b.track.at(tick).z)
		highest = max(highest, b.track.at(tick).z)
	}
	allowed := b.tolerance.Position/2 + b.tolerance.Drift*highest
	if height >= lowest-allowed && height <= highest+allowed {
		return off
	}

	m := b.about(at, InHeight, clientlog.Z, here.theirs[clientlog.Z], here.ours[clientlog.Z]+b.level)
	m.Off = off
	m.Allowed = allowed
	const longestFlight = 3 * sim.Second
	isGrounded := b.track.at(here.tick+b.reach).airborne == b.track.at(here.tick-b.reach-1).airborne
	mayHaveJumped := here.tick-b.lastJump < longestFlight
	isWalking := isGrounded && !mayHaveJumped
	isNearSlope := here.tick-b.lastSlope < 2*longestFlight

	switch {
	case b.tolerance.Exact:
		b.differ(m, here.tick)
	case b.trace.LacksJumps:
		b.lastSlope = here.tick + sim.Second
		b.doubt(m, clientlog.UnseenJump+", or else the ground is not level")
	case b.trace.AmongObstacles, isWalking && b.couldClimb(here, off), isNearSlope && !isWalking:
		b.lastSlope = here.tick
		b.doubt(m, slope)
	case isNearSlope:
		// It may have run off a ledge. Leave lastSlope alone, or an endless fall would stay inconclusive.
		b.doubt(m, slope)
	default:
		b.differsInAir(here.tick-longestFlight, here.tick)
		b.differ(m, here.tick)
	}

	// The client's ground has moved, and what follows is measured from there.
	if isWalking {
		b.level = here.theirs[clientlog.Z] - here.ours[clientlog.Z]
	}
	return off
}

// couldClimb reports whether a slope that can be walked could account for a change of height.
func (b *body) couldClimb(here mark, metres float64) bool {
	const steepest = 1.2 // metres up for each along
	from := b.places.before(here.tick - shortWindow)
	way := b.track.at(here.tick).way - b.track.at(from.tick).way

	// The ground is measured anew after each miss, so one sample's change may be a small part of the window's.
	theirRise := here.theirs[clientlog.Z] - from.theirs[clientlog.Z]
	ourRise := here.ours[clientlog.Z] - from.ours[clientlog.Z]
	metres = max(metres, math.Abs(zeroIfNaN(theirRise-ourRise)))
	return way > 0 && metres <= steepest*way+b.tolerance.Position/2
}
