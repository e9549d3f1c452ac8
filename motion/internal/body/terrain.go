package body

// Block is a raised floor with upright walls. Lengths are metres.
type Block struct {
	Name                     string
	West, South, East, North float64
	Height                   float64
}

func (b *Block) covers(x, y float64) bool {
	return x >= b.West && x <= b.East && y >= b.South && y <= b.North
}

// Terrain is level outdoor ground at height 0, with blocks standing on it.
type Terrain []Block

// Platforms has three steps straight ahead of the origin, which lead up to a terrace with
// ledges on its other sides. To the right is a platform that only a jump reaches.
var Platforms = Terrain{
	{Name: "step", West: -3, South: 6, East: 3, North: 8, Height: 0.5},
	{Name: "step", West: -3, South: 8, East: 3, North: 10, Height: 1},
	{Name: "step", West: -3, South: 10, East: 3, North: 12, Height: 1.5},
	{Name: "terrace", West: -3, South: 12, East: 3, North: 20, Height: 2},
	{Name: "platform", West: 7, South: 4, East: 15, North: 12, Height: 2},
}

// Floor is the height of the surface at a point.
func (t Terrain) Floor(x, y float64) (height float64) {
	for i := range t {
		block := &t[i]
		if block.covers(x, y) {
			height = max(height, block.Height)
		}
	}
	return height
}
