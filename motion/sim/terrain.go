package sim

import "github.com/acmotion/motionlab/motion/internal/body"

// Gravity is the downward acceleration, in m/s².
const Gravity = body.Gravity

// Block is a raised floor with upright walls. Lengths are in metres.
type Block struct {
	Name                     string
	West, South, East, North float64
	Height                   float64
}

// Terrain lists the blocks that stand on the level ground. Flat terrain has none.
func (w *World) Terrain() []Block {
	var blocks []Block
	for _, block := range w.mover.body.Terrain {
		blocks = append(blocks, Block(block))
	}
	return blocks
}

// Floor is the height of the surface at a point, in metres.
func (w *World) Floor(east, north float64) float64 {
	return w.mover.body.Terrain.Floor(east, north)
}
