package tape

import (
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Node is a node of pending_motions that has been popped. [Tape.Life] tells the rest of its story.
//
// A run may have a million. They hold no strings, so that the garbage collector
// need not read them: in a browser, the page stands still while it does.
type Node struct {
	motion.Node
	Pushed, Popped sim.Tick

	event                     sim.Event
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

func (t *Tape) nodeOf(life sim.Life) Node {
	return Node{
		Node:     life.Node,
		Pushed:   life.Pushed,
		Popped:   life.Popped,
		event:    life.Event,
		pushedBy: t.indexOf(life.PushedBy),
		poppedBy: t.indexOf(life.PoppedBy),
		basis:    t.indexOf(life.Basis),
	}
}

// Life is the whole story of one of this tape's nodes.
func (t *Tape) Life(n Node) sim.Life {
	return sim.Life{
		Node:     n.Node,
		Pushed:   n.Pushed,
		Popped:   n.Popped,
		Event:    n.event,
		PushedBy: t.words[n.pushedBy],
		PoppedBy: t.words[n.poppedBy],
		Basis:    t.words[n.basis],
	}
}
