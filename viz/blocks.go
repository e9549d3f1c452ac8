package viz

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/sim"
)

func (s stage) blockBox(b *sim.Block) box {
	left, top := s.pixel(float32(b.West), float32(b.North))
	right, bottom := s.pixel(float32(b.East), float32(b.South))
	return box{left: left, top: top, right: right, bottom: bottom}
}

func (s stage) blocks() {
	for i := range s.Terrain {
		b := s.blockBox(&s.Terrain[i])
		shade := fill(Muted).faded(0.07 + 0.08*s.Terrain[i].Height) // higher is darker
		s.rect(shade, b.left, b.top, b.width(), b.bottom-b.top, 2)
		s.rect(stroke(Muted, 1).faded(0.6), b.left, b.top, b.width(), b.bottom-b.top, 2)
	}
}

// blockTags names each block within its outline, and points to those that are out of sight.
func (s stage) blockTags() {
	for i := range s.Terrain {
		b := &s.Terrain[i]
		name := b.Name + " · " + brief(float32(b.Height)) + " m"
		l := label{id: labelID{kind: "block", of: name}, text: name, ink: Muted, font: small}

		shown := s.blockBox(b).clipped(s.labelling.bounds)
		inside := l
		inside.x, inside.y, inside.gap, inside.direction = shown.left, shown.top, 8, toSouthEast
		inside.area = shown
		if shown.width() > 0 && shown.bottom > shown.top && s.place(inside) {
			continue
		}

		nearest, metres := s.nearestPoint(b)
		l.x, l.y = s.pixel(nearest[0], nearest[1])
		l.text = b.Name
		if !s.inSight(l.x, l.y) && s.isNearestOfItsName(i) {
			s.pointTo(l, metres)
		}
	}
}

// nearestPoint is the part of a block that is nearest to the mover, and how far that is over the ground.
func (s stage) nearestPoint(b *sim.Block) (point mgl32.Vec2, metres float32) {
	mover := s.Mover.Position.Vec2()
	point[0] = mgl32.Clamp(mover[0], float32(b.West), float32(b.East))
	point[1] = mgl32.Clamp(mover[1], float32(b.South), float32(b.North))
	return point, point.Sub(mover).Len()
}

// isNearestOfItsName lets a flight of steps have one pointer.
func (s stage) isNearestOfItsName(block int) bool {
	nearest, least := block, float32(math.Inf(1))
	for i := range s.Terrain {
		_, metres := s.nearestPoint(&s.Terrain[i])
		if s.Terrain[i].Name == s.Terrain[block].Name && metres < least {
			nearest, least = i, metres
		}
	}
	return nearest == block
}
