package tape

import "github.com/acmotion/motionlab/motion/sim"

// Point is a place on the stage at a tick.
type Point struct {
	Tick sim.Tick
	X, Y float32 // metres east and north of the origin
	Gap  bool    // reached by a teleport, so no line leads to it
}

// Path is a trail, with a point only where it bends.
type Path []Point

// Add extends the path. It sets the point's Gap if no movement could lead there.
func (path *Path) Add(p Point) {
	points := *path
	if len(points) == 0 {
		p.Gap = false
		*path = Path{p}
		return
	}

	last := &points[len(points)-1]
	if p.X == last.X && p.Y == last.Y {
		return
	}

	p.Gap = p.Gap || isTeleport(*last, p)
	connected := len(points) > 1 && !p.Gap && !last.Gap
	if connected && isNeedless(points[len(points)-2], *last, p) {
		*last = p
		return
	}
	*path = append(*path, p)
}

// isTeleport reports whether no movement could lead from one point to the next.
func isTeleport(from, to Point) bool {
	const (
		maxStep  = 3 // metres in one tick, which no speed reaches
		maxTicks = 3 // any more between two points were spent standing still
	)
	ticks := min(to.Tick-from.Tick, maxTicks)
	distance := max(abs(to.X-from.X), abs(to.Y-from.Y))
	return ticks == 0 || distance > maxStep*float32(ticks)
}

// isNeedless reports whether the path hardly bends at its middle point, or has only just bent before it.
func isNeedless(before, middle, after Point) bool {
	const (
		leastBend   = 0.01 // radians
		leastLength = 0.15 // metres
	)
	inX, inY := middle.X-before.X, middle.Y-before.Y
	outX, outY := after.X-middle.X, after.Y-middle.Y

	// The conversions keep the compiler from fusing a product with a sum, so every processor draws the same trail.
	along := float32(inX*outX) + float32(inY*outY)
	across := float32(inX*outY) - float32(inY*outX)
	straight := abs(across) < leastBend*along
	short := float32(inX*inX)+float32(inY*inY) < leastLength*leastLength
	return straight || short
}

func abs(x float32) float32 {
	return max(x, -x)
}

// UpTo is the part of the path that has been covered by a tick.
func (path Path) UpTo(tick sim.Tick) Path {
	return UpTo(path, tick, func(p *Point) sim.Tick { return p.Tick })
}
