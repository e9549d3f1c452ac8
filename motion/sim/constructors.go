package sim

import "github.com/acmotion/motionlab/motion"

// DownEvent presses a control.
func DownEvent(tick Tick, control Control) Event {
	return Event{Tick: tick, Verb: Down, Control: control}
}

// UpEvent releases a control.
func UpEvent(tick Tick, control Control) Event {
	return Event{Tick: tick, Verb: Up, Control: control}
}

// TapEvent presses a control and releases it in the same tick.
func TapEvent(tick Tick, control Control) Event {
	return Event{Tick: tick, Verb: Tap, Control: control}
}

// DoEvent issues a command as a key would, at the ordinary speed of 1.
// An Event written as a literal has speed 0, at which an emote never ends.
func DoEvent(tick Tick, cmd motion.Command) Event {
	return Event{Tick: tick, Verb: Do, Command: cmd, Speed: 1}
}

// ServerEvent is an order from the server, at the ordinary speed of 1.
func ServerEvent(tick Tick, cmd motion.Command) Event {
	return Event{Tick: tick, Verb: Server, Command: cmd, Speed: 1}
}

// SetEvent changes a setting.
func SetEvent(tick Tick, change Change) Event {
	return Event{Tick: tick, Verb: Set, Change: change}
}

// TeleportEvent stands the body at a point, in metres east and north of the origin.
func TeleportEvent(tick Tick, east, north float32) Event {
	return Event{Tick: tick, Verb: Teleport, X: east, Y: north}
}

// PlaceEvent sets the pose and sends nothing. It takes metres from the origin, and degrees clockwise from north.
func PlaceEvent(tick Tick, east, north, heading float32) Event {
	return Event{Tick: tick, Verb: Place, X: east, Y: north, Heading: heading}
}

// MoveToEvent is the server's order to go to a target.
func MoveToEvent(tick Tick, target string, options Options) Event {
	return Event{Tick: tick, Verb: MoveTo, Target: target, Options: options}
}

// MoveToPointEvent is the server's order to go to a point, in metres east and north of the origin.
func MoveToPointEvent(tick Tick, east, north float32, options Options) Event {
	return Event{Tick: tick, Verb: MoveTo, X: east, Y: north, Options: options}
}

// TurnToEvent is the server's order to face a target.
func TurnToEvent(tick Tick, target string, options Options) Event {
	return Event{Tick: tick, Verb: TurnTo, Target: target, Options: options}
}

// TurnToHeadingEvent is the server's order to face a heading, in degrees clockwise from north.
func TurnToHeadingEvent(tick Tick, heading float32, options Options) Event {
	return Event{Tick: tick, Verb: TurnTo, Heading: heading, Options: options}
}

// WithSpeed returns a Do or Server event at another speed.
func (e Event) WithSpeed(speed float32) Event {
	e.Speed = speed
	return e
}
