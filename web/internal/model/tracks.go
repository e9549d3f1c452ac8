package model

import (
	"strconv"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/steering"
)

// Tracks is the bar above the timeline.
type Tracks struct {
	Pointed   bool
	Transport Transport
	Clock     Clock
}

// Transport is the buttons that play and edit.
type Transport struct {
	Keymap *steering.Keymap // for the keys that the tooltips name

	Paused bool
	Speed  float64

	CanEdit          bool
	IsEmpty          bool // the run has nothing to edit yet
	Looping          bool
	CanUndo, CanRedo bool
	HasSelection     bool
	Selected         deck.Press

	ChoosingPress bool
	Held          sim.Controls // those that cannot be pressed at the playhead, while one is being chosen
}

// ClockState is what the lamp beside the time says.
type ClockState string

// The states of the clock.
const (
	Paused    ClockState = "paused"
	Playing   ClockState = "playing"
	Recording ClockState = "recording"
)

// Clock is the time at the playhead.
type Clock struct {
	State ClockState
	Time  string
}

func (b *Builder) tracks() Tracks {
	d := b.work.Deck
	transport := Transport{
		Keymap:  b.work.Keyboard.Keymap(),
		Paused:  d.Paused(),
		Speed:   d.Speed(),
		CanEdit: !b.work.Layout.Embedded(),
		IsEmpty: d.IsEmpty(),
		Looping: d.Looping(),
		CanUndo: d.CanUndo(),
		CanRedo: d.CanRedo(),
	}
	transport.Selected, transport.HasSelection = b.work.Timeline.Selected()
	if b.work.Layout.Menu() == layout.PressMenu {
		transport.ChoosingPress = true
		for _, control := range sim.AllControls() {
			transport.Held = transport.Held.With(control, d.IsHeld(control, d.Tick()))
		}
	}

	clock := Clock{State: Playing, Time: viz.Fixed(d.Tick().Seconds(), 3) + " s · tick " + strconv.Itoa(int(d.Tick()))}
	if d.Paused() {
		clock.State = Paused
	} else if d.Recording() {
		clock.State = Recording
	}
	return Tracks{Pointed: b.pointed("timeline"), Transport: transport, Clock: clock}
}
