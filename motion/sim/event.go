package sim

import (
	"fmt"
	"math"
	"strconv"

	"github.com/acmotion/motionlab/motion"
)

// Tick counts steps from the start of a run.
type Tick int

// Second is how many ticks make one.
const Second Tick = 30

// TickAt is the tick that a time belongs to. Halves round up.
func TickAt(seconds float64) Tick {
	const slack = 1e-7 // 2.05 × 30 falls just short of its half in binary
	return Tick(math.Floor(float64(seconds*float64(Second)) + 0.5 + slack))
}

// Seconds is the time at a tick.
func (t Tick) Seconds() float64 { return float64(t) / float64(Second) }

// Control is something that a player presses, whatever key it is bound to.
type Control uint8

// The controls.
const (
	Forward Control = iota
	Backward
	TurnLeft
	TurnRight
	StrafeLeft
	StrafeRight
	Shift
	Jump
	Autorun
	Stop
	controlCount
)

var (
	controlNames    = [controlCount]string{"forward", "backward", "turn-left", "turn-right", "strafe-left", "strafe-right", "shift", "jump", "autorun", "stop"}
	controlCommands = [controlCount]motion.Command{motion.WalkForward, motion.WalkBackwards, motion.TurnLeft, motion.TurnRight, motion.SideStepLeft, motion.SideStepRight}
)

// AllControls lists the controls.
func AllControls() []Control { return upTo(controlCount) }

// String is the control's name in a scenario.
func (c Control) String() string { return nameOf(controlNames[:], c) }

// Command is the raw command of one of the six directions, and zero for the other controls.
func (c Control) Command() motion.Command {
	if c >= controlCount {
		return motion.NoCommand
	}
	return controlCommands[c]
}

// Controls is a set of controls.
type Controls uint16

// Has reports whether c is in the set.
func (s Controls) Has(c Control) bool { return s&(1<<c) != 0 }

// With returns the set with c in it or out of it.
func (s Controls) With(c Control, in bool) Controls {
	if in {
		return s | 1<<c
	}
	return s &^ (1 << c)
}

// Verb says what an event does.
type Verb uint8

// The verbs, with the fields of an Event that each reads.
const (
	Down       Verb = iota // Control
	Up                     // Control
	Tap                    // Control: down and up in one tick
	Do                     // Command and Speed, as the input layer would issue them
	Server                 // Command and Speed, as an order from the server
	Set                    // Change
	Teleport               // X and Y
	Blur                   // the keyboard focus is lost
	Halt                   // the full stop
	CancelJump             // a charge ends without a jump
	ExitWorld
	EnterWorld
	verbCount
)

var verbNames = [verbCount]string{"down", "up", "tap", "do", "server", "set", "teleport", "blur", "halt", "cancel-jump", "exit-world", "enter-world"}

// AllVerbs lists the verbs.
func AllVerbs() []Verb { return upTo(verbCount) }

// String is the verb's name in a scenario.
func (v Verb) String() string { return nameOf(verbNames[:], v) }

// Event is one thing that happens to the character.
type Event struct {
	Tick    Tick
	Verb    Verb
	Control Control
	Command motion.Command
	Speed   float32 // 1 is the ordinary pace
	Change  Change
	X, Y    float32 // metres east and north of the origin
}

const (
	maxSpeed    = 20
	maxDistance = 10000
)

// Validate reports a number that is out of range. A World ignores such an event.
func (e Event) Validate() error {
	within := func(x, limit float32) bool { return x >= -limit && x <= limit }
	switch {
	case e.Verb >= verbCount || e.Control >= controlCount:
		return fmt.Errorf("no such event: verb %d, control %d", e.Verb, e.Control)
	case !within(e.Speed, maxSpeed):
		return fmt.Errorf("a speed must lie between -%d and %[1]d", maxSpeed)
	case !within(e.X, maxDistance) || !within(e.Y, maxDistance):
		return fmt.Errorf("x and y must lie between -%d and %[1]d metres", maxDistance)
	case e.Verb == Set:
		return e.Change.Validate()
	}
	return nil
}

// String is the event as a scenario writes it, without its time.
func (e Event) String() string {
	switch verb := e.Verb.String(); e.Verb {
	case Down, Up, Tap:
		return verb + " " + e.Control.String()
	case Do, Server:
		if e.Speed == 1 {
			return verb + " " + e.Command.String()
		}
		return verb + " " + e.Command.String() + " " + decimal(e.Speed)
	case Set:
		return verb + " " + e.Change.String()
	case Teleport:
		return verb + " " + decimal(e.X) + " " + decimal(e.Y)
	default:
		return verb
	}
}

func decimal(x float32) string { return strconv.FormatFloat(float64(x), 'f', -1, 32) }

func upTo[T ~uint8](count T) []T {
	all := make([]T, count)
	for i := range all {
		all[i] = T(i)
	}
	return all
}

func nameOf[T ~uint8](names []string, value T) string {
	if int(value) >= len(names) {
		return strconv.Itoa(int(value))
	}
	return names[value]
}
