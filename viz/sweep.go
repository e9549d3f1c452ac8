package viz

import (
	"sort"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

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
