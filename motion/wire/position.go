package wire

import (
	"math"

	"github.com/acmotion/motionlab/motion/exact"
)

// The world is a square of landblocks, and each landblock is a square of outdoor cells.
const (
	blocksAcross = 256
	cellsAcross  = 8
	cellSize     = 24                     // metres
	blockSize    = cellsAcross * cellSize // metres
)

// Where in the world the stage's origin is, in metres: at (12, 12) in cell 0xA9B40001.
const (
	stageX = 0xA9*blockSize + 12
	stageY = 0xB4*blockSize + 12
)

// Position is a cell, a point within its landblock, and an orientation.
type Position struct {
	Cell       uint32     // the landblock's column and row, a byte each, and then the cell's number in it
	X, Y, Z    float32    // metres east, north and up
	Quaternion [4]float32 // w, x, y, z
}

// CellAt is the outdoor cell that holds a point of the stage.
func CellAt(x, y float64) uint32 {
	blockX, cellX := locate(x + stageX)
	blockY, cellY := locate(y + stageY)
	cell := cellX*cellsAcross + cellY + 1
	return blockX<<24 | blockY<<16 | cell
}

// locate finds the landblock and cell along one axis. Beyond the world's edge, the last cell stretches on.
func locate(metres float64) (block, cell uint32) {
	const lastCell = blocksAcross*cellsAcross - 1
	cells := uint32(min(max(metres*(1.0/cellSize), 0), lastCell))
	return cells / cellsAcross, cells % cellsAcross
}

// PositionAt turns a point of the stage, and a heading in radians, into a Position.
func PositionAt(x, y, z, heading float64) Position {
	p := Position{Cell: CellAt(x, y), Z: float32(z)}
	cornerX, cornerY := p.corner()
	p.X = float32(x - cornerX)
	p.Y = float32(y - cornerY)

	// A heading goes clockwise and a quaternion the other way. Unlike -sin, 0 - sin is never -0.
	sin, cos := exact.SinCos(float64(heading / 2))
	p.Quaternion = [4]float32{float32(cos), 0, 0, float32(0 - sin)}
	return p
}

// corner is where the position's landblock starts, on the stage.
func (p *Position) corner() (x, y float64) {
	column := int(p.Cell >> 24)
	row := int(p.Cell >> 16 & 0xFF)
	return float64(column*blockSize - stageX), float64(row*blockSize - stageY)
}

// Stage is the position on the stage, in metres.
func (p *Position) Stage() (x, y, z float64) {
	x, y = p.corner()
	return x + float64(p.X), y + float64(p.Y), float64(p.Z)
}

// DistanceTo is in metres, height included.
func (p *Position) DistanceTo(other Position) float64 {
	x, y, z := p.Stage()
	otherX, otherY, otherZ := other.Stage()
	return exact.Hypot(x-otherX, y-otherY, z-otherZ)
}

// Heading is in radians clockwise from north, for an upright body.
func (p *Position) Heading() float64 {
	half := exact.Atan2(float64(p.Quaternion[3]), float64(p.Quaternion[0]))
	return exact.WrapAngle(float64(-2 * half))
}

// Finite reports whether the numbers that Stage and Heading use are all finite.
func (p *Position) Finite() bool {
	sum := float64(p.X) + float64(p.Y) + float64(p.Z) + float64(p.Quaternion[0]) + float64(p.Quaternion[3])
	return isFinite(sum)
}

func isFinite(x float64) bool {
	return !math.IsNaN(x) && !math.IsInf(x, 0)
}
