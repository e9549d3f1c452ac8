package motion

import "github.com/go-gl/mathgl/mgl32"

// Status is what the interpreter needs to know about its physics object.
type Status uint8

// The bits of a Status.
const (
	Contact     Status = 1 << iota // touching a surface
	OnWalkable                     // touching one that can be walked on
	Gravity                        // subject to gravity
	InCell                         // placed in the world
	SelfDriven                     // movement_is_autonomous: this client moves it, not the server
	Constrained                    // IsFullyConstrained

	Grounded = Contact | OnWalkable
)

// Is reports whether all the given bits are set.
func (s Status) Is(bits Status) bool { return s&bits == bits }

// Physics is the interpreter's host: retail's CPhysicsObj with the animation
// layer behind it. Its methods may call back into the interpreter.
//
// The host owes one [Interpreter.MotionDone] for each successful Do or Stop,
// and for each StopCompletely and InitializeMotionTables, in that order.
type Physics interface {
	Status() Status
	// LocalVelocity is the physics velocity in the body's frame: x right, y forward, z up.
	LocalVelocity() mgl32.Vec3
	SetLocalVelocity(v mgl32.Vec3)
	// SetOnWalkable changes the flag. A real host answers with LeaveGround or HitGround at once.
	SetOnWalkable(on bool)

	// Do starts a motion's animation. Flags are those of the caller's parameters.
	Do(cmd Command, speed float32, flags Flags) Code
	// Stop ends a motion's animation.
	Stop(cmd Command, speed float32, flags Flags) Code
	// StopCompletely is StopCompletely_Internal: it ends every animation.
	StopCompletely()
	InitializeMotionTables()
	// RemoveLinkAnimations drops the transitions still to play, and reports every pending motion done.
	RemoveLinkAnimations()
	// CheckForCompletedMotions reports the motions at the head that have nothing to play.
	CheckForCompletedMotions()

	CancelMoveTo()
	Unstick()
}

// Weenie is the game object behind a physics object. IsCreature and IsThePlayer
// are asked once, when it is attached. In retail the other four inquiries fail
// for anyone but the local player.
type Weenie interface {
	IsCreature() bool
	IsThePlayer() bool
	RunRate() (rate float32, ok bool)
	// JumpVelocity is the upward launch speed in m/s for an extent of 0 to 1.
	JumpVelocity(extent float32) (speed float32, ok bool)
	CanJump(extent float32) bool
	JumpStaminaCost(extent float32) (cost int, ok bool)
}
