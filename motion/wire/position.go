package wire

import (
	"math"

	"github.com/acmotion/motionlab/motion/exact"
)

const (
	blockSize = 192 // metres; the world is 256 landblocks each way
	cellSize  = 24

	// The stage's origin is (12, 12) in cell 0xA9B40001.
	stageX = 0xA9*blockSize + 12
	stageY = 0xB4*blockSize + 12
)

// Position is a cell, a point within its landblock, and an orientation.
type Position struct {
	Cell       uint32
	X, Y, Z    float32
	Quaternion [4]float32 // w, x, y, z
}

// CellAt is the outdoor cell that holds a point of the stage.
func CellAt(x, y float64) uint32 {
	blockX, cellX := locate(x + stageX)
	blockY, cellY := locate(y + stageY)
	return blockX<<24 | blockY<<16 | cellX*8 + cellY + 1
}

// locate clamps, so beyond the world's edge the last cell stretches on.
func locate(metres float64) (block, cell uint32) {
	cells := uint32(min(max(metres*(1.0/cellSize), 0), 256*8-1))
	return cells / 8, cells % 8
}

// PositionAt turns a point of the stage, and a heading in radians, into a Position.
func PositionAt(x, y, z, heading float64) Position {
	p := Position{Cell: CellAt(x, y), Z: float32(z)}
	cornerX, cornerY := p.corner()
	p.X, p.Y = float32(x-cornerX), float32(y-cornerY)
	sin, cos := exact.SinCos(float64(heading / 2))
	p.Quaternion = [4]float32{float32(cos), 0, 0, float32(0 - sin)}
	return p
}

// corner is where the position's landblock starts, on the stage.
func (p *Position) corner() (x, y float64) {
	return float64(int(p.Cell>>24)*blockSize - stageX), float64(int(p.Cell>>16&0xFF)*blockSize - stageY)
}

// Stage is the position on the stage.
func (p *Position) Stage() (x, y, z float64) {
	x, y = p.corner()
	return x + float64(p.X), y + float64(p.Y), float64(p.Z)
}

// Heading is in radians clockwise from north, for an upright body.
func (p *Position) Heading() float64 {
	return exact.WrapAngle(float64(-2 * exact.Atan2(float64(p.Quaternion[3]), float64(p.Quaternion[0]))))
}

// Finite reports whether every number in the position is one.
func (p *Position) Finite() bool {
	sum := float64(p.X) + float64(p.Y) + float64(p.Z) + float64(p.Quaternion[0]) + float64(p.Quaternion[3])
	return !math.IsNaN(sum) && !math.IsInf(sum, 0)
}
