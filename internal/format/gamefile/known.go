package gamefile

import (
	"fmt"
	"strconv"

	"github.com/acmotion/motionlab/internal/task"
)

// checkHuman counts in the table as it is stored, since the published figures include what is later left out.
func checkHuman(human *storedTable, animations map[uint32]*animation) []task.TableCheck {
	return []task.TableCheck{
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
