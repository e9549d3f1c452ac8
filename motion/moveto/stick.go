package moveto

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
)

const (
	stickTime       = time.Second
	stickQuantum    = 0.5  // seconds; see watch.quantum
	stickGap        = 0.3  // metres that a stick leaves between the two cylinders
	stickPace       = 5    // times the body's top speed
	fallbackPace    = 15   // m/s, for a body that has no top speed
	leastTracedPull = 0.01 // metres in a step; a stick that only holds the body leaves no call
)

// stick is retail's StickyManager.
type stick struct {
	target   ID
	radius   float32
	deadline time.Duration
}

// Offset is the movement of one step, in the body's frame.
type Offset struct {
	Right, Forward float32 // metres
	Turn           float32 // degrees clockwise, from 0 to 360
}

// StuckTo returns the target of the stick, or 0, and the time that the stick has left.
func (m *Manager) StuckTo() (target ID, left time.Duration) {
	if m.stick.target == 0 {
		return 0, 0
	}
	return m.stick.target, max(m.stick.deadline-m.host.Now(), 0)
}

// StickToObject is stick_to_object (0x005127e0). It does nothing if the object is not known.
func (m *Manager) StickToObject(id ID) {
	m.trace.Enter("stick_to_object")
	target, known := m.host.Find(id)
	if !m.trace.Fails("the target is known", !known) {
		m.stickTo(id, target.Radius)
	}
	m.trace.Leave()
}

// stickTo is StickTo (0x00555710).
func (m *Manager) stickTo(id ID, radius float32) {
	m.trace.Enter("StickTo")
	m.Unstick()
	m.stick = stick{target: id, radius: radius, deadline: m.host.Now() + stickTime}
	m.trace.Note("stick", "for up to a second, it moves the body in place of the animation")
	m.setTarget(id, stickQuantum)
	m.trace.Leave()
}

// Unstick is UnStick (0x00555400), which unstick_from_object calls. Keys and cancel_moveto never do.
func (m *Manager) Unstick() {
	if m.stick.target == 0 {
		return
	}
	m.trace.Enter("UnStick")
	m.stick = stick{}
	m.clearTarget()
	m.CancelMoveTo(motion.Cancelled)
	m.trace.Leave()
}

// UseStickTime is StickyManager's UseTime (0x00555610). It reports whether the stick has just run out.
func (m *Manager) UseStickTime() (ranOut bool) {
	if m.stick.target == 0 || m.host.Now() <= m.stick.deadline {
		return false
	}
	m.trace.Enter("StickyManager::UseTime")
	m.trace.Note("stick", "its second is over")
	m.Unstick()
	m.trace.Leave()
	return true
}

// AdjustOffset is adjust_offset (0x00555430). While the body is stuck, it returns what replaces the whole
// movement of a step, in the air too. It goes by where the target is, not by its reports.
func (m *Manager) AdjustOffset(seconds float32) (offset Offset, stuck bool) {
	if m.stick.target == 0 {
		return Offset{}, false
	}
	target, known := m.host.Find(m.stick.target)
	if !known {
		return Offset{}, false
	}
	body := m.host.Body()

	pace := float32(fallbackPace)
	topSpeed := m.interp.MaxSpeed()
	if topSpeed >= epsilon {
		pace = stickPace * topSpeed
	}
	reach := float32(pace * seconds)
	pull := distanceBetween(body.Position, target.Position) - (body.Radius + m.stick.radius) - stickGap
	if mgl32.Abs(pull) > reach {
		pull = reach // retail loses the sign, so a body that overlaps deeply is pulled further in
	}

	east := float64(target.Position[0] - body.Position[0])
	north := float64(target.Position[1] - body.Position[1])
	right, forward := exact.Clockwise(east, north, float64(float64(body.Heading)*(-math.Pi/180)))
	apart := exact.Hypot(east, north, 0)
	if apart >= epsilon {
		offset.Right = float32(right / apart * float64(pull))
		offset.Forward = float32(forward / apart * float64(pull))
	}
	offset.Turn = angleBetween(body.Heading, Bearing(body.Position, target.Position))

	if mgl32.Abs(pull) > leastTracedPull {
		m.trace.Enter("adjust_offset")
		m.noteFigure("stick", "the step becomes %v m along the bearing", pull)
		m.trace.Leave()
	}
	return offset, true
}
