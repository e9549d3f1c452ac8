package app

import (
	"slices"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
)

// Pick is a value or a queue node that was clicked.
type Pick struct {
	Tick    sim.Tick // where the playhead was
	Field   *field.Field
	Value   field.Value
	Changed sim.Tick
	Node    *sim.Life
	Waits   string // what the node waits for

	edition int
}

// PickValue goes to the tick at which a field last changed.
func (a *App) PickValue(f *field.Field) {
	d := a.Deck
	a.Picked = &Pick{Tick: d.Tick, Field: f, Value: f.Of(d.World().Frame()), Changed: d.Tape.LastChange(f, d.Tick), edition: d.Edition}
	d.Seek(a.Picked.Changed)
	a.Tab = WhyTab
}

// PickNode tells a node's story. The serial counts the role's nodes from the start of the run.
func (a *App) PickNode(life sim.Life, serial int, waits string) {
	if finished := a.Deck.Tape.Nodes[a.Role]; serial < len(finished) {
		life = finished[serial] // which knows how it will end
	}
	a.Deck.Seek(a.Deck.Tick)
	a.Picked, a.Tab = &Pick{Tick: a.Deck.Tick, Node: &life, Waits: waits, edition: a.Deck.Edition}, WhyTab
}

// Pin turns the picked value into an expectation, at the tick where it was picked.
func (a *App) Pin() {
	p := a.Picked
	e := scenario.Expect{Tick: p.Tick, Field: p.Field.Path, Value: p.Value.String()}
	if p.Value.Kind == field.Real {
		e.Value = viz.Fixed(p.Value.Number, 3)
		if !e.Check(a.Deck.Tape.At(p.Tick).Frame()).Passed { // it was rounded from the very middle
			e.Value = p.Value.String()
		}
	}
	a.Deck.Seek(p.Tick)
	a.Deck.Edit(func(s *scenario.Scenario) {
		s.Expects = append(slices.DeleteFunc(s.Expects, func(old scenario.Expect) bool { return old.Tick == e.Tick && old.Field == e.Field }), e)
	})
	a.Tab = ScriptTab
	a.Tell("Pinned: " + e.String() + ". Edit the value in the script to say what you expected.")
}
