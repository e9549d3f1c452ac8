package imported

import "github.com/acmotion/motionlab/motion/sim"

// Caveat is a stretch in which the scenario may lack something that happened.
// What it does to the place and the heading lasts after it.
type Caveat struct {
	Kind     Kind
	From, To sim.Tick // both are included

	example string // the command or the event that it is about, if there is one
}

// Kind is the cause of a caveat.
type Kind int

// The kinds of caveat.
const (
	ServerMove Kind = iota
	UnplacedTarget
	UnplacedStick
	EarlyOrder
	Teleport
	OtherStance
	MovingStart
	LostPackets
	MissingActions
	LostRelease
	CastTurn
	UnloggedJump
	UnloggedKeys
	UnknownCommand
	outOfRange
	NotModelled
	kindCount
)

var kindTexts = [kindCount]string{
	ServerMove:     "walks and turns that the server gave as a state, or with figures out of range",
	UnplacedTarget: "targets that could not be placed, for which the order's own point or heading stands in",
	UnplacedStick:  "sticks to a target that could not be placed",
	EarlyOrder:     "orders given before the player's first message, which an earlier start would take in",
	Teleport:       "the exact moment of teleports",
	OtherStance:    "messages in a stance that the built-in table lacks, for which Magic stands in",
	MovingStart:    "movement that was under way at the start",
	LostPackets:    "packets that were lost or cut short",
	MissingActions: "actions that the client numbered but the file lacks, which may have been keys",
	LostRelease:    "the exact moment at which a turn key was released, where the file lacks that message",
	CastTurn:       "the exact moment and end of the server's turns toward a cast's target",
	UnloggedJump:   "changes of height, which may be slopes, stairs or jumps that were not logged",
	UnloggedKeys:   "movement for which no key was logged",
	UnknownCommand: "commands that the 2013 client lacks",
	outOfRange:     "figures past a scenario's limits",
	NotModelled:    "motions that the built-in table lacks",
}

// String names the things that a kind of caveat is about, as a sentence would have it.
func (k Kind) String() string { return kindTexts[k] }
