package gamefile

import (
	"math"
)

// decoder takes fields from a record's bytes. After a fault it gives zeros, so a caller checks once, at the end.
type decoder struct {
	data  []byte
	fault string // the first, worded to follow the record's name
}

func (d *decoder) fail(fault string) {
	if d.fault == "" {
		d.fault = fault
	}
	d.data = nil
}

func (d *decoder) uint32() uint32 {
	if len(d.data) < 4 {
		d.fail("ends too soon")
		return 0
	}
	value := uint32At(d.data, 0)
	d.data = d.data[4:]
	return value
}

// id takes the id with which every record starts.
func (d *decoder) id(want uint32) {
	got := d.uint32()
	if got != want {
		d.fail("does not start with its id")
	}
}

func (d *decoder) float() float32 {
	value := math.Float32frombits(d.uint32())
	if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
		d.fail("has a number that is not finite")
		return 0
	}
	return value + 0 // drops the sign of a negative zero, as a scenario's text would
}

// vector has x to the right, y forward and z up.
type vector struct {
	x, y, z float32
}

func (d *decoder) vector() vector {
	return vector{x: d.float(), y: d.float(), z: d.float()}
}

// list takes a count, and calls takeItem that often or until there is a fault.
func (d *decoder) list(takeItem func()) {
	count := d.uint32()
	for ; count > 0 && d.fault == ""; count-- {
		takeItem()
	}
}
