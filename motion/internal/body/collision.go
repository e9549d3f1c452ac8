package body

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/exact"
)

// Block is a raised floor with upright walls. Lengths are metres.
type Block struct {
	Name                     string
	West, South, East, North float64
	Height                   float64
}

func (b *Block) covers(x, y float64) bool {
	return x >= b.West && x <= b.East && y >= b.South && y <= b.North
}

// Terrain is outdoor ground. Blocks stand only on ground that is level, at height 0.
type Terrain struct {
	Ground Plane
	Blocks []Block
}

// Platforms has three steps straight ahead of the origin, which lead up to a terrace with
// ledges on its other sides. To the right is a platform that only a jump reaches.
var Platforms = Terrain{Blocks: []Block{
	{Name: "step", West: -3, South: 6, East: 3, North: 8, Height: 0.5},
	{Name: "step", West: -3, South: 8, East: 3, North: 10, Height: 1},
	{Name: "step", West: -3, South: 10, East: 3, North: 12, Height: 1.5},
	{Name: "terrace", West: -3, South: 12, East: 3, North: 20, Height: 2},
	{Name: "platform", West: 7, South: 4, East: 15, North: 12, Height: 2},
}}

// Floor is the height of the surface at a point.
func (t *Terrain) Floor(x, y float64) float64 {
	height := t.Ground.Height(x, y)
	for i := range t.Blocks {
		block := &t.Blocks[i]
		if block.covers(x, y) {
			height = max(height, block.Height)
		}
	}
	return height
}

const (
	elasticity = 0.05   // the share of its speed that a bounce gives back
	stepUp     = 0.6    // metres that a walker can climb
	stepDown   = 1.5    // metres that a walker can descend without falling
	epsilon    = 0.0002 // what retail treats as zero
	leastSlide = 0.0141 // metres along a wall in one step; retail compares the square with epsilon
)

// The indexes of a vector.
const (
	axisX = iota
	axisY
	axisZ
)

// Collision is what a step ran into.
type Collision struct {
	Supported bool    // the step ended on a floor
	Stopped   bool    // a wall took the velocity of a grounded body
	Wall      bool    // a wall took away some of the step
	Ledge     bool    // edge-slide did
	Climbed   bool    // a slope did
	struck    [3]bool // by axis: it hit a surface that it can bounce off
}

// meet records that a wall, or else a ledge, blocked the step along an axis.
func (c *Collision) meet(axis int, isWall bool) {
	c.struck[axis] = true
	if isWall {
		c.Wall = true
	} else {
		c.Ledge = true
	}
}

// Resolve is the second half of a step: it keeps the body out of the terrain. The caller
// updates the ground flags, which may set a new velocity, and then calls Bounce.
func (b *Body) Resolve() Collision {
	if b.IsUnmoved() {
		return Collision{Supported: b.Grounded()}
	}
	if !b.Terrain.Ground.isLevel() {
		return b.resolveOnSlope()
	}
	walking := b.Grounded() && b.Velocity[axisZ] <= epsilon

	// One axis at a time, so that the body slides along what stops it.
	var hit Collision
	if b.blocked(b.X, b.fromY, walking) {
		hit.meet(axisX, !walking || b.isWall(b.X, b.fromY))
		b.X = b.fromX
	}
	if b.blocked(b.X, b.Y, walking) {
		hit.meet(axisY, !walking || b.isWall(b.X, b.Y))
		b.Y = b.fromY
	}

	if walking && hit.Wall {
		slide := exact.Hypot(b.X-b.fromX, b.Y-b.fromY, 0)
		if slide < leastSlide {
			return b.stopAtWall()
		}
	}

	floor := b.Terrain.Floor(b.X, b.Y)
	if walking && floor >= b.fromZ-stepDown {
		b.Z = floor
		return Collision{Supported: true, Wall: hit.Wall, Ledge: hit.Ledge} // a walker does not bounce off walls
	}

	landed := b.Z <= floor && b.Z <= b.fromZ
	if landed {
		b.Z = floor
		hit.Supported = true
		hit.struck[axisZ] = floor == b.Terrain.Ground.Base // only outdoor ground reports a normal, so nothing bounces on a block
	}
	return hit
}

// stopAtWall undoes a step that has too little left to slide, as slide_sphere does,
// and clears the velocity, as validate_transition then does.
func (b *Body) stopAtWall() Collision {
	wasMoving := b.Velocity != mgl32.Vec3{}
	b.Place(b.fromX, b.fromY)
	b.Velocity = mgl32.Vec3{}
	return Collision{Supported: true, Stopped: wasMoving, Wall: true}
}

// isWall reports whether the floor at a point is too high to step onto.
func (b *Body) isWall(x, y float64) bool {
	return b.Terrain.Floor(x, y) > b.fromZ+stepUp
}

// blocked reports whether a wall or a ledge keeps the body from a point.
func (b *Body) blocked(x, y float64, walking bool) bool {
	floor := b.Terrain.Floor(x, y)
	if !walking {
		return floor > max(b.fromZ, b.Z)
	}
	ledge := floor < b.fromZ-stepDown
	return b.isWall(x, y) || (ledge && b.EdgeSlide)
}

// Bounce turns back a twentieth of the speed at which each surface was struck.
func (b *Body) Bounce(hit Collision) (bounced bool) {
	if hit.struck[axisZ] && !b.Terrain.Ground.isLevel() {
		return b.bounceOffSlope()
	}
	for axis, struck := range hit.struck {
		if !struck {
			continue
		}
		if axis == axisZ && b.Velocity[axisZ] >= 0 {
			continue // it is not moving into the floor
		}
		b.Velocity[axis] = float32(b.Velocity[axis] * -elasticity)
		bounced = true
	}
	return bounced
}
