package viz

import (
	"slices"
	"strconv"
	"sync"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// The queue's lane has a row for each depth, with the head at the top. A node steps up a row whenever the head
// leaves, so a cut through the lane at any tick is the queue as it stood then.
const (
	leastRows      = 2 // for a queue that ever has two nodes
	mostRows       = 16
	leastRowHeight = 13 // pixels
)

// nodeBar is the stretch that a node spends at one depth.
type nodeBar struct {
	box
	name     string
	ink      Ink // of the name, where that is beside the bar
	innerInk Ink // where it is on the bar
	serial   int
	depth    int // 0 is the head

	isInstant bool // the node came and went within a tick
	isSummary bool // the bar stands for all the nodes that are too deep to have a row
}

func (c *chart) queue() {
	c.queueRules()
	names := c.newNodeNames()
	defer names.release()
	add := func(bar nodeBar) {
		names.add(bar)
		// The bars of a row touch, so a point that is only near this one is left to the one that it is on.
		if c.probed(bar.box) && (c.probe.hit.Kind == HitNothing || c.probe.x >= bar.left && c.probe.y >= bar.top) {
			c.hitBar(bar)
		}
	}

	c.eachHead(func(head int, from, to sim.Tick) {
		if from == to {
			if c.node(head).Pushed == to {
				add(c.instantBar(head, to))
			}
			return
		}
		for depth := range min(c.rows, c.nodeCount()-head) {
			arrival := c.node(head + depth).Pushed
			if arrival >= to {
				return
			}
			add(c.waitBar(head+depth, depth, max(from, arrival), to))
		}
	})
	names.write()
}

// queueRules sets the lane and its rows apart, if it has several.
func (c *chart) queueRules() {
	if c.rows == 1 {
		return
	}
	c.rect(fill(Rule).faded(0.18), 0, c.top, c.Width, c.bottom-c.top, 0)
	for depth := 1; depth < c.rows; depth++ {
		c.rect(fill(Rule).faded(0.45), 0, c.top+c.rowHeight()*float64(depth)-0.5, c.Width, 1, 0)
	}
}

func (c *chart) rowHeight() float64 {
	return (c.bottom - c.top) / float64(c.rows)
}

// row is the top and the bottom of the bars at a depth.
func (c *chart) row(depth int) (top, bottom float64) {
	height := c.rowHeight()
	margin := min(height*0.04+0.1, 2)
	top = c.top + height*float64(depth)
	return top + margin, top + height - margin
}

// waitBar draws a node while it is at a depth. In the last row, it stands for all the rest if there are more.
func (c *chart) waitBar(serial, depth int, from, to sim.Tick) nodeBar {
	top, bottom := c.row(depth)
	b := c.stretch(from, to, top, bottom)
	if depth < c.rows-1 {
		return c.nodeBar(serial, depth, b)
	}

	// Nothing leaves while one node is the head, so the queue is longest at the end of that time.
	most := int(c.Tape.QueueLength.At(to-1)) - depth
	if most <= 1 {
		return c.nodeBar(serial, depth, b)
	}
	name := strconv.Itoa(most) + " more"
	if int(c.Tape.QueueLength.At(from))-depth < most {
		name = "up to " + name
	}
	c.rect(fill(Text), b.left, top, b.width(), bottom-top, 0)
	return nodeBar{box: b, name: name, ink: Text, innerInk: Panel, serial: serial, depth: depth, isSummary: true}
}

// instantBar draws a node that came and went within a tick. It stands just before the tick, and before any more
// such nodes, so that those which follow do not hide it.
func (c *chart) instantBar(serial int, tick sim.Tick) nodeBar {
	const width, pitch, mostAbreast = 2.5, 3.5, 3
	right := c.x(tick) - 1
	for next := serial + 1; next < min(serial+mostAbreast, c.nodeCount()); next++ {
		if c.node(next).Popped == tick {
			right -= pitch
		}
	}
	top, bottom := c.row(0)
	bar := c.nodeBar(serial, 0, box{left: right - width, top: top, right: right, bottom: bottom})
	bar.isInstant = true
	return bar
}

func (c *chart) nodeBar(serial, depth int, b box) nodeBar {
	life := c.life(serial)
	ink := InkOfMotion(life.Motion)
	if life.JumpError != motion.OK {
		ink = Bad
	}
	innerInk := c.basisBar(b, ink, life.Basis)
	return nodeBar{box: b, name: life.Motion.String(), ink: ink, innerInk: innerInk, serial: serial, depth: depth}
}

func (c *chart) hitBar(bar nodeBar) {
	life := c.life(bar.serial)
	c.probe.hit = Hit{Kind: HitNode, Tick: life.Pushed, Life: life}
	if bar.isSummary {
		c.probe.hit = Hit{Kind: HitDeepQueue, Tick: c.tickWithin(bar.box)}
	}
}

// tickWithin is the tick of a bar that is under the probe, or else nearest to it.
func (c *chart) tickWithin(b box) sim.Tick {
	x := min(max(c.probe.x, b.left+0.1), b.right-0.1)
	return min(sim.Tick(c.tickAt(x, c.Width)), c.Tape.End)
}

// queueNames labels the lane and numbers its rows. A plus on the last says that the queue gets deeper than that.
func (c *chart) queueNames() {
	const right = Gutter - 7
	for depth := range c.rows {
		top, bottom := c.row(depth)
		middle := (top + bottom) / 2
		number := strconv.Itoa(depth + 1)
		switch {
		case depth == 0:
			c.text(Muted, small, alignLeft, 8, middle, lanes[queueLane].name)
		case depth == c.rows-1 && c.depth > c.rows:
			c.text(Text, smallBold, alignRight, right, middle, number+"+")
		default:
			c.text(Muted, small, alignRight, right, middle, number)
		}
	}
}

// nodeCount is how many of the mover's nodes the tape knows. A node's serial is its place among them.
func (c *chart) nodeCount() int {
	return len(c.Tape.Nodes[sim.Mover]) + len(c.Tape.Queued)
}

// nodeTimes is when a node came and went.
type nodeTimes struct{ Pushed, Popped sim.Tick }

// node gives a node's times. One that outlasts the run is popped at tape.Open.
func (c *chart) node(serial int) nodeTimes {
	done := c.Tape.Nodes[sim.Mover]
	if serial < len(done) {
		return nodeTimes{Pushed: done[serial].Pushed, Popped: done[serial].Popped}
	}
	return nodeTimes{Pushed: c.Tape.Queued[serial-len(done)].Pushed, Popped: tape.Open}
}

func (c *chart) life(serial int) sim.Life {
	done := c.Tape.Nodes[sim.Mover]
	if serial < len(done) {
		return c.Tape.Life(done[serial])
	}
	return c.Tape.Queued[serial-len(done)]
}

// bases are in the order of the key, from the firmest.
var bases = [...]string{sim.BasisGameFile, sim.BasisQuoted, sim.BasisFitted, sim.BasisEstimated}

// basisBar draws a bar in the pattern that says how its length is known, and returns the ink for words on it.
// The less firm, the more broken: solid, and then outlined with a line, with dashes and with dots.
// A node with no clips has no length of its own, and no outline.
func (c *chart) basisBar(b box, ink Ink, basis string) Ink {
	const leastWidth = 5 // pixels; any narrower has no room for a pattern
	height := b.bottom - b.top
	if b.width() < leastWidth {
		c.rect(fill(ink).faded(0.7), b.left, b.top, b.width(), height, 0)
		return Text
	}

	width := b.width() - 1 // parts it from the next
	outline := stroke(ink, 1)
	switch basis {
	case sim.BasisGameFile:
		c.rect(fill(ink), b.left, b.top, width, height, 0)
		return Panel
	case sim.BasisQuoted:
	case sim.BasisFitted:
		outline = outline.dashed(4)
	case sim.BasisEstimated:
		outline = stroke(ink, 1.5).dashed(1.5)
	default:
		c.rect(fill(ink).faded(0.25), b.left, b.top, width, height, 0)
		return Text
	}
	c.rect(fill(ink).faded(0.16), b.left, b.top, width, height, 0)
	c.rect(outline, b.left+0.5, b.top+0.5, width-1, height-1, 0)
	return Text
}

func hasNodes(t *Timeline) bool {
	return len(t.Tape.Nodes[sim.Mover]) > 0 || len(t.Tape.Queued) > 0
}

// basisKey explains the patterns, from the right. A narrow timeline has a shorter title.
func (c *chart) basisKey() {
	const (
		sampleWidth  = 20 // pixels
		sampleHeight = 9
		gap          = 4
	)
	if !hasNodes(c.Timeline) {
		return
	}
	x := c.Width - rightMargin
	for _, basis := range bases {
		x -= sampleWidth + small.width(basis) + 3*gap
	}
	for _, title := range [...]string{"node lengths:", "lengths:"} {
		if small.width(title)+2*gap <= x {
			c.text(Muted, small, alignRight, x-gap, c.middle(), title)
			break
		}
	}

	top := c.middle() - sampleHeight/2.0
	for _, basis := range bases {
		sample := box{left: x + gap, top: top, right: x + gap + sampleWidth, bottom: top + sampleHeight}
		c.basisBar(sample, Muted, basis)
		c.text(Muted, small, alignLeft, sample.right+gap, c.middle(), basis)
		x += sampleWidth + small.width(basis) + 3*gap
	}
}

// A name beside a bar is nearer to it than to anything else. These are in pixels.
const (
	nearGap = 3
	farGap  = 8
)

// nodeNames finds room for the names of the queue's bars. A name is written whole or not at all.
type nodeNames struct {
	*chart
	bars  []nodeBar
	taken [mostRows][rowCells]bool // by a bar, a name or a line that leads to one
}

// rowCells is how many pieces a row is cut into, to note where it is taken.
const rowCells = 1024

// spareNames saves each frame from allocating.
var spareNames = sync.Pool{New: func() any { return new(nodeNames) }}

func (c *chart) newNodeNames() *nodeNames {
	n := spareNames.Get().(*nodeNames)
	n.chart = c
	n.bars = n.bars[:0]
	clear(n.taken[:c.rows])
	return n
}

func (n *nodeNames) release() {
	n.chart = nil
	spareNames.Put(n)
}

func (n *nodeNames) add(bar nodeBar) {
	n.take(bar.depth, bar.left, bar.right)

	// When zoomed out, one thin bar stands for many nodes, and one name would mislead.
	const farOut, sliver = 10, 3 // ticks to a pixel; pixels
	isCrowd := n.To-n.From > farOut*n.Width && bar.width() < sliver
	if !isCrowd && bar.right >= Gutter-nearGap && bar.left <= n.Width {
		n.bars = append(n.bars, bar)
	}
}

// write puts each name on its bar, or else beside it, or else in a free row below.
func (n *nodeNames) write() {
	n.bars = slices.DeleteFunc(n.bars, n.writeOn)
	n.bars = slices.DeleteFunc(n.bars, func(bar nodeBar) bool { return !bar.isInstant && n.writeBeside(bar) })
	n.bars = slices.DeleteFunc(n.bars, func(bar nodeBar) bool { return bar.isInstant && n.writeBeside(bar) })

	// From the right, so that the names form steps and no line has to cross one.
	for _, bar := range slices.Backward(n.bars) {
		n.writeBelow(bar)
	}
}

func (n *nodeNames) writeOn(bar nodeBar) bool {
	left := max(bar.left, Gutter) + nearGap
	right := min(bar.right, n.Width) - nearGap
	for _, f := range [...]font{fontFor(bar.bottom - bar.top), small} {
		if left+nameWidth(f, bar.name) <= right {
			n.text(bar.innerInk, f, alignLeft, left+1, (bar.top+bar.bottom)/2, bar.name)
			return true
		}
	}
	return false
}

func (n *nodeNames) writeBeside(bar nodeBar) bool {
	return n.writeAround(bar, bar.depth, bar.left, bar.right)
}

// writeBelow draws a line from a bar down to its name.
func (n *nodeNames) writeBelow(bar nodeBar) {
	const farthest = 3 // rows
	x := (max(bar.left, Gutter) + min(bar.right, n.Width)) / 2
	last := min(n.rows-1, bar.depth+farthest)
	if bar.isInstant {
		last-- // leaves a row for the name of a node that lasts
	}
	for depth := bar.depth + 1; depth <= last; depth++ {
		if !n.isFree(depth, x-nearGap, x+nearGap) {
			return
		}
		if !n.writeAround(bar, depth, x, x) {
			continue
		}
		top, bottom := n.row(depth)
		n.line(stroke(bar.ink, 1).faded(0.7), x, bar.bottom, x, (top+bottom)/2+3)
		for crossed := bar.depth + 1; crossed <= depth; crossed++ {
			n.take(crossed, x, x)
		}
		return
	}
}

// writeAround writes a bar's name in a row, just after a stretch or else just before it, if either is free.
func (n *nodeNames) writeAround(bar nodeBar, depth int, left, right float64) bool {
	top, bottom := n.row(depth)
	f := fontFor(bottom - top)
	width := nameWidth(f, bar.name)
	after := box{left: right + nearGap, top: top, right: right + nearGap + width, bottom: bottom}
	before := box{left: left - nearGap - width, top: top, right: left - nearGap, bottom: bottom}

	// The bar may have taken a cell that reaches into the gap.
	cell := n.Width / rowCells
	// Below its bar, an instant's name would stand in the way of the line from a node that lasts.
	mayGoBefore := !bar.isInstant || depth == bar.depth
	var room box
	switch {
	case after.right <= n.Width && n.isFree(depth, max(after.left, right+cell), after.right+farGap):
		room = after
		n.text(bar.ink, f, alignLeft, room.left, (top+bottom)/2, bar.name)
	case mayGoBefore && before.left >= Gutter && n.isFree(depth, before.left-farGap, min(before.right, left-cell)):
		room = before
		n.text(bar.ink, f, alignRight, room.right, (top+bottom)/2, bar.name)
	default:
		return false
	}

	n.take(depth, room.left, room.right)
	if n.probed(room) && n.probe.hit.Kind == HitNothing {
		n.hitBar(bar)
	}
	return true
}

// cells is the pieces of a row that a stretch touches.
func (n *nodeNames) cells(depth int, left, right float64) []bool {
	first := n.cellAt(left)
	return n.taken[depth][first : max(n.cellAt(right), first)+1]
}

func (n *nodeNames) cellAt(x float64) int {
	return min(max(int(x/n.Width*rowCells), 0), rowCells-1)
}

func (n *nodeNames) isFree(depth int, left, right float64) bool {
	return !slices.Contains(n.cells(depth, left, right), true)
}

func (n *nodeNames) take(depth int, left, right float64) {
	cells := n.cells(depth, left, right)
	for i := range cells {
		cells[i] = true
	}
}
