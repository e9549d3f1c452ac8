package imported

import (
	"math"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// The smallest changes between two poses that call for an explanation.
const (
	leastTurn  = 0.1 // radians
	leastClimb = 0.1 // metres
)

// Report is a client's word on where it is.
type Report struct {
	Position   wire.Position
	Footing    Footing
	Teleported bool // since the report before
	Number     int  // see Pose
}

// Report records a pose at the present time, with its mark, and doubts any change that no key explains.
func (b *Builder) Report(r Report) {
	if r.Teleported {
		b.land(&r.Position)
	}
	pose := b.poseIn(b.site, &r.Position)
	pose.Time = b.time
	pose.Footing = r.Footing
	pose.Number = r.Number
	mark := pose.Mark()

	before, isLater := b.LastPose()
	b.poses = append(b.poses, pose)
	b.Marks = append(b.Marks, mark)
	switch {
	case r.Teleported:
		b.Doubt(Teleport, sim.TickAt(before.Time))
		b.Add(sim.TeleportEvent(0, mark.X, mark.Y))
		if Turned(before, pose) {
			b.Add(pose.place())
		}
		b.Keys.EndAutorun()
	case isLater:
		b.doubtChanges(before, pose)
	}
	if b.yielded != nil {
		b.watchForControl(r.Position)
	}
	b.lastPosition = r.Position
}

// LastPosition is the latest that was reported, as the file has it.
func (b *Builder) LastPosition() *wire.Position { return &b.lastPosition }

// LastPose is the latest pose, if there is one.
func (b *Builder) LastPose() (Pose, bool) {
	if len(b.poses) == 0 {
		return Pose{}, false
	}
	return b.poses[len(b.poses)-1], true
}

func (b *Builder) doubtChanges(before, after Pose) {
	since := sim.TickAt(before.Time)
	if before.Footing == Grounded && after.Footing == Grounded && Climbed(before, after) {
		b.Doubt(Slope, since)
	}
	isSteered := b.yielded != nil && b.yielded.steered
	if b.Keys.Last().Turn == motion.NoCommand && !isSteered && Turned(before, after) {
		b.Doubt(MouseTurn, since)
	}
}

// Climbed reports whether the height changed between two poses, up or down.
func Climbed(before, after Pose) bool {
	return math.Abs(after.Z-before.Z) > leastClimb
}

// Turned reports whether the heading changed between two poses.
func Turned(before, after Pose) bool {
	degrees := math.Remainder(after.Heading-before.Heading, 360)
	return math.Abs(degrees)*math.Pi/180 > leastTurn
}
