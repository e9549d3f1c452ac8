package tape

import (
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Node is a node of pending_motions that has been popped. [Tape.Life] gives its other details.
//
// A run may have a million. They hold no strings, so that the garbage collector
// need not read them: in a browser, the page cannot respond while it does.
type Node struct {
	motion.Node
	Pushed, Popped sim.Tick

	eventTick                 sim.Tick
	cause                     causeIndex
	pushedBy, poppedBy, basis wordIndex
}

// wordIndex is a place in the tape's list of words, which has a few dozen at most.
type wordIndex uint8

func (t *Tape) indexOf(word string) wordIndex {
	i := slices.Index(t.words, word)
	if i < 0 {
		i = len(t.words)
		t.words = append(t.words, word)
	}
	return wordIndex(i)
}

// causes lists the events that have pushed nodes, without their ticks. A run repeats a few, so the list stays short.
type causes struct {
	events  []sim.Event
	indexes map[sim.Event]causeIndex
}

// causeIndex is a place in that list.
type causeIndex int32

func (c *causes) indexOf(e sim.Event) causeIndex {
	e.Tick = 0
	i, isListed := c.indexes[e]
	if isListed {
		return i
	}
	if c.indexes == nil {
		c.indexes = map[sim.Event]causeIndex{}
	}
	i = causeIndex(len(c.events))
	c.events = append(c.events, e)
	c.indexes[e] = i
	return i
}

func (t *Tape) nodeOf(life sim.Life) Node {
	return Node{
		Node:      life.Node,
		Pushed:    life.Pushed,
		Popped:    life.Popped,
		eventTick: life.Event.Tick,
		cause:     t.causes.indexOf(life.Event),
		pushedBy:  t.indexOf(life.PushedBy),
		poppedBy:  t.indexOf(life.PoppedBy),
		basis:     t.indexOf(life.Basis),
	}
}

// Life returns all that is known of one of this tape's nodes.
func (t *Tape) Life(n Node) sim.Life {
	event := t.causes.events[n.cause]
	event.Tick = n.eventTick
	return sim.Life{
		Node:     n.Node,
		Pushed:   n.Pushed,
		Popped:   n.Popped,
		Event:    event,
		PushedBy: t.words[n.pushedBy],
		PoppedBy: t.words[n.poppedBy],
		Basis:    t.words[n.basis],
	}
}
