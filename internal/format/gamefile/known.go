package gamefile

import (
	"fmt"
	"strconv"

	"github.com/acmotion/motionlab/motion/table"
)

// Check sets a fact that others have published about the game's human table beside the file's own.
// If all agree, the file was very likely read rightly.
type Check struct {
	Name, Published, Found string
}

// Agrees reports whether the file has the published figure.
func (c Check) Agrees() bool { return c.Published == c.Found }

// checkHuman counts in the table as it is stored, since the published figures include what is later left out.
func checkHuman(human *storedTable, animations map[uint32]*animation) []Check {
	return []Check{
		{Name: "cycles", Published: "366", Found: strconv.Itoa(len(human.cycles))},
		{Name: "modifiers", Published: "8", Found: strconv.Itoa(len(human.modifiers))},
		{Name: "link groups", Published: "318", Found: strconv.Itoa(len(human.links))},
		{Name: "links from NonCombat Ready", Published: "125", Found: strconv.Itoa(len(human.links[nonCombatReady]))},
		{Name: "links from Magic Ready", Published: "54", Found: strconv.Itoa(len(human.links[magicReady]))},
		{Name: "the walk", Published: "0x03000003, 36 frames at 66.9, 1.4 m", Found: describeWalk(human, animations)},
	}
}

// describeWalk rounds as the published figures are rounded.
func describeWalk(human *storedTable, animations map[uint32]*animation) string {
	clips := human.cycles[nonCombatWalk].clips
	if len(clips) != 1 {
		return fmt.Sprintf("%d clips", len(clips))
	}
	stored := clips[0]
	a, ok := animations[stored.animation]
	if !ok {
		return fmt.Sprintf("0x%08X, which is absent", stored.animation)
	}

	clip := a.clip(stored)
	metres := 0.0
	for frame := range clip.Frames {
		metres += clip.Step(frame).Forward
	}
	return fmt.Sprintf("0x%08X, %d frames at %.1f, %.1f m", stored.animation, clip.Frames, clip.Rate, metres)
}

// owners has the tables whose users other projects have named.
var owners = map[table.ID]string{
	table.HumanID: "Humans",
	0x09000002:    "Olthoi monsters",
	0x09000004:    "A door",
	0x09000008:    "Drudges",
	0x09000025:    "Skeletons",
	0x090001FF:    "Umbraen",
	0x09000205:    "Olthoi players that spit acid",
	0x09000206:    "Olthoi players",
	0x0900020A:    "Female Empyreans",
	0x0900020B:    "Male Empyreans",
	0x0900020C:    "Female Gear Knights",
	0x0900020E:    "Male Gear Knights and female Lugians",
	0x09000213:    "Female Tumerok players",
	0x09000214:    "Male Tumerok players",
	0x09000216:    "Male Lugian players",
}

// Whose says who uses a table, such as "Drudges". It is "" if that is not known.
func Whose(id table.ID) string { return owners[id] }
