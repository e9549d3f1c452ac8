package model

import (
	"fmt"
	"strconv"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/notice"
	"github.com/acmotion/motionlab/web/internal/steering"
)

// Tracks is the bar above the timeline.
type Tracks struct {
	Pointed   bool
	Height    int // that the lanes ask for, in pixels
	Transport Transport
	Clock     Clock
}

// Transport is the buttons that play and edit.
type Transport struct {
	Keymap *steering.Keymap // for the keys that the tooltips name

	Reach  Reach
	Paused bool
	Speed  float64

	Editing          bool
	IsEmpty          bool // the run has nothing to edit yet
	Looping          bool
	CanUndo, CanRedo bool
	HasSelection     bool
	Selected         deck.Press

	ChoosingPress bool
	Held          sim.Controls // those that cannot be pressed at the playhead, while one is being chosen

	ChoosingLanes  bool
	Lanes, Offered viz.Extras // those that are chosen, and those with something to show, while they are being chosen
}

// Reach is how much the toolbar offers. Each has all that the one before it has.
type Reach int

// The reaches of the toolbar.
const (
	PlayOnly Reach = iota // in a lesson
	Stepping              // in a step that is about the timeline
	Viewing               // in an embed
	Editing
)

func (b *Builder) reach() Reach {
	switch {
	case b.work.Lesson.Narrows() && b.pointed("timeline"):
		return Stepping
	case b.work.Lesson.Narrows():
		return PlayOnly
	case b.work.Layout.Embedded():
		return Viewing
	default:
		return Editing
	}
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
		Reach:   b.reach(),
		Editing: b.work.Timeline.Editing(),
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
	lanes := b.work.Timeline.Lanes()
	if b.work.Layout.Menu() == layout.LanesMenu {
		transport.ChoosingLanes = true
		transport.Lanes = b.work.Timeline.Extras()
		transport.Offered = lanes.Offered
	}

	clock := Clock{State: Playing, Time: viz.Fixed(d.Tick().Seconds(), 3) + " s · tick " + strconv.Itoa(int(d.Tick()))}
	if d.Paused() {
		clock.State = Paused
	} else if d.Recording() {
		clock.State = Recording
	}
	return Tracks{Pointed: b.pointed("timeline"), Height: lanes.Height(), Transport: transport, Clock: clock}
}

// HitText is the tooltip for something on the timeline. It is empty where nothing was hit.
func HitText(hit viz.Hit, run *tape.Tape) string {
	const dragHint = ". Drag to move it."
	switch hit.Kind {
	case viz.HitPress:
		return hit.Control.String() + ", " + spanText(hit.Span, run.End) + dragHint
	case viz.HitCommand:
		command := run.Scenario().Events[hit.Span.First]
		return command.String() + ", " + spanText(hit.Span, run.End) + dragHint
	case viz.HitAir:
		return "In the air, " + spanText(hit.Span, run.End)
	case viz.HitRunning:
		return "The hold key is Run, " + spanText(hit.Span, run.End)
	case viz.HitBuiltIn:
		return notice.Sentence(report.BuiltInTakesOver(hit.BuiltIn))
	case viz.HitNode:
		return report.Life(hit.Life)
	case viz.HitDeepQueue:
		length := int(run.QueueLength.At(hit.Tick))
		return fmt.Sprintf("At tick %d the queue holds %s, and gets deeper than the rows that fit here.",
			hit.Tick, report.Count(length, "node"))
	case viz.HitLeftOut:
		return "A taller timeline would also show: " + hit.LeftOut
	case viz.HitResult:
		return report.Result(hit.Result)
	case viz.HitDivergence:
		return "The first difference, at " + report.Moment(hit.Tick)
	case viz.HitRefusal:
		return report.Refusal(hit.Refusal)
	case viz.HitMessage:
		return fmt.Sprintf("%s, %d bytes, at tick %d", hit.Message.Kind, len(hit.Message.Bytes), hit.Tick)
	case viz.HitPlot:
		return plotText(run, hit.Tick)
	case viz.HitOrder:
		return orderText(hit, run)
	case viz.HitLeg:
		return legText(hit.Leg, run.End)
	case viz.HitStick:
		return "Stuck to " + hit.StuckTo + ", " + spanText(hit.Span, run.End)
	default:
		return ""
	}
}

func legText(leg viz.Leg, end sim.Tick) string {
	fits := [...]string{viz.Followed: "Moves as retail does", viz.Unjudged: "Not judged", viz.Missed: "Differs from retail"}
	text := fits[leg.Fit]
	if leg.Label != "" {
		text += ": " + leg.Label
	}
	return text + ", " + spanText(tape.Span{From: leg.From, To: leg.To}, end)
}

func spanText(span tape.Span, end sim.Tick) string {
	if span.From == span.To {
		return fmt.Sprintf("at tick %d", span.From)
	}
	to := min(span.To, end)
	return fmt.Sprintf("ticks %d to %d (%.2f s)", span.From, to, (to - span.From).Seconds())
}

func orderText(hit viz.Hit, run *tape.Tape) string {
	order := hit.Order
	line := run.Scenario().Events[order.First].String() + ", " + spanText(order.Span, run.End) + "."
	if hit.IsWaiting {
		line += " Here its turn waits for pending_motions to empty."
	}
	if order.To == tape.Open {
		return line + " It has not ended."
	}
	return fmt.Sprintf("%s It ends with %v: %s.", line, order.Code, order.Code.Meaning())
}

func plotText(run *tape.Tape, tick sim.Tick) string {
	line := fmt.Sprintf("Tick %d: %.2f m/s over the ground, %.2f m up", tick, run.Speed.At(tick), run.Height.At(tick))
	if len(run.Gap) > 0 {
		line += fmt.Sprintf(", %.2f m from the observer's copy", run.Gap.At(tick))
	}

	holds := tape.UpTo(run.Holds, tick, func(hold *tape.NamedSpan) sim.Tick { return hold.From })
	if len(holds) > 0 && holds[len(holds)-1].To > tick {
		line += "; " + viz.HeldText(holds[len(holds)-1].Name)
	}
	return line
}
