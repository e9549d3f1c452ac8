package gamefile

import (
	"github.com/acmotion/motionlab/motion"
)

// numbering is how a file numbers its commands. A motion.Command is numbered as in 2013.
type numbering uint8

const (
	finalNumbering numbering = iota // from 2014 to the end
	numberingOf2013
)

// The last client put three commands into the middle of the list, and more after its end.
const (
	firstInserted = 0x10F
	insertedCount = 3
	firstAppended = 0x19B
)

// Packed keys, which are the same in both numberings. The high half is a style's index, and the low half a command's.
const (
	nonCombatReady = 0x003D0003
	nonCombatWalk  = 0x003D0005
	magicReady     = 0x00490003
)

// numberingOf tells by the id under which the human table has LogOut.
func numberingOf(human *storedTable) numbering {
	const logOutIn2013 = 0x1000011B
	if _, ok := human.links[nonCombatReady][logOutIn2013]; ok {
		return numberingOf2013
	}
	return finalNumbering
}

// command translates an id, with or without its class bits. It is not ok if only the last client has the command.
func (n numbering) command(id uint32) (cmd motion.Command, ok bool) {
	cmd = motion.Command(id)
	index := cmd.Index()
	switch {
	case n == numberingOf2013 || index < firstInserted:
		return cmd, true
	case index < firstInserted+insertedCount || index >= firstAppended:
		return motion.NoCommand, false
	default:
		return cmd - insertedCount, true
	}
}

// unpack translates both halves of a packed key. A half that is 0 comes out as table.Anything.
// The command lacks its class bits, which a table's key does not need.
func (n numbering) unpack(key uint32) (style, cmd motion.Command, ok bool) {
	const styleBit = 0x80000000
	style, hasStyle := n.command(key >> 16)
	cmd, hasCommand := n.command(key & 0xFFFF)
	if style != motion.NoCommand {
		style |= styleBit
	}
	return style, cmd, hasStyle && hasCommand
}
