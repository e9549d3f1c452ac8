package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/internal/body"
	"github.com/acmotion/motionlab/motion/wire"
)

// plainCopy is ACE's copy of a player whom it does not simulate. It gets no
// keys, and stands at the last accepted position unless a jump carries it off.
type plainCopy struct {
	body body.Body
}

// snap puts the copy at a position.
func (c *plainCopy) snap(p wire.Position) {
	x, y, z := p.Stage()
	supported := c.body.Snap(x, y, z, p.Heading())
	c.setGrounded(supported)
}

// jump launches the copy at a velocity in its own frame.
func (c *plainCopy) jump(velocity mgl32.Vec3) {
	c.setGrounded(false)
	c.body.SetLocalVelocity(velocity)
}

// step moves the copy for one tick, if it has a velocity.
func (c *plainCopy) step() {
	if c.body.Velocity == (mgl32.Vec3{}) {
		return
	}
	c.body.Move(0, 0, 0)
	hit := c.body.Resolve()
	c.setGrounded(hit.Supported)
	c.body.Bounce(hit)
}

func (c *plainCopy) setGrounded(grounded bool) {
	c.body.Contact = grounded
	c.body.OnWalkable = grounded
}
