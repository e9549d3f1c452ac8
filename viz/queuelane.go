package viz

import (
	"strconv"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// The queue's lane has a row for each depth, with the head at the top. A node steps up a row whenever the head
// leaves, so a cut through the lane at any tick is the queue as it stood then.
const (
	leastRows      = 2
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

// queueRules sets the lane and its rows apart.
func (c *chart) queueRules() {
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
			c.text(Text, smallBold, alignLeft, 8, middle, lanes[queueLane].name)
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
