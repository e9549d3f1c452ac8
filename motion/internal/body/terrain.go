package body

// Block is a raised floor with upright walls. Lengths are metres.
type Block struct {
	Name                     string
	West, South, East, North float64
	Height                   float64
}

// Terrain is level outdoor ground at height 0, with blocks standing on it.
type Terrain []Block

// Platforms has three steps straight ahead of the origin, up to a terrace whose
// other edges are ledges, and to the right a platform that only a jump reaches.
var Platforms = Terrain{
	{"step", -3, 6, 3, 8, 0.5},
	{"step", -3, 8, 3, 10, 1},
	{"step", -3, 10, 3, 12, 1.5},
	{"terrace", -3, 12, 3, 20, 2},
	{"platform", 7, 4, 15, 12, 2},
}

// Floor is the height of the surface at a point.
func (t Terrain) Floor(x, y float64) (height float64) {
	for i := range t {
		if b := &t[i]; x >= b.West && x <= b.East && y >= b.South && y <= b.North {
			height = max(height, b.Height)
		}
	}
	return height
}
