package moveto

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
)

// ID names an object. Zero is none.
type ID uint32

// Cylinder is the room that an object takes up: its model's size, not its collision sphere's.
type Cylinder struct {
	Position       mgl32.Vec3 // of its origin, at its feet: east, north and up
	Radius, Height float32
}

// Body is the object that moves.
type Body struct {
	Cylinder
	ID            ID
	Heading       float32 // from 0 up to 360
	Speed         float32 // m/s over its last step
	Contact       bool    // touching a surface
	Interpolating bool    // being drawn toward a position that the server sent
}

// Target is an object that the body can turn to, walk to or stick to.
type Target struct {
	Cylinder
	Velocity mgl32.Vec3 // m/s over its last step
}

// Host is retail's CPhysicsObj, and the world about it.
type Host interface {
	// Now is the time since any fixed moment.
	Now() time.Duration
	Body() Body
	// Find returns an object as it is at present, unless it is not in the world.
	Find(id ID) (target Target, known bool)
	SetHeading(degrees float32)
	// OrderEnded reports how an order ended. Retail's client tells no one; ACE tells the weenie.
	OrderEnded(code motion.Code)
}

// Interpreter is what a Manager needs of a [motion.Interpreter]. Its methods may call back into the Manager.
type Interpreter interface {
	AdjustMotion(cmd motion.Command, speed float32, key motion.HoldKey) (motion.Command, float32)
	DoInterpretedMotion(cmd motion.Command, p motion.Params) motion.Code
	StopInterpretedMotion(cmd motion.Command, p motion.Params) motion.Code
	PerformMovement(kind motion.MovementType, cmd motion.Command, p motion.Params) motion.Code
	MotionsPending() bool
	MaxSpeed() float32
}

var _ Interpreter = (*motion.Interpreter)(nil)
