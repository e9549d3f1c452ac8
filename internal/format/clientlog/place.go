package clientlog

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// place is the rest of the game's own form of a pose: a cell, and a quaternion for the heading.
type place struct {
	cell     uint32
	hasCell  bool
	rotation [8]float64 // in the order of rotationParts
	hasParts [8]bool
}

// placeReader is what earlier lines have told about those.
type placeReader struct {
	cell     uint32
	listed   bool // a quaternion has come as a list
	knowsW   bool // one of those has shown where it keeps w
	wIsFirst bool
}

func (p *place) readCell(value cell) error {
	word := strings.ToLower(value.String())
	id, err := strconv.ParseInt(word, 10, 64)
	if err != nil || (!value.isNumber && len(word) == 8) {
		id, err = strconv.ParseInt(strings.TrimPrefix(word, "0x"), 16, 64)
	}
	if err != nil || id < math.MinInt32 || id > math.MaxUint32 {
		return fmt.Errorf(`%s is not a cell's id; write one like "0xA9B40019"`, text.Quote(value.String()))
	}
	p.cell = uint32(id)
	p.hasCell = true
	return nil
}

func (p *place) readRotation(part int, value cell) error {
	number, err := value.real()
	if err != nil {
		return err
	}
	p.rotation[part] = number
	p.hasParts[part] = true
	return nil
}

// settlePlace turns the record's cell and quaternion into a plain pose.
func (l *Log) settlePlace() {
	r := &l.record
	pose := &r.poses[sim.Mover]
	if r.place.hasCell {
		l.place.cell = r.place.cell
	}

	// Coordinates count from the corner of the cell's landblock, unless they are already too large for that.
	const blockSize, mostInABlock = 192, 1000 // metres; a dungeon reaches past its landblock
	if math.Abs(pose[X]) < mostInABlock && math.Abs(pose[Y]) < mostInABlock {
		pose[X] += float64(l.place.cell>>24) * blockSize
		pose[Y] += float64(l.place.cell>>16&0xFF) * blockSize
	}

	x, y, z, w, ok := l.quaternion()
	if pose.Has(Heading) {
		return
	}
	if !ok {
		if r.place.hasParts != [8]bool{} {
			l.angles.add(r.line)
		}
		return
	}
	// A quaternion turns counter-clockwise, and a heading the other way.
	radians := -math.Atan2(2*(w*z+x*y), w*w+x*x-y*y-z*z)
	pose[Heading] = math.Mod(radians*180/math.Pi+360, 360)
	if !pose.Has(Heading) {
		r.readings = append(r.readings, Reading{Field: field.Must("heading"), Number: math.NaN()})
	}
}

// quaternion returns the record's, if it has one.
func (l *Log) quaternion() (x, y, z, w float64, ok bool) {
	p := &l.record.place
	q := p.rotation
	if p.hasParts[2] && p.hasParts[3] {
		return q[0], q[1], q[2], q[3], true
	}
	if !p.hasParts[7] {
		return 0, 0, 0, 0, false
	}

	// The game lists w first, and most libraries last. An upright body has no x or y, which tells them apart.
	const least = 0.01
	first, third := math.Abs(q[4]), math.Abs(q[6])
	if !l.place.knowsW && max(first, third) > least {
		l.place.knowsW = true
		l.place.wIsFirst = first > third
		if l.place.wIsFirst && l.place.listed {
			l.turnEarlierPosesSouth()
		}
	}
	l.place.listed = true
	if l.place.wIsFirst {
		return q[5], q[6], q[7], q[4], true
	}
	return q[4], q[5], q[6], q[7], true
}

// turnEarlierPosesSouth fixes the headings that were read from [0, 0, 0, 1], which is north only if w is last.
func (l *Log) turnEarlierPosesSouth() {
	for i := range l.samples {
		sample := &l.samples[i]
		if sample.Role == sim.Mover && sample.Pose.Has(Heading) {
			sample.Pose[Heading] = 180
		}
	}
}
