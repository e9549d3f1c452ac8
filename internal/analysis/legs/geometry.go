package legs

import (
	"math"

	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/sim"
)

const (
	radiansPerDegree = math.Pi / 180
	ticksPerSecond   = float64(sim.Second)
)

// vector is a level movement, in metres east and north.
type vector struct{ x, y float64 }

func (v vector) plus(w vector) vector   { return vector{v.x + w.x, v.y + w.y} }
func (v vector) minus(w vector) vector  { return vector{v.x - w.x, v.y - w.y} }
func (v vector) times(k float64) vector { return vector{v.x * k, v.y * k} }
func (v vector) dot(w vector) float64   { return v.x*w.x + v.y*w.y }
func (v vector) length() float64        { return math.Sqrt(v.dot(v)) }

// bearing is in degrees clockwise from north.
func (v vector) bearing() float64 { return exact.Atan2(v.x, v.y) / radiansPerDegree }

func (v vector) clockwise(degrees float64) vector {
	x, y := exact.Clockwise(v.x, v.y, degrees*radiansPerDegree)
	return vector{x, y}
}

// nearestOn is the point of the line from a to b that is nearest to v.
func (v vector) nearestOn(a, b vector) vector {
	line := b.minus(a)
	if line.dot(line) == 0 {
		return a
	}
	share := v.minus(a).dot(line) / line.dot(line)
	return a.plus(line.times(clamp(share, 0, 1)))
}

func (p Pose) place() vector { return vector{p.X, p.Y} }

func clamp(x, least, most float64) float64 { return min(max(x, least), most) }

// ShortWay brings an angle within ±180°.
func ShortWay(degrees float64) float64 { return degrees - 360*math.Round(degrees/360) }

// compass brings an angle within 0 to 360°.
func compass(degrees float64) float64 { return degrees - 360*math.Floor(degrees/360) }

func isKnown(x float64) bool { return !math.IsNaN(x) }

// knownOr is x, or else a stand-in if x is not known.
func knownOr(x, standIn float64) float64 {
	if isKnown(x) {
		return x
	}
	return standIn
}
