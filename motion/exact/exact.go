// Package exact has the arithmetic that must give the same bits everywhere.
//
// On some processors Go fuses a multiplication and an addition into one step, inside package math and mathgl
// too. That skips a rounding, so a link would play differently from one machine to the next. A conversion
// around the product forces the rounding, so every product here has one.
package exact

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Scale returns v × k.
func Scale(v mgl32.Vec3, k float32) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0] * k), float32(v[1] * k), float32(v[2] * k)}
}

// Hypot is the length of (x, y, z).
func Hypot(x, y, z float64) float64 {
	return math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
}

// Length is the length of v.
func Length(v mgl32.Vec3) float64 {
	return Hypot(float64(v[0]), float64(v[1]), float64(v[2]))
}

// Clockwise turns (x, y) clockwise. With a heading as the angle, that takes a
// vector from the body's frame to the world's.
func Clockwise(x, y, radians float64) (float64, float64) {
	if radians == 0 || (x == 0 && y == 0) {
		return x, y
	}
	sin, cos := SinCos(radians)
	return float64(x*cos) + float64(y*sin), float64(y*cos) - float64(x*sin)
}

// Taylor coefficients in x², highest first; good to 1e-13 within ±π/4.
var (
	sineSeries = []float64{
		1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1,
	}
	cosineSeries = []float64{
		-1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800, 1.0 / 40320, -1.0 / 720, 1.0 / 24, -0.5, 1,
	}
)

// SinCos returns the sine and cosine of an angle of at most a few thousand turns.
func SinCos(radians float64) (sin, cos float64) {
	// Split the angle into whole quarter turns and a rest, x, that is small enough for the series.
	quarters := math.Floor(float64(radians*(2/math.Pi)) + 0.5)
	x := radians - float64(quarters*(math.Pi/2))
	sin = float64(x * series(sineSeries, x))
	cos = series(cosineSeries, x)

	switch int64(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// series evaluates a polynomial in x².
func series(coefficients []float64, x float64) float64 {
	sum := 0.0
	square := float64(x * x)
	for _, c := range coefficients {
		sum = float64(sum*square) + c
	}
	return sum
}

// Atan2 returns the angle of (x, y) from the x axis, give or take a whole turn.
func Atan2(y, x float64) float64 {
	length := Hypot(x, y, 0)
	if length == 0 {
		return 0
	}

	// Start from the nearest axis.
	angle := 0.0
	switch {
	case math.Abs(y) > math.Abs(x):
		angle = math.Copysign(math.Pi/2, y)
	case x < 0:
		angle = math.Pi
	}

	// Each round adds the sine of the error, which is nearly the error itself. Four reach full precision.
	for range 4 {
		sin, cos := SinCos(angle)
		angle += (float64(y*cos) - float64(x*sin)) / length
	}
	return angle
}

// WrapAngle brings an angle into [0, 2π).
func WrapAngle(radians float64) float64 {
	const turn = 2 * math.Pi
	if radians >= 0 && radians < turn {
		return radians
	}
	return radians - float64(turn*math.Floor(radians/turn))
}
