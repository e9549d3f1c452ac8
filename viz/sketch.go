package viz

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// sketch is a few lines that go with a figure, in pixels to the right and ahead.
type sketch []mark

// mark is one line of a sketch.
type mark struct {
	width  float64
	points []mgl32.Vec2
}

func through(width float64, points ...mgl32.Vec2) mark {
	return mark{width: width, points: points}
}

// arc is part of a circle. Its angles are in degrees clockwise from ahead.
func arc(width float64, centre mgl32.Vec2, radius, from, to float64) mark {
	const degreesPerSegment = 15
	segments := math.Ceil((to - from) / degreesPerSegment)
	m := mark{width: width}
	for i := 0.0; i <= segments; i++ {
		sin, cos := math.Sincos((from + (to-from)*i/segments) * math.Pi / 180)
		m.points = append(m.points, centre.Add(at(float32(radius*sin), float32(radius*cos))))
	}
	return m
}

func ring(width float64, centre mgl32.Vec2, radius float64) mark {
	return arc(width, centre, radius, 0, 360)
}

func at(right, ahead float32) mgl32.Vec2 {
	return mgl32.Vec2{right, ahead}
}

// What a hand can hold. The hand is at the origin.
var (
	fist       = sketch{ring(4, at(0, 1), 3)}
	wand       = sketch{through(2, at(0, 0), at(0, 9)), ring(1.5, at(0, 12.5), 3.5)}
	blade      = sketch{through(2.5, at(0, 0), at(0, 21)), through(2, at(-4.5, 5), at(4.5, 5))}
	greatBlade = sketch{through(4, at(0, -4), at(0, 28)), through(2.5, at(-7.5, 6), at(7.5, 6))}
	shield     = sketch{arc(4, at(0, -9), 16, -55, 55)}
	bow        = sketch{arc(2.5, at(0, -15), 19, -60, 60), through(1, at(-16.5, -5.5), at(16.5, -5.5))}
	crossbow   = sketch{through(3.5, at(0, -4), at(0, 21)), through(2.5, at(-11, 10), at(0, 16), at(11, 10))}
	javelin    = sketch{through(1.5, at(0, -16), at(0, 24)), through(2, at(-3.5, 18), at(0, 25), at(3.5, 18))}
)

// Cues say what kind of motion is playing, which limbs alone cannot at this size. The figure is at the origin.
var (
	slashCue  = sketch{arc(2, at(0, 0), 42, -55, 55)}
	thrustCue = sketch{through(1.5, at(-9, 28), at(-7, 44)), through(1.5, at(9, 28), at(7, 44))}
	punchCue  = sketch{through(1.5, at(-10, 32), at(-8, 40), at(-3, 36), at(0, 44), at(3, 36), at(8, 40), at(10, 32))}
	aimCue    = sketch{
		ring(1.2, at(0, 41), 4), through(1.2, at(-8, 41), at(8, 41)), through(1.2, at(0, 33), at(0, 48)),
	}
	windUpCue = sketch{ring(1.5, at(0, 0), 27), ring(1, at(0, 0), 32)}
	castCue   = sketch{
		arc(1.5, at(0, 20), 14, -45, 45), arc(1.5, at(0, 20), 19, -45, 45), arc(1.5, at(0, 20), 24, -45, 45),
	}
	emoteCue = sketch{
		through(1.5, at(-7, 24), at(-11, 31)), through(1.5, at(0, 26), at(0, 34)), through(1.5, at(7, 24), at(11, 31)),
	}
	heldCue = sketch{
		through(1.5, at(-22, -14), at(-27, -14), at(-27, 18), at(-22, 18)),
		through(1.5, at(22, -14), at(27, -14), at(27, 18), at(22, 18)),
	}
	otherCue = sketch{ring(2, at(-7, 30), 1), ring(2, at(0, 30), 1), ring(2, at(7, 30), 1)}
)
