package viz

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/exact"
)

// filmSubject is all that a film must keep in view. The camera stands still, so that the path and the gap to a
// ghost can be read, and so that the ground is the same in every frame.
type filmSubject []filmPoint

// filmPoint is a place on the stage, and a step from it whose length does not change with the zoom.
type filmPoint struct {
	metres, pixels mgl32.Vec2 // east and north
}

// include adds a scene's figures, its targets and the tips of its arrows.
func (s *filmSubject) include(scene *Scene) {
	mover := scene.Mover.Position.Vec2()
	*s = append(*s, filmPoint{metres: mover})
	for _, other := range scene.Others {
		*s = append(*s, filmPoint{metres: other.Position.Vec2()})
	}
	for _, target := range scene.Targets {
		*s = append(*s, filmPoint{metres: target.Position.Vec2()})
	}

	frame := scene.Mover.Frame
	heading := radians(scene.Mover.Heading)
	reach := float32(capRadius(filmStageWidth, filmStageHeight))
	for _, v := range []mgl32.Vec3{frame.GroundVelocity, frame.StateVelocity} {
		if speed := v.Vec2().Len(); speed > noticeable {
			east, north := exact.Clockwise(float64(v[0]/speed), float64(v[1]/speed), heading)
			*s = append(*s, filmPoint{metres: mover, pixels: mgl32.Vec2{float32(east), float32(north)}.Mul(reach)})
		}
	}
}

// aim zooms out until everything fits, with room for labels.
func (s filmSubject) aim() (camera mgl32.Vec2, zoom float64) {
	const (
		width     = filmStageWidth - 200
		height    = filmStageHeight - 110
		step      = 0.95
		mostSteps = 400 // enough for the furthest teleport
	)
	zoom = 1.5 * DefaultZoom
	for range mostSteps {
		all := s.boundsAt(zoom)
		camera = all.low.Add(all.high).Mul(0.5)
		size := all.high.Sub(all.low).Mul(float32(zoom))
		if size[0] <= width && size[1] <= height {
			break
		}
		zoom *= step
	}
	return camera, zoom
}

// boundsAt is the part of the stage that the subject covers at a zoom.
func (s filmSubject) boundsAt(zoom float64) bounds {
	var all bounds
	for i, point := range s {
		place := point.metres.Add(point.pixels.Mul(float32(1 / zoom)))
		if i == 0 {
			all = bounds{low: place, high: place}
		}
		all.include(place.Elem())
	}
	return all
}
