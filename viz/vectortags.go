package viz

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// vectorTags gives the arrows their figures. A speed is the whole one, as in the page's velocity panel.
func (s stage) vectorTags(a arrows) {
	const aside = 3 * math.Pi / 8 // for the labels of arrows that often share a tip with the ground's
	frame := s.Mover.Frame
	ground := frame.GroundVelocity

	if speed := ground.Len(); speed > noticeable {
		l := a.atTip(ground, "ground", Text, speed)
		l.text += " m/s"
		l.font = bold
		if frame.HeldBy != "" {
			l.text += ", if free"
			l.ink, l.font = Muted, normal
		}
		s.place(l)
	}
	s.physicsTag(a)
	if speed := frame.StateVelocity.Len(); speed > noticeable {
		l := a.atTip(frame.StateVelocity, "launch", Launch, speed)
		l.direction += aside
		s.place(l)
	}

	// A small stage has no room to say the ground speed twice.
	namesParts := isDiagonal(ground) || !s.isSmall()
	if namesParts && mgl32.Abs(ground[1]) > noticeable {
		l := a.atTip(mgl32.Vec3{0, ground[1], 0}, "forward", Forward, ground[1])
		l.direction -= aside
		s.place(l)
	}
	if namesParts && mgl32.Abs(ground[0]) > noticeable {
		s.place(a.atTip(mgl32.Vec3{ground[0], 0, 0}, "sidestep", Sidestep, ground[0]))
	}
	s.turnTag(a)
}

// atTip is a label just beyond the tip of an arrow.
func (a arrows) atTip(v mgl32.Vec3, name string, ink Ink, figure float32) label {
	l := label{id: labelID{kind: name}, text: name + " " + Fixed(figure, 2), ink: ink, font: normal, gap: 14}
	l.x, l.y = a.tip(v)
	l.direction = a.heading + math.Atan2(float64(v[0]), float64(v[1]))
	return l
}

// physicsTag also says how much of the speed is level, since that is all that the arrow can show.
func (s stage) physicsTag(a arrows) {
	velocity := s.Mover.Frame.PhysicsVelocity
	if velocity.Len() <= noticeable {
		return
	}
	level := a.levelPart(velocity)
	l := a.atTip(level, "physics", Launch, velocity.Len())
	l.font = bold
	l.text += " m/s"

	switch {
	case level.Len() <= noticeable:
		l.direction, l.gap = toEast, s.footprint(&s.Mover).radius
		if velocity[2] > 0 {
			l.text += " up"
		} else {
			l.text += " down"
		}
	case !s.Mover.Frame.Grounded:
		l.text += ", " + Fixed(level.Len(), 2) + " level"
	}
	s.place(l)
}

func (s stage) turnTag(a arrows) {
	frame := s.Mover.Frame
	if !isSpinning(frame) {
		return
	}
	sweep, head := turnSweep(float64(frame.TurnRate))
	l := label{id: labelID{kind: "turn"}, text: "turn " + Fixed(frame.TurnRate, 0) + "°/s", ink: Turn, font: normal}
	l.gap, l.direction = 10, a.heading+sweep+head
	l.x, l.y = along(a.x, a.y, l.direction, s.turnRadius())
	s.place(l)
}

// scaleTags names the cap's circle, and says so if the arrows are drawn longer than usual.
func (s stage) scaleTags(a arrows) {
	const gap = 6 // pixels from the circle
	frame := s.Mover.Frame
	gain := walkersGain(frame)
	isEnlarged := gain >= 1.05

	// An enlarged circle may reach the edge of the stage, or lie wholly beyond it.
	l := label{id: labelID{kind: "cap"}, text: "launch cap " + Fixed(frame.MaxSpeed, 2), ink: Muted, font: small}
	l.x, l.y, l.direction = a.x, a.y, toWest-math.Pi/8
	l.hugs, l.isInside = true, isEnlarged
	l.gap = float64(frame.MaxSpeed)*a.scale + gap
	if isEnlarged {
		l.gap -= 2 * gap
	}
	isCapNamed := s.place(l)

	if isEnlarged {
		note := label{id: labelID{kind: "gain"}, text: "walking: arrows ×" + Fixed(gain, 1), ink: Muted, font: small}
		if !isCapNamed {
			note.text += " · " + l.text
		}
		note.x, note.y, note.gap, note.direction = s.scaleBar().left, 20, 10, toWest
		if s.isSmall() { // there the mover's arrows reach the top edge
			note.x, note.y, note.gap, note.direction = s.Width-4, 32, 0, toSouthWest
		}
		note.area = s.labelling.bounds // it is about no one point, so it needs no line to one
		s.place(note)
	}
}
