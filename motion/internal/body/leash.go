package body

// The leash's two lengths outdoors, in metres.
const (
	LeashStart = 10 // beyond this the body is slowed
	LeashMax   = 50 // here it stands

	fullyConstrained = 0.9 * LeashMax
)

// Leash is retail's ConstraintManager. It slows a body that has gone far since the
// server last gave its position. The zero value has had no position, and holds nothing.
type Leash struct {
	anchored bool
	length   float64
}

// Anchor is ConstrainTo, for a position that lies a distance from the body.
func (l *Leash) Anchor(metres float64) {
	l.anchored = true
	l.length = metres
}

// Length is in metres. It is the length of a path, so turning back does not shorten it.
func (l *Leash) Length() float64 { return l.length }

// FullyConstrained is IsFullyConstrained, which refuses a jump.
func (l *Leash) FullyConstrained() bool { return l.length > fullyConstrained }

// PayOut is adjust_offset. It returns the share of a step that the body may take, and lengthens by as much.
func (l *Leash) PayOut(metres float64, contact bool) (share float64) {
	if !l.anchored {
		return 1
	}
	share = 1
	if contact && l.length > LeashStart {
		share = max(LeashMax-l.length, 0) / (LeashMax - LeashStart)
	}
	l.length += float64(metres * share)
	return share
}
