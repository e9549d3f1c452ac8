package body

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// MaxGrade is the steepest ground that can be walked on, as rise per metre: 48.4°.
const MaxGrade = 1.1256

// Plane is endless outdoor ground. The zero value is level, at height 0.
type Plane struct {
	East, North float64 // the gradient: the rise per metre in each direction
	Base        float64 // the height at the origin, in metres
}

// Height is the plane's height at a point, in metres.
func (p Plane) Height(x, y float64) float64 {
	return p.Base + p.rise(x, y)
}

// rise is the height gained over a level movement.
func (p Plane) rise(x, y float64) float64 {
	return float64(p.East*x) + float64(p.North*y)
}

func (p Plane) isLevel() bool {
	return p.East == 0 && p.North == 0
}

// normalLengthSquared is that of the upward normal (-East, -North, 1).
func (p Plane) normalLengthSquared() float64 {
	return 1 + p.rise(p.East, p.North)
}

// speedAway is the part of a velocity along the plane's upward normal, in m/s.
func (p Plane) speedAway(v mgl32.Vec3) float32 {
	if p.isLevel() {
		return v[axisZ]
	}
	away := float64(v[axisZ]) - p.rise(float64(v[axisX]), float64(v[axisY]))
	return float32(away / math.Sqrt(p.normalLengthSquared()))
}

// alongNormal is the velocity of a speed along the plane's upward normal.
func (p Plane) alongNormal(speed float32) mgl32.Vec3 {
	up := float64(speed) / math.Sqrt(p.normalLengthSquared())
	return mgl32.Vec3{float32(-p.East * up), float32(-p.North * up), float32(up)}
}

// alongSurface is a velocity without its part along the normal.
func (p Plane) alongSurface(v mgl32.Vec3) mgl32.Vec3 {
	if p.isLevel() {
		return mgl32.Vec3{v[axisX], v[axisY], 0}
	}
	return v.Sub(p.alongNormal(p.speedAway(v)))
}

// SetGround replaces the ground. A grounded body stays on it, and one in the air keeps its height unless the ground is higher.
func (b *Body) SetGround(ground Plane) {
	b.Terrain.Ground = ground
	b.moveOverFloor(b.X, b.Y)
}

// Surface is the plane that a grounded body stands on: the slope, or else the level floor under it.
func (b *Body) Surface() Plane {
	if b.Terrain.Ground.isLevel() {
		return Plane{Base: b.Z}
	}
	return b.Terrain.Ground
}

// StopSliding takes away the velocity along the ground, and leaves any bounce.
func (b *Body) StopSliding() {
	ground := b.Terrain.Ground
	b.Velocity = ground.alongNormal(ground.speedAway(b.Velocity))
}

// resolveOnSlope is Resolve for ground that is not level, where there are no blocks.
func (b *Body) resolveOnSlope() Collision {
	// A jump keeps its contact until its first step, so one that points into the slope never leaves.
	walking := b.Contact && b.speedOffGround() <= epsilon

	var hit Collision
	if walking {
		hit.Climbed = b.bendUphill()
	}

	floor := b.Terrain.Ground.Height(b.X, b.Y)
	if walking || b.Z <= floor {
		b.Z = floor
		hit.Supported = true
		hit.struck[axisZ] = !walking
	}
	return hit
}

// bendUphill is the collision code's adjust_offset. A step that points into the ground loses its part along
// the normal, so a climb is shorter and drifts downhill. Any other step keeps its x and y.
func (b *Body) bendUphill() (bent bool) {
	const negligible = 1e-6 // metres; a slide along the ground leaves rounding errors
	ground := b.Terrain.Ground
	depth := ground.rise(b.X-b.fromX, b.Y-b.fromY) - (b.Z - b.fromZ)
	if depth <= 0 {
		return false
	}
	pushBack := depth / ground.normalLengthSquared()
	b.X -= float64(ground.East * pushBack)
	b.Y -= float64(ground.North * pushBack)
	return depth > negligible
}

// bounceOffSlope is Bounce for ground that is not level.
func (b *Body) bounceOffSlope() (bounced bool) {
	ground := b.Terrain.Ground
	away := ground.speedAway(b.Velocity)
	b.Velocity = ground.alongSurface(b.Velocity)
	if away >= 0 {
		// An uphill step has cut a bounce short. Ending the bounce is our own choice: friction would never act otherwise.
		return false
	}
	b.Velocity = b.Velocity.Add(ground.alongNormal(away * -elasticity))
	return true
}
