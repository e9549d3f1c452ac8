package server

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/internal/body"
	"github.com/acmotion/motionlab/motion/wire"
)

// PlainCopy is ACE's copy of a player whom it does not simulate. It gets no
// keys, and stands at the last accepted position unless a jump carries it off.
type PlainCopy struct {
	Body body.Body
}

// Snap puts the copy at a position.
func (c *PlainCopy) Snap(p wire.Position) {
	x, y, z := p.Stage()
	supported := c.Body.Snap(x, y, z, p.Heading())
	c.setGrounded(supported)
}

// Jump launches the copy at a velocity in its own frame.
func (c *PlainCopy) Jump(velocity mgl32.Vec3) {
	c.setGrounded(false)
	c.Body.SetLocalVelocity(velocity)
}

// Step moves the copy for one tick, if it has a velocity.
func (c *PlainCopy) Step() {
	if c.Body.Velocity == (mgl32.Vec3{}) {
		return
	}
	c.Body.Move(0, 0, 0)
	hit := c.Body.Resolve()
	c.setGrounded(hit.Supported)
	c.Body.Bounce(hit)
}

func (c *PlainCopy) setGrounded(grounded bool) {
	c.Body.Contact = grounded
	c.Body.OnWalkable = grounded
}
