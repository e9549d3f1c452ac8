package testclient

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/acmotion/motionlab/motion"
)

const (
	gravity   = 9.8
	hillWidth = 24 // metres from one fold of the ground to the next
)

// world is ground that folds along lines from east to west, and perhaps a square of walls around the origin.
type world struct {
	grades [8]float64 // northward, of each strip in turn; they add up to 0
	reach  float64    // metres from the origin to each wall
}

func newWorld(s *Session, random *rand.Rand) world {
	w := world{reach: math.Inf(1)}
	if s.HasWalls {
		w.reach = between(random, 6, 10) * s.RunRate
	}
	if s.HasHills {
		half := len(w.grades) / 2
		for i := range half {
			w.grades[i] = between(random, -0.6, 0.6)
			w.grades[i+half] = -w.grades[i]
		}
	}
	return w
}

func (w *world) groundAt(position mgl64.Vec3) (height, grade float64) {
	period := float64(len(w.grades) * hillWidth)
	north := position.Y() + hillWidth/2
	north -= period * math.Floor(north/period)
	for _, grade = range w.grades {
		height += grade * min(north, hillWidth)
		north -= hillWidth
		if north < 0 {
			break
		}
	}
	return height, grade
}

func (w *world) normalAt(position mgl64.Vec3) mgl64.Vec3 {
	_, grade := w.groundAt(position)
	return mgl64.Vec3{0, -grade, 1}.Normalize()
}

// body is the character in its world.
type body struct {
	interpreter
	world    world
	position mgl64.Vec3
	velocity mgl64.Vec3
	heading  float64 // radians, clockwise from north
}

func (b *body) jump(extent float64) {
	b.standingLongJump = false
	if b.isAirborne {
		return
	}
	skill := float64(b.session.JumpSkill)
	height := max(extent*(0.05+22.2*skill/(skill+1300)), 0.35)
	b.leaveGround(math.Sqrt(2 * gravity * height * b.session.movementFactor(JumpHeight)))
}

func (b *body) leaveGround(upward float64) {
	right, ahead := b.stateVelocity()
	east, north := rotate(right, ahead, b.heading)
	if launch := (mgl64.Vec3{east, north, upward}); launch.Len() > 0 {
		b.velocity = launch
	}
	b.setAirborne(true)
}

func (b *body) step(seconds float64) {
	from := b.position
	moved := b.movement(seconds)
	if !b.isAirborne {
		b.walk(moved)
	}
	b.heading += moved.turn

	normal := b.world.normalAt(from)
	isHeldDown := !b.isAirborne && b.velocity.Dot(normal) < 0.25
	isSlow := b.velocity.LenSqr() < 0.0627
	if isHeldDown {
		along := b.velocity.Sub(normal.Mul(b.velocity.Dot(normal)))
		b.velocity = along.Mul(math.Pow(0.05, seconds))
	}
	if isSlow {
		b.velocity = mgl64.Vec3{}
	}
	b.position = b.position.Add(b.velocity.Mul(seconds))
	if b.isAirborne {
		b.position[2] -= gravity * seconds * seconds / 2
		b.velocity[2] -= gravity * seconds
	}

	b.meetWalls(from)
	b.meetGround(isHeldDown)
}

// movement is what the animation asks for, as the client's quirks and faults change it.
func (b *body) movement(seconds float64) offset {
	s := b.session
	moved := b.animation.advance(seconds)
	if s.Rules.Has(motion.VelocityFromState) {
		right, ahead := b.stateVelocity()
		moved.right, moved.ahead = right*seconds, ahead*seconds
		if b.standingLongJump {
			moved.right, moved.ahead = 0, 0
		}
	}
	if s.Rules.Has(motion.TurnHalfPi) {
		moved.turn = 0
		if m := b.interpreted[turn]; m.command == turnRight {
			moved.turn = math.Pi / 2 * m.speed * seconds
		}
	}

	if moved.ahead < 0 {
		moved.ahead *= s.movementFactor(BackwardSpeed)
	} else if b.interpreted[forward].command == runForward {
		moved.ahead *= s.movementFactor(RunSpeed)
	}
	moved.ahead *= s.movementFactor(GroundSpeed)
	moved.right *= s.movementFactor(GroundSpeed) * s.movementFactor(StrafeSpeed)
	moved.turn *= s.movementFactor(TurnSpeed)
	return moved
}

// walk shortens a step uphill by the plane on which the step before ended.
func (b *body) walk(moved offset) {
	east, north := rotate(moved.right, moved.ahead, b.heading)
	if _, grade := b.world.groundAt(b.position); grade*north > 0 {
		north /= 1 + grade*grade
	}
	b.position = b.position.Add(mgl64.Vec3{east, north, 0})
}

func (b *body) meetWalls(from mgl64.Vec3) {
	const leastSlide = 0.0141 // metres
	for i := range 2 {
		if math.Abs(b.position[i]) <= b.world.reach {
			continue
		}
		b.position[i] = math.Copysign(b.world.reach, b.position[i])
		isBlocked := math.Abs(b.position[1-i]-from[1-i]) < leastSlide
		if b.isAirborne && b.velocity[i]*b.position[i] > 0 {
			b.velocity[i] *= -0.05
		} else if !b.isAirborne && isBlocked {
			b.velocity = mgl64.Vec3{}
		}
	}
}

func (b *body) meetGround(isHeldDown bool) {
	height, _ := b.world.groundAt(b.position)
	if !isHeldDown && b.position.Z() > height {
		if !b.isAirborne { // the bounce of a hard landing
			b.leaveGround(0)
		}
		return
	}
	b.position[2] = height
	if !b.isAirborne {
		return
	}
	b.setAirborne(false)
	normal := b.world.normalAt(b.position)
	b.velocity = b.velocity.Sub(normal.Mul(1.05 * min(b.velocity.Dot(normal), 0)))
	if b.session.Rules.Has(motion.VelocityFromState) {
		b.velocity = mgl64.Vec3{} // on the ground, the state alone moves such a client
	}
}
