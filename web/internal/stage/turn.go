package stage

import "math"

// turnDrag is a drag that turns the character.
type turnDrag struct {
	x     float64 // in pixels, as far as it has been passed on
	moved bool    // far enough to be no click
}

// BeginTurn starts a drag that turns the character. Drop ends it.
func (s *Stage) BeginTurn(x float64) { s.turn = &turnDrag{x: x} }

// Turning reports whether such a drag is under way.
func (s *Stage) Turning() bool { return s.turn != nil }

// Turn turns the character by as much as the pointer has moved sideways. A mere click leaves the run alone.
func (s *Stage) Turn(x float64) {
	const degreesPerPixel = 0.4
	if s.turn == nil {
		return
	}
	pixels := x - s.turn.x
	if pixels == 0 || !s.turn.moved && math.Abs(pixels) <= clickSlack {
		return
	}
	s.turn = &turnDrag{x: x, moved: true}
	s.deck.TurnByMouse(float32(pixels * degreesPerPixel))
}
