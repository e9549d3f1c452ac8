package sim

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/text"
)

// Verb says what an event does.
type Verb uint8

// The verbs, with the fields of an Event that each reads.
const (
	Down       Verb = iota // Control
	Up                     // Control
	Tap                    // Control: down and up in one tick
	Do                     // Command and Speed, as the input layer would issue them
	Server                 // Command, Speed, AsForward and any Target to stick to, as an order from the server
	Set                    // Change
	Teleport               // X and Y
	Blur                   // the keyboard focus is lost
	Halt                   // the full stop
	CancelJump             // a charge ends without a jump
	ExitWorld
	EnterWorld
	Place           // X, Y and Heading
	Request         // the key that casts or attacks
	MoveTo          // Target, or else X and Y; and Options. It is an order from the server
	TurnTo          // Target, or else Heading; and Options. Likewise
	TargetMoves     // Target, and its velocity in X and Y
	TargetTeleports // Target, X and Y
	TargetLeaves    // Target
	Slope           // the gradient in X and Y, and Height if HasHeight
	Mouse           // Speed, negative to the left
	verbCount
)

var verbNames = [verbCount]string{
	Down:       "down",
	Up:         "up",
	Tap:        "tap",
	Do:         "do",
	Server:     "server",
	Set:        "set",
	Teleport:   "teleport",
	Blur:       "blur",
	Halt:       "halt",
	CancelJump: "cancel-jump",
	ExitWorld:  "exit-world",
	EnterWorld: "enter-world",
	Place:      "place",

	Request:         "request",
	MoveTo:          "move-to",
	TurnTo:          "turn-to",
	TargetMoves:     "moves",
	TargetTeleports: "teleports",
	TargetLeaves:    "leaves",

	Slope: "slope",
	Mouse: "mouse",
}

// AllVerbs lists the verbs.
func AllVerbs() []Verb { return allBelow(verbCount) }

// String is the verb's name in a scenario. From MoveTo to TargetLeaves, that comes after "server" or a target's name.
func (v Verb) String() string { return nameOf(verbNames[:], v) }

// Event is one thing that happens to the character. Prefer the constructors, such as [DownEvent] and [DoEvent].
type Event struct {
	Tick    Tick
	Verb    Verb
	Control Control
	Command motion.Command
	Speed   float32 // 1 is the ordinary pace; at 0 an emote never ends
	Change  Change
	X, Y    float32 // metres east and north of the origin
	Heading float32 `json:",omitempty"` // degrees clockwise from north

	Target    string  `json:",omitempty"` // the name of one of the script's targets
	AsForward bool    `json:",omitempty"` // an action is sent as the forward command, as ACE does
	Options   Options `json:",omitzero"`

	Height    float32 `json:",omitempty"` // metres
	HasHeight bool    `json:",omitempty"`
}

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

// SlopeEvent makes the ground a plane through the point under the body, which rises so much per metre east and north.
func SlopeEvent(tick Tick, east, north float32) Event {
	return Event{Tick: tick, Verb: Slope, X: east, Y: north}
}

// MouseEvent turns by mouse, at a speed from -1.5 (left) to 1.5 (right). 0 stops the turn.
func MouseEvent(tick Tick, speed float32) Event {
	return Event{Tick: tick, Verb: Mouse, Speed: speed}
}

// WithHeight returns a Slope event that puts the point under the body at a height, in metres.
func (e Event) WithHeight(height float32) Event {
	e.Height = height
	e.HasHeight = true
	return e
}

// WithSpeed returns a Do or Server event at another speed.
func (e Event) WithSpeed(speed float32) Event {
	e.Speed = speed
	return e
}

const (
	maxSpeed    = 20
	maxDistance = 10000 // metres
	maxHeading  = 360   // degrees

	maxTargetSpeed = 50 // m/s
)

// Validate reports a number that is out of range. A World ignores such an event.
func (e Event) Validate() error {
	if e.Verb >= verbCount || e.Control >= controlCount {
		return fmt.Errorf("no such event: verb %d, control %d", e.Verb, e.Control)
	}
	if e.Verb == Slope {
		return validateSlope(e)
	}
	if e.Verb == Mouse && !inRange(e.Speed, -MaxMouseSpeed, MaxMouseSpeed) {
		return fmt.Errorf("the mouse's speed must lie between -%v (left) and %[1]v (right)", MaxMouseSpeed)
	}
	if !inRange(e.Speed, -maxSpeed, maxSpeed) {
		return fmt.Errorf("a speed must lie between -%d and %[1]d", maxSpeed)
	}
	isTooFast := !inRange(e.X, -maxTargetSpeed, maxTargetSpeed) || !inRange(e.Y, -maxTargetSpeed, maxTargetSpeed)
	if e.Verb == TargetMoves && isTooFast {
		return fmt.Errorf("a target's velocity must lie between -%d and %[1]d m/s", maxTargetSpeed)
	}
	if err := validatePoint(e.X, e.Y); err != nil {
		return err
	}
	if !inRange(e.Heading, -maxHeading, maxHeading) {
		return fmt.Errorf("a heading must lie between -%d and %[1]d degrees", maxHeading)
	}
	switch e.Verb {
	case Set:
		return e.Change.Validate()
	case MoveTo, TurnTo:
		return e.Options.validate()
	default:
		return nil
	}
}

func validatePoint(x, y float32) error {
	if !inRange(x, -maxDistance, maxDistance) || !inRange(y, -maxDistance, maxDistance) {
		return fmt.Errorf("x and y must lie between -%d and %[1]d metres", maxDistance)
	}
	return nil
}

// String is the event as a scenario writes it, without its time.
func (e Event) String() string {
	verb := e.Verb.String()
	switch e.Verb {
	case Down, Up, Tap:
		return verb + " " + e.Control.String()
	case Do, Server:
		return verb + " " + e.motionWords()
	case MoveTo, TurnTo:
		return strings.TrimSpace(Server.String() + " " + verb + " " + e.goalWords() + " " + e.Options.String())
	case TargetMoves, TargetTeleports:
		return "target " + e.Target + " " + verb + " " + text.Decimal(e.X) + " " + text.Decimal(e.Y)
	case TargetLeaves:
		return "target " + e.Target + " " + verb
	case Set:
		return verb + " " + e.Change.String()
	case Teleport:
		return verb + " " + text.Decimal(e.X) + " " + text.Decimal(e.Y)
	case Place:
		return verb + " " + text.Decimal(e.X) + " " + text.Decimal(e.Y) + " " + text.Decimal(e.Heading)
	case Slope:
		return verb + " " + e.slopeWords()
	case Mouse:
		return verb + " " + text.Decimal(e.Speed)
	default:
		return verb
	}
}

func (e Event) slopeWords() string {
	words := text.Decimal(e.X) + " " + text.Decimal(e.Y)
	if e.HasHeight {
		words += " " + text.Decimal(e.Height)
	}
	return words
}

func (e Event) motionWords() string {
	words := e.Command.String()
	if e.Speed != 1 {
		words += " " + text.Decimal(e.Speed)
	}
	if e.Verb == Server && e.AsForward {
		words += " as-forward"
	}
	if e.Verb == Server && e.Target != "" {
		words += " sticky " + e.Target
	}
	return words
}

func (e Event) goalWords() string {
	switch {
	case e.Target != "":
		return e.Target
	case e.Verb == TurnTo:
		return text.Decimal(e.Heading)
	default:
		return text.Decimal(e.X) + " " + text.Decimal(e.Y)
	}
}

// inRange is false for NaN.
func inRange(x, low, high float32) bool {
	return x >= low && x <= high
}

// allBelow lists the values of an enumeration, given their count.
func allBelow[T ~uint8](count T) []T {
	all := make([]T, count)
	for i := range all {
		all[i] = T(i)
	}
	return all
}

// nameOf is a value's name, or its number if it has none.
func nameOf[T ~uint8](names []string, value T) string {
	if int(value) >= len(names) {
		return strconv.Itoa(int(value))
	}
	return names[value]
}
