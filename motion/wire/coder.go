package wire

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

var order = binary.LittleEndian

// coder walks a layout, and either writes its fields or reads them. While it reads, it can also describe them.
// Each layout is therefore stated once, and the three uses cannot disagree.
type coder struct {
	data    []byte
	writing bool
	start   int    // when writing: where in data the message begins
	pos     int    // when reading: the next byte
	missing string // when reading: the first field that the data did not reach

	groups  []*Field // when describing: the groups being filled, outermost first
	omitted bool     // the next field is not in the bytes, and keeps its default
}

// number writes or reads one field of 1, 2 or 4 bytes. It returns the value that was written or read.
func (c *coder) number(name string, size int, value uint32, shown notation) uint32 {
	offset := c.pos
	switch {
	case c.omitted:
		// There are no bytes to write or read.
	case c.writing:
		end := len(c.data) + size
		c.data = order.AppendUint32(c.data, value)[:end] // the low bytes come first
	case len(c.data)-c.pos < size:
		c.runOut(name)
		return 0
	default:
		value = c.read(size)
	}

	if c.describing() {
		c.describe(name, offset, value, shown)
	}
	c.omitted = false
	return value
}

func (c *coder) read(size int) uint32 {
	data := c.data[c.pos:]
	c.pos += size
	switch size {
	case 4:
		return order.Uint32(data)
	case 2:
		return uint32(order.Uint16(data))
	default:
		return uint32(data[0])
	}
}

// runOut notes that the data ends within a field.
func (c *coder) runOut(name string) {
	if c.missing == "" {
		c.missing = name
	}
	c.pos = len(c.data)
}

func (c *coder) u32(name string, v *uint32, shown notation) {
	*v = c.number(name, 4, *v, shown)
}

func (c *coder) u16(name string, v *uint16) {
	*v = uint16(c.number(name, 2, uint32(*v), asDecimal))
}

func (c *coder) id(name string, v *ID) {
	*v = ID(c.number(name, 4, uint32(*v), asID))
}

func (c *coder) index(name string, v *Index) {
	*v = Index(c.number(name, 2, uint32(*v), asIndex))
}

func (c *coder) f32(name string, v *float32) {
	bits := c.number(name, 4, math.Float32bits(*v), asFloat)
	*v = math.Float32frombits(bits)
}

func (c *coder) vector(name string, v *mgl32.Vec3) {
	c.beginList(name)
	c.f32("x", &v[0])
	c.f32("y", &v[1])
	c.f32("z", &v[2])
	c.end()
}

// boolByte writes or reads a truth value that has a byte to itself. Any value but 0 is true.
func (c *coder) boolByte(byteName, name string, v *bool) {
	value := c.number(byteName, 1, flag(*v, 1), asFraming)
	*v = c.bit(name, value, 0xFF, 1)
}

// when leaves the next field out of the bytes unless it is present.
func (c *coder) when(present bool) *coder {
	c.omitted = !present
	return c
}

// pad writes or skips zeros up to the next multiple of 4 bytes.
func (c *coder) pad() {
	length := c.pos
	if c.writing {
		length = len(c.data) - c.start
	}
	if length%2 != 0 {
		c.number("pad", 1, 0, asFraming)
		length++
	}
	if length%4 != 0 {
		c.number("pad", 2, 0, asFraming)
	}
}

// flag is mask if on, and otherwise 0.
func flag(on bool, mask uint32) uint32 {
	if on {
		return mask
	}
	return 0
}
