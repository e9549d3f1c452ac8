package viz

import (
	"math"
	"sort"
	"strconv"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// Timeline is a window on a run, in lanes. It shows only the lanes that the run uses.
type Timeline struct {
	Tape          *tape.Tape
	Ghost         *tape.Tape // the comparison's run, or nil
	Client        *Client    // another client's log, or nil
	From, To      float64    // the ticks at its left and right edges
	Playhead      sim.Tick
	Divergence    *sim.Tick // where the comparison first differs, if it does
	Range         tape.Span // marked for looping or trimming, if it has a length
	Selected      tape.Span // where to draw the selected press, which may be in the middle of a drag
	SelectedEvent int       // one more than the index of that press's first event; 0 for none

	Failure *scenario.Result // the failing expectation to mark on the ruler, or nil
	Omitted Extras           // left out even if the run uses them

	Scale      float64 // enlarges all that is drawn, the margins too; 0 is 1. See TimelineScale
	FixedLanes *Lanes  // shown in place of those that the run uses, so that none moves under a drag
}

// The margins of the lanes, in pixels at a Scale of 1.
const (
	Gutter       = 68 // on the left, for the lanes' names
	RulerHeight  = 18
	rightMargin  = 10
	bottomMargin = 2
)

// chart is a timeline being drawn.
type chart struct {
	*Timeline
	*Picture
	arrangement
	top, bottom float64 // of the lane being drawn
	flag        box     // the part of the ruler that takeover has written on
	probe       *probe  // set by HitAt
}

// TickAt is the moment under a pixel, in a timeline of the given width.
func (t *Timeline) TickAt(x, width float64) float64 {
	return t.tickAt(x/t.scale(), width/t.scale())
}

// tickAt is TickAt before the drawing is enlarged.
func (t *Timeline) tickAt(x, width float64) float64 {
	return t.From + (x-Gutter)/(width-Gutter-rightMargin)*(t.To-t.From)
}

// x is the pixel of a tick. A span that is still open ends with the run.
func (c *chart) x(tick sim.Tick) float64 {
	tick = min(tick, c.Tape.End)
	return Gutter + (float64(tick)-c.From)/(c.To-c.From)*(c.Width-Gutter-rightMargin)
}

// Draw adds the timeline to a picture.
func (t *Timeline) Draw(p *Picture) {
	c := chart{Timeline: t, Picture: p}
	p.drawEnlarged(t.scale(), c.draw)
}

func (c *chart) draw() {
	needed := c.FixedLanes
	if needed == nil {
		needed = new(c.Timeline.Lanes())
	}
	c.arrangement = arrange(*needed, c.Height-RulerHeight-bottomMargin)

	c.background(Panel)
	if end := c.x(c.Tape.End); end < c.Width {
		c.rect(fill(Paper), max(end, 0), RulerHeight, c.Width, c.Height, 0)
	}
	c.markedRange()
	c.takeover()
	c.ruler()

	c.eachLane(func(id laneID) {
		l := &lanes[id]
		if l.draw != nil && l.isUsedBy(c.Timeline) { // a fixed lane may have lost what it showed
			l.draw(c)
		}
		c.presses(l.controls)
	})

	// The gutter covers whatever began before the window.
	c.rect(fill(Panel), 0, 0, Gutter-5, c.Height, 0)
	c.playhead()
	c.failure()
	c.eachLane(c.nameLane)
	c.leftOutSign()
}

// eachLane sets top and bottom for each lane that shows, in turn.
func (c *chart) eachLane(visit func(laneID)) {
	y := float64(RulerHeight)
	for id := range laneCount {
		height := c.heights[id]
		if height <= 0 {
			continue
		}
		margin := min(height/14, 1.5)
		if id == queueLane {
			margin = 1 // its rows have margins of their own
		}
		c.top = y + margin
		c.bottom = y + height - margin
		visit(id)
		y += height
	}
}

func (c *chart) nameLane(id laneID) {
	switch id {
	case queueLane:
		c.queueNames()
	case plotsLane:
		c.plotNames()
	case keyLane:
		c.rect(fill(Panel), 0, c.top, c.Width, c.Height-c.top, 0)
		c.top += bottomMargin
		c.basisKey()
	default:
		c.text(Muted, small, alignLeft, 8, c.middle(), lanes[id].name)
	}
}

// leftOutSign says, in the corner, how many of the run's lanes have no room.
func (c *chart) leftOutSign() {
	count := c.leftOut()
	if count == 0 {
		return
	}
	c.text(Muted, small, alignLeft, 8, 9, strconv.Itoa(count)+" hidden")
	if c.probe != nil && c.probe.x < Gutter-5 && c.probe.y < RulerHeight {
		c.probe.hit = Hit{Kind: HitLeftOut, LeftOut: c.leftOutNames()}
	}
}

func (c *chart) middle() float64 {
	return (c.top + c.bottom) / 2
}

func (c *chart) markedRange() {
	if c.Range.To <= c.Range.From {
		return
	}
	left := max(c.x(c.Range.From), 0)
	right := min(c.x(c.Range.To), c.Width)
	width := max(right-left, 0)
	c.rect(fill(Forward).faded(0.13), left, 0, width, c.Height, 0)
	c.rect(fill(Forward), left, 0, width, 3, 0)
}

// takeover marks the tick at which the built-in table first answers for the scenario's own.
func (c *chart) takeover() {
	const label = "built-in table from here"
	use, ok := c.Tape.Usage.FirstBuiltIn()
	x := c.x(use.Tick)
	if !ok || x < Gutter-1 || x > c.Width {
		return
	}

	width := small.width(label)
	left := x
	if left+width > c.Width {
		left = x - width
	}
	c.flag = box{left: left, top: 2, right: left + width, bottom: RulerHeight - 2}
	c.rect(fill(Rule), left, c.flag.top, width, c.flag.bottom-c.flag.top, 0)
	c.text(Text, small, alignCentre, left+width/2, 9, label)
	c.line(stroke(Text, 1).dashed(3), x, c.flag.top, x, c.Height)
	if c.probed(c.flag) {
		c.probe.hit = Hit{Kind: HitBuiltIn, Tick: use.Tick, BuiltIn: use}
	}
}

func (c *chart) ruler() {
	const leastGap = 64 // pixels
	pixelsPerSecond := (c.Width - Gutter - rightMargin) / (c.To - c.From) * float64(sim.Second)
	step := roundStep(leastGap / pixelsPerSecond)
	start := c.From / float64(sim.Second)

	for n := math.Ceil(start / step); ; n++ {
		seconds := n * step
		x := Gutter + (seconds-start)*pixelsPerSecond
		inside := x < c.Width // false for NaN, which a window of no length gives
		if !inside {
			return
		}
		c.line(stroke(Rule, 1).faded(0.7), x, RulerHeight-5, x, c.Height)

		label := strconv.FormatFloat(seconds, 'g', 6, 64) + " s"
		room := box{left: x + 5, top: 0, right: x + 5 + small.width(label), bottom: RulerHeight}
		if room.right <= c.Width && !room.overlaps(c.flag) && !room.overlaps(c.failureBadge()) {
			c.text(Muted, small, alignLeft, x+5, 9, label)
		}
	}
}

func (c *chart) playhead() {
	x := c.x(c.Playhead)
	if x >= Gutter-1 {
		c.line(stroke(Text, 1.5), x, 4, x, c.Height)
		c.polygon(fill(Text), x-4.5, 0, x+4.5, 0, x, 7)
	}
}

// sweep visits those of count items that show in the window. The items must be in the order of their ends.
//
// Of the items that end within a few pixels of each other it visits only the first few,
// so drawing costs the same however long the run is.
func (c *chart) sweep(count int, spanOf func(i int) (from, to sim.Tick), visit func(i int)) {
	const columnWidth = 3 // pixels
	columnTicks := columnWidth * (c.To - c.From) / c.Width
	perColumn := 3
	if columnTicks > 2 {
		perColumn = 1 // too far out to tell them apart
	}

	// firstEnding finds the first item, from start on, that ends at the tick or later.
	firstEnding := func(tick float64, start int) int {
		return start + sort.Search(count-start, func(i int) bool {
			_, to := spanOf(start + i)
			return float64(to) >= tick
		})
	}

	i := firstEnding(c.From, 0)
	for i < count {
		from, to := spanOf(i)
		if float64(from) > c.To {
			return
		}
		nextColumn := firstEnding(float64(to)+columnTicks, i+1)
		for j := i; j < min(nextColumn, i+perColumn); j++ {
			visit(j)
		}
		i = nextColumn
	}
}

// eachSpan is sweep for spans.
func (c *chart) eachSpan(spans []tape.Span, visit func(tape.Span)) {
	spanOf := func(i int) (from, to sim.Tick) { return spans[i].From, spans[i].To }
	c.sweep(len(spans), spanOf, func(i int) { visit(spans[i]) })
}

// eachInstant is sweep for things that have no length.
func eachInstant[T any](c *chart, items []T, tickOf func(*T) sim.Tick, visit func(*T)) {
	spanOf := func(i int) (from, to sim.Tick) {
		tick := tickOf(&items[i])
		return tick, tick
	}
	c.sweep(len(items), spanOf, func(i int) { visit(&items[i]) })
}

// eachHead is sweep for the nodes of the mover's queue, by the time that each spends as its head.
// A node that leaves together with the one before it spends none.
func (c *chart) eachHead(visit func(serial int, from, to sim.Tick)) {
	spanOf := func(serial int) (from, to sim.Tick) {
		node := c.node(serial)
		if serial == 0 {
			return node.Pushed, node.Popped
		}
		return max(node.Pushed, c.node(serial-1).Popped), node.Popped
	}
	heads := len(c.Tape.Nodes[sim.Mover]) + min(len(c.Tape.Queued), 1)
	c.sweep(heads, spanOf, func(serial int) {
		from, to := spanOf(serial)
		visit(serial, from, to)
	})
}
