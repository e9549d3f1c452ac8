// Package body is the physics of one character: gravity, friction, ground
// contact, and the formulas for run rate and jumps. The body is a point.
//
// Conversions around products round them, so that no processor fuses them with a sum.
package body

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/exact"
)

const (
	// Gravity is in m/s².
	Gravity = 9.8
	// Step is the length of a tick in seconds, as retail's float32 holds it.
	Step = float64(float32(1.0 / 30))

	frictionPerStep   = 0.904966147144696 // (1 - 0.95) to the power of Step
	speedLimit        = 50                // m/s
	leastSpeedSquared = 0.0627            // (m/s)²; anything slower stops
	liftSpeed         = 0.25              // m/s; a body that leaves the ground faster escapes friction
)

// Body is the moving part of retail's CPhysicsObj.
type Body struct {
	X, Y, Z    float64    // metres east, north and up
	Heading    float64    // radians clockwise from north, in [0, 2π)
	Velocity   mgl32.Vec3 // m/s, world frame; walking and running never touch it
	Contact    bool       // touching a surface
	OnWalkable bool       // touching one that can be walked on
	EdgeSlide  bool       // held back at ledges, as retail players are
	Terrain    Terrain

	fromX, fromY, fromZ float64 // where the step began
}

// Grounded reports whether both ground flags are set.
func (b *Body) Grounded() bool {
	return b.Contact && b.OnWalkable
}

// IsUnmoved reports whether the body is where its last step began.
func (b *Body) IsUnmoved() bool {
	return b.X == b.fromX && b.Y == b.fromY && b.Z == b.fromZ
}

// speedOffGround is in m/s, along the ground's normal.
func (b *Body) speedOffGround() float32 {
	return b.Terrain.Ground.speedAway(b.Velocity)
}

// LocalVelocity is the velocity in the body's frame.
func (b *Body) LocalVelocity() mgl32.Vec3 {
	return turned(b.Velocity, -b.Heading)
}

// SetLocalVelocity sets the velocity from the body's frame.
func (b *Body) SetLocalVelocity(v mgl32.Vec3) {
	b.Velocity = turned(v, b.Heading)
}

func turned(v mgl32.Vec3, radians float64) mgl32.Vec3 {
	x, y := exact.Clockwise(float64(v[0]), float64(v[1]), radians)
	return mgl32.Vec3{float32(x), float32(y), v[2]}
}

// Move is the first half of a step. It applies the animation's movement, in metres and
// radians in the body's frame, and then the physics velocity. Resolve must follow.
func (b *Body) Move(right, forward, turn float64) {
	b.fromX, b.fromY, b.fromZ = b.X, b.Y, b.Z

	dx, dy := exact.Clockwise(right, forward, b.Heading)
	b.X += dx
	b.Y += dy
	b.Heading = exact.WrapAngle(b.Heading + turn)
	b.integrate()
}

func (b *Body) integrate() {
	gravityGain := 0.0 // the vertical speed that this step adds, in m/s
	if !b.Grounded() {
		gravityGain = -Gravity * Step
	}

	if b.Velocity != (mgl32.Vec3{}) {
		b.slowDown()
		b.X += float64(float64(b.Velocity[0]) * Step)
		b.Y += float64(float64(b.Velocity[1]) * Step)
		b.Z += float64(float64(b.Velocity[2])*Step) + float64(gravityGain*(Step/2))
	}
	b.Velocity[2] += float32(gravityGain)
}

// slowDown applies the speed limit and friction, and stops a body that was barely moving.
func (b *Body) slowDown() {
	speed := exact.Length(b.Velocity)
	if speed > speedLimit {
		b.Velocity = exact.Scale(b.Velocity, float32(speedLimit/speed))
	}
	if b.OnWalkable && b.speedOffGround() < liftSpeed {
		slide := b.Terrain.Ground.alongSurface(b.Velocity)
		b.Velocity = exact.Scale(slide, frictionPerStep)
	}
	if speed*speed < leastSpeedSquared { // in the air too, at the top of a standing jump
		b.Velocity = mgl32.Vec3{}
	}
}

// Place stands the body on the floor at a point. The caller updates the ground flags.
func (b *Body) Place(x, y float64) {
	b.X = x
	b.Y = y
	b.Z = b.Terrain.Floor(x, y)
}

// SetPose moves and turns the body, and keeps its velocity and its ground flags.
func (b *Body) SetPose(x, y, degrees float64) {
	b.moveOverFloor(x, y)
	b.Heading = exact.WrapAngle(float64(degrees * (math.Pi / 180)))
}

// moveOverFloor stands a grounded body on the floor at a point. One in the air keeps its height, unless the floor is higher.
func (b *Body) moveOverFloor(x, y float64) {
	height := b.Z
	b.Place(x, y)
	if !b.Grounded() {
		b.Z = max(b.Z, height)
	}
}

// Snap puts the body exactly at a pose, and keeps its velocity. It reports whether a floor
// holds the body there, which none does while it rises. The caller updates the ground flags.
func (b *Body) Snap(x, y, z, heading float64) (supported bool) {
	b.X, b.Y, b.Z = x, y, z
	b.Heading = heading
	return z <= b.Terrain.Floor(x, y)+epsilon && b.speedOffGround() <= epsilon
}

// Degrees is the heading in degrees, in [0, 360).
func (b *Body) Degrees() float32 {
	degrees := float32(b.Heading * (180 / math.Pi))
	if degrees < 360 {
		return degrees
	}
	return 0 // a heading just short of a full turn was rounded up
}
