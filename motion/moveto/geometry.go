package moveto

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
)

// epsilon is retail's threshold for "as good as zero".
const epsilon = 0.0002

// distanceBetween is in three dimensions.
func distanceBetween(a, b mgl32.Vec3) float32 {
	return float32(exact.Length(b.Sub(a)))
}

// Bearing is Position::heading (0x005a9520): the heading from one point to another, whatever their heights.
func Bearing(from, to mgl32.Vec3) float32 {
	east := float64(to[0] - from[0])
	north := float64(to[1] - from[1])
	if exact.Hypot(east, north, 0) < epsilon {
		return 0
	}
	radians := exact.WrapAngle(exact.Atan2(east, north))
	return withinOneTurn(float32(radians * (180 / math.Pi)))
}

// withinOneTurn takes a whole turn off a sum of two headings, if it has one.
func withinOneTurn(degrees float32) float32 {
	if degrees >= 360 {
		return degrees - 360
	}
	return degrees
}

// angleBetween is how far clockwise one heading lies from another, from 0 to 360.
func angleBetween(from, to float32) float32 {
	angle := to - from
	switch {
	case mgl32.Abs(angle) < epsilon:
		return 0
	case angle < 0:
		return angle + 360
	default:
		return angle
	}
}

// isPast is heading_greater: whether a turn has carried the heading beyond the one that is wanted.
func isPast(heading, wanted float32, turn motion.Command) bool {
	isClockwiseOf := heading > wanted
	if mgl32.Abs(heading-wanted) > 180 {
		isClockwiseOf = heading < wanted // north lies between them
	}
	return isClockwiseOf == (turn == motion.TurnRight)
}

// cylinderDistance is Position::cylinder_distance: the gap between two objects, which is negative if they overlap.
// On level ground it does not pass through zero, but drops to about minus their height as they touch.
func (m *Manager) cylinderDistance(mover, goal Cylinder) float32 {
	// Retail takes the radii off the distance in three dimensions, so a difference in height counts twice.
	beside := distanceBetween(mover.Position, goal.Position) - (mover.Radius + goal.Radius)

	lower, higher := mover, goal
	if mover.Position[2] > goal.Position[2] {
		lower, higher = goal, mover
	}
	above := higher.Position[2] - (lower.Position[2] + lower.Height)

	both := float32(exact.Hypot(float64(beside), float64(above), 0))
	switch {
	case beside > 0 && above > 0:
		return both
	case beside > 0:
		return beside
	case above > 0 && m.quirk(motion.StackedGapIgnored):
		return beside
	case above > 0:
		return above
	default:
		return -both
	}
}

// currentDistance is GetCurrentDistance (0x005291b0): how far the goal is, by the measure that the flags choose.
func (m *Manager) currentDistance(flags motion.Flags) float32 {
	body := m.host.Body()
	if flags.Has(motion.UseSpheres) {
		return m.cylinderDistance(body.Cylinder, m.order.Goal)
	}
	return distanceBetween(body.Position, m.order.Goal.Position)
}
