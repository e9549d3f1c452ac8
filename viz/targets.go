package viz

import (
	"math"

	"github.com/acmotion/motionlab/motion/sim"
)

// leastTargetRadius keeps a target that has no size large enough to see, in pixels.
const leastTargetRadius = 4

func (s stage) targetRadius(t *sim.TargetState) float64 {
	return max(float64(t.Radius)*s.Zoom, leastTargetRadius)
}

// targetPen is the outline of a target. One that has left the world is faint and broken.
func (s stage) targetPen(t *sim.TargetState) pen {
	outline := stroke(Muted, 1.5)
	if t.Name == s.Chosen {
		outline = stroke(Text, 2.5)
	}
	if t.Left {
		return outline.dashed(3).faded(0.45)
	}
	return outline
}

// target draws a disc of the target's true size, and its velocity to the scale of the mover's.
func (s stage) target(t *sim.TargetState) {
	x, y := s.pixel(t.Position[0], t.Position[1])
	radius := s.targetRadius(t)
	extent := box{left: x - radius, top: y - radius, right: x + radius, bottom: y + radius}
	if !extent.overlaps(box{right: s.Width, bottom: s.Height}) {
		return
	}

	outline := s.targetPen(t)
	s.circle(fill(Muted).faded(0.2*outline.alpha), x, y, radius)
	s.circle(outline, x, y, radius)
	s.circle(fill(outline.ink).faded(outline.alpha), x, y, 2)
	if t.Name == s.Chosen {
		s.corners(stroke(Text, 1.5).faded(outline.alpha), x, y, radius+4)
	}

	speed := speedOf(t)
	if speed > noticeable {
		const shortest = 14 // pixels beyond the disc, so that a slow target still shows its way
		length := min(speed*s.arrowScale(), capRadius(s.Width, s.Height))
		scale := max(length, radius+shortest) / speed
		s.arrow(stroke(Muted, 2), x, y, x+float64(t.Velocity[0])*scale, y-float64(t.Velocity[1])*scale)
	}
}

// speedOf is a target's speed over the ground, in m/s.
func speedOf(t *sim.TargetState) float64 {
	if t.Left {
		return 0
	}
	return float64(t.Velocity.Vec2().Len())
}

// corners draws the four corners of a square, as a viewfinder has.
func (p *Picture) corners(pen pen, x, y, halfSide float64) {
	arm := min(halfSide/2, 7)
	for _, across := range [...]float64{-1, 1} {
		for _, down := range [...]float64{-1, 1} {
			cornerX := x + across*halfSide
			cornerY := y + down*halfSide
			p.line(pen, cornerX-across*arm, cornerY, cornerX, cornerY, cornerX, cornerY-down*arm)
		}
	}
}

// targetTag names a target on the side away from its arrow or the mover, or at the edge if it is out of view.
func (s stage) targetTag(t *sim.TargetState) {
	ink, f := Muted, normal
	if t.Name == s.Chosen {
		ink, f = Text, bold
	}
	name := shorten(t.Name, 24)
	if t.Left {
		name += " · has left"
	}

	x, y := s.pixel(t.Position[0], t.Position[1])
	if !s.inView(x, y) {
		distance := t.Position.Sub(s.Mover.Position).Len()
		s.edgeTag(ink, f, x, y, name+" · "+Fixed(distance, 0)+" m away")
		return
	}

	speed := speedOf(t)
	if speed > noticeable {
		name += " · " + Fixed(speed, 1) + " m/s"
	}
	const furthest = 60 // pixels; the name of a very large target goes inside it
	offset := min(s.targetRadius(t), furthest) + 14
	isAbove := t.Position[1] >= s.Mover.Position[1]
	if speed > noticeable {
		isAbove = t.Velocity[1] < 0
	}
	if isAbove {
		offset = -offset
	}
	s.plate(ink, f, x, y+offset, name)
}

// edgeTag puts a pointer and a text at the edge of the stage, on the way to a pixel that is out of view.
func (s stage) edgeTag(ink Ink, f font, x, y float64, text string) {
	const pointerRoom = 20 // pixels
	awayX := x - s.Width/2
	awayY := y - s.Height/2
	const targetBar = 35 // the page's controls have one more row when there are targets
	halfHeight := max(s.Height/2-controlsHeight-targetBar, s.Height/4)
	share := min(s.Width/2/math.Abs(awayX), halfHeight/math.Abs(awayY))

	width := pointerRoom + f.width(text)
	room, ok := s.takeRoom(s.Width/2+awayX*share-width/2, s.Height/2+awayY*share, width)
	if !ok {
		return
	}
	middle := (room.top + room.bottom) / 2
	s.rect(fill(Paper).faded(0.85), room.left, room.top, width, room.bottom-room.top, 3)
	s.text(ink, f, alignLeft, room.left+pointerRoom, middle, text)

	const halfPointer = 7 // pixels
	direction := math.Atan2(awayX, -awayY)
	tailX, tailY := along(room.left+pointerRoom/2, middle, direction, -halfPointer)
	tipX, tipY := along(tailX, tailY, direction, 2*halfPointer)
	s.arrow(stroke(ink, 1.2), tailX, tailY, tipX, tipY)
}
