package model

import (
	"fmt"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion/sim"
)

// Why is the tab that shows the calls behind the present state.
type Why struct {
	Value *PickedValue
	Node  *PickedNode

	// Latest is the last thing that happened, if that was only a consequence, such as a clip ending.
	// Cause is the last event. Both are nil before anything has happened.
	Latest, Cause *Moment
}

// Moment is the calls of one tick.
type Moment struct {
	Tick sim.Tick
	When string
	Tree CallTree
}

// PickedValue is about a value that was clicked.
type PickedValue struct {
	Path      string
	Story     string   // follows the path
	Tick      sim.Tick // where it was picked
	ChangedAt sim.Tick
	Searching bool // for that
}

// PickedNode is about a node that was clicked.
type PickedNode struct {
	Story          string
	Pushed, Popped sim.Tick
	IsPopped       bool
}

func (b *Builder) why() *Why {
	tick := b.work.Deck.Tick()
	if b.work.Deck.Running() {
		tick = b.detail.LastActive // a heartbeat would only flicker past
	}
	why := &Why{Value: b.pickedValue(), Node: b.pickedNode()}
	eventTick, hasEvent := b.lastEventTick(tick)
	if hasEvent {
		why.Cause = b.moment(eventTick)
	}
	if latest := b.moment(tick); latest != nil && (!hasEvent || latest.Tick != eventTick) {
		why.Latest = latest
	}
	return why
}

// lastEventTick is the tick of the mover's latest event up to a tick. The observer has no events of its own.
func (b *Builder) lastEventTick(tick sim.Tick) (sim.Tick, bool) {
	count := b.work.Deck.Tape().EventsUpTo(tick)
	if count == 0 || b.role != sim.Mover {
		return 0, false
	}
	return b.work.Deck.Scenario().Events[count-1].Tick, true
}

func (b *Builder) moment(tick sim.Tick) *Moment {
	explained := b.work.Inspector.Explain(tick, b.role)
	if len(explained.Calls) == 0 {
		return nil
	}
	return &Moment{Tick: explained.Tick, When: report.Moment(explained.Tick), Tree: b.callTree(explained.Calls)}
}

func (b *Builder) pickedValue() *PickedValue {
	picked := b.work.Inspector.Value()
	if picked == nil {
		return nil
	}
	story := fmt.Sprintf(" is %v at tick %d", picked.Value, picked.Tick)
	switch {
	case picked.Searching:
		story += ". Looking for its last change…"
	case picked.ChangedAt == 0:
		story += ", and has been since the start."
	case picked.ChangedAt == picked.Tick:
		story += ", and changed in that tick."
	default:
		story += fmt.Sprintf(", and has been since tick %d.", picked.ChangedAt)
	}
	return &PickedValue{
		Path:      picked.Field.Path,
		Story:     story,
		Tick:      picked.Tick,
		ChangedAt: picked.ChangedAt,
		Searching: picked.Searching,
	}
}

func (b *Builder) pickedNode() *PickedNode {
	picked := b.work.Inspector.Node()
	if picked == nil {
		return nil
	}
	life := picked.Life
	return &PickedNode{
		Story:    report.Life(life) + " " + picked.Waits,
		Pushed:   life.Pushed,
		Popped:   life.Popped,
		IsPopped: life.PoppedBy != "",
	}
}
