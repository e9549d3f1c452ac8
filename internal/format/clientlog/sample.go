package clientlog

import (
	"math"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// RoleCount is how many bodies a frame can describe: the mover and its two copies.
const RoleCount = sim.ServerCopy + 1

// Part is one of the numbers of a pose.
type Part uint8

// The parts: metres east, north and up, and degrees clockwise from north.
const (
	X Part = iota
	Y
	Z
	Heading
	PartCount
)

// PosePath is the path of a part in a frame.
func PosePath(role sim.Role, part Part) string {
	return rolePrefixes[role] + [PartCount]string{"position.x", "position.y", "position.z", "heading"}[part]
}

// Pose is where a body stands and faces, in the log's own coordinates. A part that was not logged is NaN.
type Pose [PartCount]float64

// NoPose is a pose of which nothing was logged.
func NoPose() Pose { return Pose{math.NaN(), math.NaN(), math.NaN(), math.NaN()} }

// Has reports whether a part was logged.
func (p Pose) Has(part Part) bool { return !math.IsNaN(p[part]) }

// HasPlace reports whether the pose says anything about where on the ground the body is.
func (p Pose) HasPlace() bool { return p.Has(X) || p.Has(Y) }

// HasAny reports whether any part was logged.
func (p Pose) HasAny() bool { return p.HasPlace() || p.Has(Z) || p.Has(Heading) }

// Reading is one value that the other client logged. Its number is NaN if the value was none, as with null.
type Reading struct {
	Field  *field.Field
	Number float64
}

// Value is the reading as a field's value.
func (r Reading) Value() field.Value {
	if math.IsNaN(r.Number) {
		return field.Value{Kind: field.Text, Text: "not a number"}
	}
	return field.Value{Kind: r.Field.Kind, Number: r.Number}
}

// messageCount is how many messages a line says that the client sent in its tick.
type messageCount struct {
	isKnown bool
	count   uint8 // up to maxListItems
}

func countOf(messages int) messageCount {
	return messageCount{isKnown: true, count: uint8(min(max(messages, 0), maxListItems))}
}

// Sample is what one line says. A line with a copy's pose gives a further sample for that.
type Sample struct {
	Seconds  float64 // on the log's own clock
	Line     int32   // from 1
	Role     sim.Role
	sent     messageCount
	isHeld   bool // the line says that the leash, a ledge or a wall held the body back
	Pose     Pose
	Readings []Reading // all but the pose; samples may share them
}
