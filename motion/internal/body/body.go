// Package body is the physics of one character: gravity, friction, ground
// contact, and the formulas for run rate and jumps. The body is a point.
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

	frictionPerStep = 0.904966147144696 // (1 - 0.95) to the power of Step
	elasticity      = 0.05
	speedLimit      = 50
	crawlSquared    = 0.0627 // a squared speed below this becomes zero
	liftSpeed       = 0.25   // rising faster than this escapes friction
	stepUp          = 0.6
	stepDown        = 1.5
	epsilon         = 0.0002
)

// Body is the moving part of retail's CPhysicsObj. World axes: x east, y north, z up.
type Body struct {
	X, Y, Z    float64
	Heading    float64    // radians clockwise from north, in [0, 2π)
	Velocity   mgl32.Vec3 // m/s; walking and running never touch it
	Contact    bool
	OnWalkable bool
	EdgeSlide  bool // held back at ledges, as retail players are
	Terrain    Terrain

	fromX, fromY, fromZ float64 // where the step began
}

// Grounded reports whether both ground flags are set.
func (b *Body) Grounded() bool { return b.Contact && b.OnWalkable }

// LocalVelocity is the velocity in the body's frame.
func (b *Body) LocalVelocity() mgl32.Vec3 { return turned(b.Velocity, -b.Heading) }

// SetLocalVelocity sets the velocity from the body's frame.
func (b *Body) SetLocalVelocity(v mgl32.Vec3) { b.Velocity = turned(v, b.Heading) }

func turned(v mgl32.Vec3, radians float64) mgl32.Vec3 {
	x, y := exact.Clockwise(float64(v[0]), float64(v[1]), radians)
	return mgl32.Vec3{float32(x), float32(y), v[2]}
}

// Move is the first half of a step: the animation's offset, in the body's
// frame, and then the physics velocity. Resolve must follow.
func (b *Body) Move(right, forward, turn float64) {
	b.fromX, b.fromY, b.fromZ = b.X, b.Y, b.Z
	if b.OnWalkable { // one can turn in the air, but not walk
		dx, dy := exact.Clockwise(right, forward, b.Heading)
		b.X, b.Y = b.X+dx, b.Y+dy
	}
	b.Heading = exact.WrapAngle(b.Heading + turn)
	b.integrate()
}

func (b *Body) integrate() {
	gain := 0.0 // the vertical speed that this step adds
	if !b.Grounded() {
		gain = -Gravity * Step
	}
	if v := &b.Velocity; *v != (mgl32.Vec3{}) {
		speed := exact.Length(*v)
		if speed > speedLimit {
			*v = exact.Scale(*v, float32(speedLimit/speed))
		}
		if b.OnWalkable && v[2] < liftSpeed {
			*v = exact.Scale(mgl32.Vec3{v[0], v[1], 0}, frictionPerStep)
		}
		if speed*speed < crawlSquared { // in the air too, at the top of a standing jump
			*v = mgl32.Vec3{}
		}
		b.X += float64(float64(v[0]) * Step)
		b.Y += float64(float64(v[1]) * Step)
		b.Z += float64(float64(v[2])*Step) + float64(gain*(Step/2))
	}
	b.Velocity[2] += float32(gain)
}

// Collision is what a step ran into.
type Collision struct {
	Supported bool    // the step ended on a floor
	struck    [3]bool // by axis: a surface that reports a normal was hit
}

// Resolve holds the move against the terrain. The caller updates the ground
// flags, which may set a new velocity, and then calls Bounce.
func (b *Body) Resolve() (hit Collision) {
	if b.X == b.fromX && b.Y == b.fromY && b.Z == b.fromZ {
		return Collision{Supported: b.Grounded()}
	}
	heldDown := b.Grounded() && b.Velocity[2] <= epsilon
	// One axis at a time, so that the body slides along what stops it.
	if b.blocked(b.X, b.fromY, heldDown) {
		b.X, hit.struck[0] = b.fromX, true
	}
	if b.blocked(b.X, b.Y, heldDown) {
		b.Y, hit.struck[1] = b.fromY, true
	}
	floor := b.Terrain.Floor(b.X, b.Y)
	switch {
	case heldDown && floor >= b.fromZ-stepDown:
		b.Z = floor
		return Collision{Supported: true} // it keeps its velocity along a wall
	case b.Z <= floor && b.Z <= b.fromZ:
		// Only outdoor ground reports a normal, so nothing bounces on a block.
		b.Z, hit.Supported, hit.struck[2] = floor, true, floor == 0
	}
	return hit
}

func (b *Body) blocked(x, y float64, heldDown bool) bool {
	floor := b.Terrain.Floor(x, y)
	if heldDown {
		return floor > b.fromZ+stepUp || b.EdgeSlide && floor < b.fromZ-stepDown
	}
	return floor > max(b.fromZ, b.Z)
}

// Bounce turns back a twentieth of the speed at which each surface was struck.
func (b *Body) Bounce(hit Collision) (bounced bool) {
	for axis, struck := range hit.struck {
		if struck && (axis < 2 || b.Velocity[axis] < 0) {
			b.Velocity[axis], bounced = float32(b.Velocity[axis]*-elasticity), true
		}
	}
	return bounced
}

// Place stands the body on the floor at a point. The caller updates the ground flags.
func (b *Body) Place(x, y float64) { b.X, b.Y, b.Z = x, y, b.Terrain.Floor(x, y) }

// Degrees is the heading in degrees, in [0, 360).
func (b *Body) Degrees() float32 {
	if degrees := float32(b.Heading * (180 / math.Pi)); degrees < 360 {
		return degrees
	}
	return 0
}
