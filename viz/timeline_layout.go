package viz

import (
	"math"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// laneID is a lane's place, from the top.
type laneID int

const (
	forwardLane laneID = iota
	sidestepLane
	turnLane
	jumpLane
	holdKeyLane
	queueLane
	actionsLane
	orderLane
	checksLane
	legsLane
	wireLane
	plotsLane
	keyLane
	laneCount
)

// Extras is a set of the lanes that a timeline can do without.
type Extras uint8

// The extra lanes.
const (
	ExtraChecks Extras = 1 << iota // expectations, refusals and the first difference
	ExtraWire
	ExtraPlots
	ExtraKey // to the patterns of the nodes
)

// lane is one row of the timeline.
type lane struct {
	name     string
	least    float64              // its height, in pixels, where room is short
	controls []sim.Control        // whose presses it shows
	draw     func(*chart)         // whatever else it shows, beneath the presses
	isUsed   func(*Timeline) bool // whether that has anything to show
	extra    Extras               // 0 unless it can be omitted
}

var lanes = [laneCount]lane{
	forwardLane: {
		name: "forward", least: 11, controls: []sim.Control{sim.Forward, sim.Backward, sim.Autorun, sim.Stop},
		isUsed: always,
	},
	sidestepLane: {name: "sidestep", least: 11, controls: []sim.Control{sim.StrafeRight, sim.StrafeLeft}},
	turnLane:     {name: "turn", least: 11, controls: []sim.Control{sim.TurnRight, sim.TurnLeft}},
	jumpLane:     {name: "jump · air", least: 11, controls: []sim.Control{sim.Jump}, draw: (*chart).air, isUsed: hasAir},
	holdKeyLane: {
		name: "hold key", least: 11, controls: []sim.Control{sim.Shift}, draw: (*chart).holdKey,
		isUsed: changesHoldKey,
	},
	queueLane:   {name: "pending", least: leastRowHeight, draw: (*chart).queue, isUsed: always},
	actionsLane: {name: "actions", least: 11, draw: (*chart).actions, isUsed: hasCommands},
	orderLane:   {name: "order", least: 11, draw: (*chart).orders, isUsed: hasOrders},
	checksLane:  {name: "checks", least: 11, draw: (*chart).checks, isUsed: hasChecks, extra: ExtraChecks},
	legsLane:    {name: "followed", least: 13, draw: (*chart).legs, isUsed: hasLegs},
	wireLane:    {name: "wire", least: 10, draw: (*chart).messages, isUsed: hasMessages, extra: ExtraWire},
	plotsLane:   {name: "speed", least: 20, draw: (*chart).plots, isUsed: hasPlots, extra: ExtraPlots},
	keyLane:     {name: "the key to node lengths", least: 13, isUsed: hasNodes, extra: ExtraKey}, // nameLane draws it
}

// dispensable lists the lanes that a timeline leaves out when it is too low for all, the first to go first.
var dispensable = [...]laneID{
	wireLane, plotsLane, keyLane, holdKeyLane, actionsLane, turnLane, sidestepLane, checksLane, jumpLane,
}

func always(*Timeline) bool { return true }

func hasAir(t *Timeline) bool { return len(t.Tape.Air) > 0 }

func hasCommands(t *Timeline) bool { return len(t.Tape.Commands) > 0 }

func hasMessages(t *Timeline) bool { return len(t.Tape.Messages) > 0 }

func changesHoldKey(t *Timeline) bool {
	running := t.Tape.Running
	return len(running) > 0 && (running[0].From > 0 || running[0].To != tape.Open)
}

func (l *lane) isUsedBy(t *Timeline) bool {
	for _, control := range l.controls {
		if len(t.Tape.Presses[control]) > 0 {
			return true
		}
	}
	return l.isUsed != nil && l.isUsed(t)
}

// Lanes is what a run needs room for. See [Timeline.FixedLanes].
type Lanes struct {
	used        [laneCount]bool
	Offered     Extras // those that have something to show, omitted or not
	depth       int    // of the queue
	hasObserver bool   // whose plot needs a line for its name
}

// Lanes is the lanes that the run uses as it is now.
func (t *Timeline) Lanes() Lanes {
	needed := Lanes{depth: t.Tape.LongestQueue, hasObserver: len(t.Tape.Gap) > 0}
	for id := range lanes {
		if lane := &lanes[id]; lane.isUsedBy(t) {
			needed.used[id] = lane.extra&t.Omitted == 0
			needed.Offered |= lane.extra
		}
	}
	return needed
}

// Height is how many pixels a timeline needs to show the lanes with ease.
func (l Lanes) Height() int {
	const (
		growth   = 1.9 // over each lane's least
		mostRows = 6   // a deeper queue takes its rows from the other lanes
	)
	a := l.atLeast()
	addedRows := max(min(l.depth, mostRows)-a.rows, 0)
	return RulerHeight + int(a.total()*growth) + addedRows*leastRowHeight + bottomMargin
}

// arrangement is how the lanes share a timeline's height.
type arrangement struct {
	Lanes
	heights [laneCount]float64 // 0 for a lane that does not show
	rows    int                // of the queue
}

// atLeast gives each lane its least height.
func (l Lanes) atLeast() arrangement {
	a := arrangement{Lanes: l, rows: min(max(l.depth, 1), leastRows)}
	for id := range lanes {
		if l.used[id] {
			a.heights[id] = lanes[id].least
		}
	}
	a.heights[queueLane] *= float64(a.rows)
	if l.hasObserver {
		a.heights[plotsLane] *= 1.5
	}
	return a
}

// arrange shares out a height. Each lane gets its least, the queue gets the rows that it needs, and then all grow.
func arrange(needed Lanes, height float64) arrangement {
	a := needed.atLeast()
	for _, id := range dispensable {
		if a.total() > height {
			a.heights[id] = 0
		}
	}
	a.addRows(height - a.total())
	a.stretchTo(height)
	return a
}

func (a *arrangement) total() float64 {
	total := 0.0
	for _, height := range a.heights {
		total += height
	}
	return total
}

// addRows gives the queue as many of the rows that it needs as a spare height allows.
func (a *arrangement) addRows(spare float64) {
	wanted := min(max(a.depth, 1), mostRows)
	fitting := a.rows + int(max(spare, 0)/leastRowHeight)
	a.rows = min(wanted, fitting)
	a.heights[queueLane] = float64(a.rows) * leastRowHeight
}

// stretchTo fills a height. The lanes grow alike up to a limit, and the queue and the plots share what is left.
func (a *arrangement) stretchTo(height float64) {
	const (
		mostGrowth = 2.1
		plotsShare = 0.4
		roomyRow   = 26 // pixels
	)
	key := a.heights[keyLane]
	growth := min((height-key)/(a.total()-key), mostGrowth)
	for id := range keyLane {
		a.heights[id] *= growth
	}

	spare := height - a.total()
	if a.heights[plotsLane] > 0 {
		a.heights[plotsLane] += spare * plotsShare
		spare -= spare * plotsShare
	}
	a.heights[queueLane] += spare
	a.rows = min(max(a.rows, int(a.heights[queueLane]/roomyRow)), mostRows)
}

// leftOut counts the lanes that the run uses and that have no room.
func (a *arrangement) leftOut() int {
	count := 0
	for id := range lanes {
		if a.used[id] && a.heights[id] == 0 {
			count++
		}
	}
	return count
}

// leftOutNames lists them.
func (a *arrangement) leftOutNames() string {
	var names []string
	for id := range lanes {
		if a.used[id] && a.heights[id] == 0 {
			names = append(names, lanes[id].name)
		}
	}
	return strings.Join(names, ", ")
}

// fontFor is the type for the names on bars of a height. It grows in steps, since the page keeps each size.
func fontFor(barHeight float64) font {
	const largest = 13
	return font{size: min(max(math.Floor(barHeight*0.6), small.size), largest)}
}

// TimelineScale is a good [Timeline.Scale] for a size in pixels. Only a timeline that is both tall and wide grows.
func TimelineScale(width, height float64) float64 {
	const (
		plainWidth   = 560
		plainHeight  = 220
		doubleHeight = 660
		steps        = 8 // to each whole, so that a border that is dragged passes through few sizes of type
	)
	byHeight := 1 + (height-plainHeight)/(doubleHeight-plainHeight)
	scale := min(byHeight, width/plainWidth)
	return max(math.Floor(scale*steps)/steps, 1)
}

func (t *Timeline) scale() float64 {
	if t.Scale <= 0 {
		return 1
	}
	return t.Scale
}
