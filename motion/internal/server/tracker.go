package server

import "github.com/acmotion/motionlab/motion/wire"

const (
	throttle     = second // ticks from a broadcast until a MoveToState's position may be broadcast
	samePosition = 0.0002 // metres
	farPosition  = 50     // metres
)

// Tracker is how ACE takes a player's positions. It trusts the client, and does not check its speed.
type Tracker struct {
	pending    Report // there is one slot, so a later message replaces an earlier one
	hasPending bool
	accepted   wire.Position // the last one
	quietUntil int           // the tick at which the throttle opens
}

// Report is a position that a client has sent.
type Report struct {
	Position  wire.Position
	Throttled bool // it came in a MoveToState
}

// Hold keeps a message's position for the next world tick.
func (t *Tracker) Hold(in *wire.Message) {
	t.pending = Report{Position: in.Position, Throttled: in.Kind == wire.MoveToState}
	t.hasPending = true
}

// HasPending reports whether a position is waiting.
func (t *Tracker) HasPending() bool { return t.hasPending }

// Take empties the pending slot.
func (t *Tracker) Take() (report Report, ok bool) {
	ok = t.hasPending
	t.hasPending = false
	return t.pending, ok
}

// IsUnmoved reports whether a position is the last accepted one, whichever way it faces.
func (t *Tracker) IsUnmoved(p wire.Position) bool {
	return p.DistanceTo(t.accepted) <= samePosition
}

// IsTooFar reports whether a position is dropped for its distance from the last accepted one, or from the copy.
func (t *Tracker) IsTooFar(p wire.Position, copysCell uint32) bool {
	leapt := p.DistanceTo(t.accepted) > farPosition && landblocksApart(p.Cell, t.accepted.Cell) > 1
	return leapt || landblocksApart(p.Cell, copysCell) > 1
}

// Accept records a position as the last accepted one. The mover is always told; it reports whether the watchers are.
func (t *Tracker) Accept(report Report, tick int) (toWatchers bool) {
	t.accepted = report.Position
	if report.Throttled && tick < t.quietUntil {
		return false
	}
	t.quietUntil = tick + throttle
	return true
}

// Place accepts a position that did not come from the client, and drops any that is pending.
func (t *Tracker) Place(p wire.Position) {
	t.accepted = p
	t.hasPending = false
}

// landblocksApart is how many landblocks lie between two cells, along the axis that has more.
func landblocksApart(a, b uint32) int {
	columns := int(a>>24) - int(b>>24)
	rows := int(a>>16&0xFF) - int(b>>16&0xFF)
	return max(columns, -columns, rows, -rows)
}
