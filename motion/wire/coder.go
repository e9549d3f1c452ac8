package wire

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
)

var order = binary.LittleEndian

// coder walks a layout. It writes, or reads, or reads and describes, so that
// each layout is stated once.
type coder struct {
	data    []byte
	start   int // of the message, when writing
	pos     int // when reading
	writing bool
	missing string // the first field that the data did not reach

	open    []*Field // while describing: the groups being filled
	omitted bool     // the next field is absent, and has its default
}

// notation says how a number is shown.
type notation uint8

const (
	decimal notation = iota
	hexadecimal
	asFloat
	asID
	asIndex
	asHoldKey
	framing // shown, but no part of the message's meaning
)

// number moves one little-endian field of 1, 2 or 4 bytes, and returns its value.
func (c *coder) number(name string, size int, value uint32, shown notation) uint32 {
	at := c.pos
	switch {
	case c.omitted:
	case c.writing:
		c.data = order.AppendUint32(c.data, value)[:len(c.data)+size]
	case len(c.data)-at < size:
		if c.missing == "" {
			c.missing = name
		}
		c.pos = len(c.data)
		return 0
	case size == 4:
		value, c.pos = order.Uint32(c.data[at:]), at+4
	case size == 2:
		value, c.pos = uint32(order.Uint16(c.data[at:])), at+2
	default:
		value, c.pos = uint32(c.data[at]), at+1
	}
	if c.open != nil {
		c.describe(name, at, value, shown)
	}
	c.omitted = false
	return value
}

func (c *coder) u32(name string, v *uint32, shown notation) { *v = c.number(name, 4, *v, shown) }
func (c *coder) u16(name string, v *uint16)                 { *v = uint16(c.number(name, 2, uint32(*v), decimal)) }
func (c *coder) id(name string, v *ID)                      { *v = ID(c.number(name, 4, uint32(*v), asID)) }
func (c *coder) index(name string, v *Index)                { *v = Index(c.number(name, 2, uint32(*v), asIndex)) }

func (c *coder) f32(name string, v *float32) {
	*v = math.Float32frombits(c.number(name, 4, math.Float32bits(*v), asFloat))
}

func (c *coder) vector(name string, v *mgl32.Vec3) {
	c.begin(name, true)
	c.f32("x", &v[0])
	c.f32("y", &v[1])
	c.f32("z", &v[2])
	c.end()
}

// when makes the next field depend on a flag.
func (c *coder) when(present bool) *coder {
	c.omitted = !present
	return c
}

// pad moves zeros up to the next multiple of 4.
func (c *coder) pad() {
	length := c.pos
	if c.writing {
		length = len(c.data) - c.start
	}
	if length%2 != 0 {
		c.number("pad", 1, 0, framing)
		length++
	}
	if length%4 != 0 {
		c.number("pad", 2, 0, framing)
	}
}

// bit names one bit of the word moved last, which was size bytes long.
func (c *coder) bit(name string, word, mask uint32, size int) bool {
	on := word&mask != 0
	if c.open != nil {
		c.add(&Field{Name: name, Offset: c.pos - size, Size: size, Value: strconv.FormatBool(on)})
	}
	return on
}

// part names some bits of the word moved last.
func (c *coder) part(name string, value uint32, size int) {
	if c.open != nil {
		c.describe(name, c.pos-size, value, decimal)
	}
}

func (c *coder) begin(name string, list bool) {
	if c.open != nil {
		group := &Field{Name: name, Offset: c.pos, List: list}
		c.add(group)
		c.open = append(c.open, group)
	}
}

func (c *coder) end() {
	if c.open != nil {
		group := c.open[len(c.open)-1]
		group.Size, c.open = c.pos-group.Offset, c.open[:len(c.open)-1]
	}
}

func (c *coder) add(f *Field) {
	group := c.open[len(c.open)-1]
	group.Fields = append(group.Fields, f)
}

func (c *coder) describe(name string, at int, value uint32, shown notation) {
	f := &Field{Name: name, Offset: at, Size: c.pos - at, Omitted: c.omitted, Framing: shown == framing}
	f.Value = fmt.Sprintf("0x%x", value)
	switch shown {
	case decimal:
		f.Value = strconv.FormatUint(uint64(value), 10)
	case asHoldKey:
		f.Value, f.Meaning = strconv.FormatUint(uint64(value), 10), motion.HoldKey(value).String()
	case asFloat:
		f.Value = strconv.FormatFloat(float64(math.Float32frombits(value)), 'g', -1, 32)
	case asID:
		f.Meaning = ID(value).Command().String()
	case asIndex:
		f.Meaning = Index(value).Command().String()
	case hexadecimal, framing:
	}
	c.add(f)
}

// flag is mask if on, for building a flag word.
func flag(on bool, mask uint32) uint32 {
	if on {
		return mask
	}
	return 0
}

// differs compares floats by bit pattern, as default-difference packing does.
func differs(a, b float32) bool { return math.Float32bits(a) != math.Float32bits(b) }
