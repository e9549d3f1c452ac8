package motion

import (
	_ "embed" // for the command table
	"fmt"
	"maps"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"

	"github.com/acmotion/motionlab/motion/text"
)

// Command is a motion id, numbered as in the 2013 client. The high byte holds
// class bits and the low 16 bits an index. Zero means no command.
type Command uint32

// The commands that the pipeline treats specially. [ParseCommand] knows all the names.
const (
	NoCommand      Command = 0
	HoldRun        Command = 0x85000001
	HoldSidestep   Command = 0x85000002
	Ready          Command = 0x41000003
	WalkForward    Command = 0x45000005
	WalkBackwards  Command = 0x45000006
	RunForward     Command = 0x44000007
	Fallen         Command = 0x40000008
	TurnRight      Command = 0x6500000D
	TurnLeft       Command = 0x6500000E
	SideStepRight  Command = 0x6500000F
	SideStepLeft   Command = 0x65000010
	Dead           Command = 0x40000011
	Crouch         Command = 0x41000012
	Sitting        Command = 0x41000013
	Sleeping       Command = 0x41000014
	Falling        Command = 0x40000015
	MagicBlast     Command = 0x4000002B
	NonCombat      Command = 0x8000003D
	Magic          Command = 0x80000049
	Cheer          Command = 0x1300004C
	MagicPowerUp01 Command = 0x1000006F
	MagicPowerUp10 Command = 0x10000078
	BowDeep        Command = 0x1300007D
	Wave           Command = 0x13000087
)

// IsStyle reports whether c is a stance.
func (c Command) IsStyle() bool { return c&0x80000000 != 0 }

// IsSubstate reports whether c can be what the body loops, like a walk or a crouch.
func (c Command) IsSubstate() bool { return c&0x40000000 != 0 }

// IsModifier reports whether c can ride on top of a substate, like a turn.
func (c Command) IsModifier() bool { return c&0x20000000 != 0 }

// IsAction reports whether c plays once, like an emote.
func (c Command) IsAction() bool { return c&0x10000000 != 0 }

// IsChatEmote reports whether c is one of the emotes that a combat stance refuses.
func (c Command) IsChatEmote() bool { return c&0x02000000 != 0 }

// Index is the command's position in the client's table.
func (c Command) Index() uint16 { return uint16(c) }

// between reports whether c's id lies from first to last, both included.
func (c Command) between(first, last Command) bool {
	return first <= c && c <= last
}

//go:embed commands.txt
var commandTable string // "id name" on each line, in index order

// laterCommands are the four that only the final client has. ACE speaks that client's numbering, so its logs name them.
// They keep their ids, none of which the 2013 client uses.
var laterCommands = map[Command]string{
	0x1000010F: "SkillHealOther",
	0x10000110: "Unnamed110",
	0x10000111: "Unnamed111",
	0x1000019B: "WoahDuplicate2",
}

// catalogue is commands.txt, parsed. Both lists are in index order.
type catalogue struct {
	ids    []Command
	names  []string           // then those of laterCommands
	byName map[string]Command // by lower-case name
}

var commands = sync.OnceValue(func() *catalogue {
	all := &catalogue{byName: map[string]Command{"none": NoCommand}}
	for line := range strings.Lines(commandTable) {
		hex, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		id, err := strconv.ParseUint(hex, 16, 32)
		if err != nil {
			panic("motion: bad line in commands.txt: " + line)
		}
		all.ids = append(all.ids, Command(id))
		all.names = append(all.names, name)
		all.byName[strings.ToLower(name)] = Command(id)
	}
	later := slices.Collect(maps.Keys(laterCommands))
	sort.Slice(later, func(i, j int) bool { return later[i] < later[j] })
	for _, id := range later {
		name := laterCommands[id]
		all.names = append(all.names, name)
		all.byName[strings.ToLower(name)] = id
	}
	return all
})

// CommandAt returns the command with the given index, if the client has one.
func CommandAt(index uint16) (Command, bool) {
	ids := commands().ids
	if int(index) >= len(ids) {
		return NoCommand, false
	}
	return ids[index], true
}

// ParseCommand reads a name in any letter case, "none", or an id like 0x45000005.
func ParseCommand(word string) (Command, error) {
	lower := strings.ToLower(word)
	if c, ok := commands().byName[lower]; ok {
		return c, nil
	}
	if hex, ok := strings.CutPrefix(lower, "0x"); ok {
		id, err := strconv.ParseUint(hex, 16, 32)
		if err != nil {
			return NoCommand, fmt.Errorf("%s is not a command id, which has up to 8 hex digits", text.Quote(word))
		}
		return Command(id), nil
	}
	return NoCommand, text.Unknown("command", word, commands().names)
}

// String is the command's name, "none" for zero, or the hex id if it has no name.
func (c Command) String() string {
	if c == NoCommand {
		return "none"
	}
	if known, _ := CommandAt(c.Index()); known == c {
		return commands().names[c.Index()]
	}
	if name, isLater := laterCommands[c]; isLater {
		return name
	}
	return fmt.Sprintf("0x%08X", uint32(c))
}

// MarshalText writes the command as String does.
func (c Command) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads the command as ParseCommand does.
func (c *Command) UnmarshalText(source []byte) error {
	cmd, err := ParseCommand(string(source))
	*c = cmd
	return err
}

// Kind is what a command looks like to a player. Retail has no such notion: its rules go by the class bits.
type Kind uint8

// The kinds.
const (
	NotAMotion     Kind = iota // a command of the user interface, or an id that the client does not have
	Stance                     // such as SwordCombat
	Locomotion                 // standing, walking, running, turning, strafing or falling
	Posture                    // a pose that is held, such as Sitting or WaveState
	Emote                      // such as Wave
	WindUp                     // the start of a spell, such as MagicPowerUp01
	Gesture                    // the end of a spell, such as MagicBlast
	Swing                      // a melee attack
	Aiming                     // aiming, shooting or reloading
	CreatureAction             // such as ChestBeat or Twitch1
	OtherMotion                // such as Eat or LifestoneRecall
)

var kindNames = []string{
	"not a motion", "stance", "locomotion", "posture", "emote", "wind-up",
	"gesture", "swing", "aiming", "creature action", "other",
}

// String is the kind in a word or two.
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return kindNames[NotAMotion]
	}
	return kindNames[k]
}

// Kind sorts a command, for a list or a drawing.
func (c Command) Kind() Kind {
	known, _ := CommandAt(c.Index())
	if known != c || c.Index() == 0 {
		return NotAMotion
	}
	return kinds()[c.Index()]
}

// AllCommands lists the client's commands, in index order.
func AllCommands() []Command {
	return slices.Clone(commands().ids)
}

var kinds = sync.OnceValue(func() []Kind {
	var all []Kind
	for _, c := range commands().ids {
		all = append(all, kindOf(c))
	}
	return all
})

// Parts of names that give a kind away.
var (
	swingWords    = []string{"Slash", "Thrust", "Backhand", "Punch", "Kick", "AttackHigh", "AttackMed", "AttackLow"}
	aimingWords   = []string{"Aim", "Reload", "Unload", "Shoot"}
	creatureWords = []string{
		"ChestBeat", "Tipped", "FallDown", "Twitch", "Stagger", "HeadThrow", "FistSlam", "BreatheFlame",
		"SpinAttack", "SpecialAttack", "MissileAttack", "Blink", "Bite",
	}
)

func kindOf(c Command) Kind {
	name := c.String()
	hasAny := func(words []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	switch {
	case c == HoldRun || c == HoldSidestep:
		return NotAMotion
	case c.IsStyle():
		return Stance
	case !c.IsSubstate() && !c.IsAction() && !c.IsModifier():
		return NotAMotion
	case c == Ready || c == Falling || c == RunForward || c.between(WalkForward, WalkBackwards):
		return Locomotion
	case c.between(TurnRight, SideStepLeft):
		return Locomotion
	case c == Dead || c == Fallen || c.between(Crouch, Sleeping) || c.IsChatEmote() && c.IsSubstate():
		return Posture
	case c.IsChatEmote():
		return Emote
	case strings.HasPrefix(name, "MagicPowerUp"):
		return WindUp
	case strings.Contains(name, "Magic") || name == "CastSpell":
		return Gesture
	case hasAny(swingWords):
		return Swing
	case hasAny(aimingWords):
		return Aiming
	case hasAny(creatureWords):
		return CreatureAction
	default:
		return OtherMotion
	}
}
