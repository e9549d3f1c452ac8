package imported

import (
	"math"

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
	Teleported bool // since the report before
	OnGround   bool // see Pose
	Number     int  // see Pose
}

// Report records a pose at the present time, with its mark.
func (b *Builder) Report(r Report) {
	if r.Teleported {
		b.land(&r.Position)
	}
	pose := b.poseIn(b.site, &r.Position)
	pose.Time = b.time
	pose.AfterGap = r.Teleported || b.hasLost
	pose.OnGround = r.OnGround
	pose.MouseSide = b.mouseSide
	pose.Number = r.Number
	mark := pose.Mark()

	before, _ := b.LastPose()
	b.poses = append(b.poses, pose)
	b.Marks = append(b.Marks, mark)
	if r.Teleported {
		b.Doubt(Teleport, sim.TickAt(before.Time))
		b.Add(sim.TeleportEvent(0, mark.X, mark.Y))
		if Turned(before, pose) {
			b.Add(pose.place())
		}
		b.Keys.EndAutorun()
	}
	if b.yielded != nil {
		b.watchForControl(r.Position)
	} else if b.mayLackKeys {
		b.watchForLostRelease()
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

// Climbed reports whether the height changed between two poses, up or down.
func Climbed(before, after Pose) bool {
	return math.Abs(after.Z-before.Z) > leastClimb
}

// Turned reports whether the heading changed between two poses.
func Turned(before, after Pose) bool {
	degrees := math.Remainder(after.Heading-before.Heading, 360)
	return math.Abs(degrees)*math.Pi/180 > leastTurn
}
