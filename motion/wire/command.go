package wire

import "github.com/acmotion/motionlab/motion"

// ID is a whole command id in the final client's numbering.
type ID uint32

// Index is an ID's low 16 bits.
type Index uint16

// The final client inserted three commands, which moved every later id up.
const (
	firstInserted = 0x10F
	insertedCount = 3
)

// idOf renumbers a command for the wire. A command that the 2013 client does not know keeps its number.
func idOf(c motion.Command) ID {
	known, _ := motion.CommandAt(c.Index())
	if known == c && c.Index() >= firstInserted {
		return ID(c + insertedCount)
	}
	return ID(c)
}

// IndexOf is the wire's index for a command.
func IndexOf(c motion.Command) Index {
	return Index(idOf(c))
}

// Command is the 2013 client's command, or the bare index if it has none.
func (i Index) Command() motion.Command {
	oldIndex := uint16(i)
	if i >= firstInserted {
		oldIndex -= insertedCount
	}
	c, ok := motion.CommandAt(oldIndex)
	if ok && IndexOf(c) == i && i != 0 {
		return c
	}
	return motion.Command(i)
}

// Command is the 2013 client's command, or the id itself if it has none.
func (id ID) Command() motion.Command {
	c := Index(id).Command()
	if idOf(c) == id {
		return c
	}
	return motion.Command(id)
}
