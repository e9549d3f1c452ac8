package stage

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// clickSlack is how many pixels a pointer may move in a click.
const clickSlack = 4

// targetDrag is a target that the pointer has hold of.
type targetDrag struct {
	name    string
	grabbed mgl32.Vec2 // in pixels
	grip    mgl32.Vec2 // metres from the pointer to the target's middle
	place   mgl32.Vec2 // where it would be dropped
	moved   bool       // far enough to be no click
}

// ground is the point in metres under a pixel of the stage, as that was last drawn.
func (s *Stage) ground(x, y float64) mgl32.Vec2 {
	place, _ := s.drawn.Ground(s.width, s.height, x, y)
	return place
}

// TargetAt names the nearest target that is under a pixel, or is empty.
func (s *Stage) TargetAt(x, y float64) string {
	name, _ := s.targetAt(x, y)
	return name
}

func (s *Stage) targetAt(x, y float64) (name string, place mgl32.Vec2) {
	const leastReach = 14 // pixels
	pointer, zoom := s.drawn.Ground(s.width, s.height, x, y)
	nearest := float32(math.Inf(1))
	for _, target := range s.deck.World().Frame().Targets {
		distance := target.Position.Vec2().Sub(pointer).Len()
		if distance < nearest && distance <= max(target.Radius, float32(leastReach/zoom)) {
			nearest = distance
			name, place = target.Name, target.Position.Vec2()
		}
	}
	return name, place
}

// Grab chooses the target under a pixel, and reports whether there is one.
func (s *Stage) Grab(x, y float64) bool {
	name, place := s.targetAt(x, y)
	if name == "" {
		return false
	}
	s.targets.Choose(name)
	s.drag = &targetDrag{name: name, grabbed: mgl32.Vec2{float32(x), float32(y)}, grip: place.Sub(s.ground(x, y))}
	return true
}

// Dragging reports whether the pointer has hold of a target.
func (s *Stage) Dragging() bool { return s.drag != nil }

// Drag shows the target under the pointer. The run changes only when it is dropped.
func (s *Stage) Drag(x, y float64) {
	if s.drag == nil {
		return
	}
	pixels := s.drag.grabbed.Sub(mgl32.Vec2{float32(x), float32(y)}).Len()
	s.drag.moved = s.drag.moved || pixels > clickSlack
	s.drag.place = s.ground(x, y).Add(s.drag.grip)
}

// Drop lets go.
func (s *Stage) Drop() {
	drag := s.drag
	s.drag = nil
	s.turn = nil
	if drag != nil && drag.moved {
		s.targets.Move(drag.name, drag.place)
	}
}

// AddTargetAt places another target under a pixel. The first is placed by a button, so that a stray click makes none.
func (s *Stage) AddTargetAt(x, y float64) {
	if s.targets.Chosen() != "" && s.TargetAt(x, y) == "" {
		s.targets.Add(s.ground(x, y))
	}
}

// showDrag puts the dragged target where it would be dropped.
func (s *Stage) showDrag() {
	if s.drag == nil || !s.drag.moved {
		return
	}
	for i := range s.scene.Targets {
		if target := &s.scene.Targets[i]; target.Name == s.drag.name {
			target.Position = s.drag.place.Vec3(target.Position[2])
		}
	}
}
